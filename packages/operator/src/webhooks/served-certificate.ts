import { type CertificatePair, issueCertificate } from '../certificates/issue';

/** Time for the API servers to load a CA that has just been published. */
const LOADING_MS = 2000;

/** What one replica serves. It changes only to a pair that the API server trusts. */
export class ServedCertificate {
  private offered: { readonly pair: CertificatePair; readonly at: number } | undefined;
  private served: CertificatePair | undefined;
  private placeholder: Promise<CertificatePair> | undefined;

  constructor(private readonly now: () => number = () => performance.now()) {}

  get isTrusted(): boolean {
    return this.served !== undefined;
  }

  /** Call it once the pair's CA is published. */
  offer(pair: CertificatePair): void {
    if (pair.cert !== this.offered?.pair.cert) this.offered = { pair, at: this.now() };
  }

  /** For the server, which asks often. Its port opens before any Secret has been read, so at first any pair will do. */
  readonly current = async (): Promise<{ cert: string; key: string }> => {
    if (this.offered && (!this.served || this.now() - this.offered.at >= LOADING_MS))
      this.served = this.offered.pair;
    const { cert, key } = this.served ?? (await (this.placeholder ??= issueCertificate(['localhost'])));
    return { cert, key };
  };
}
