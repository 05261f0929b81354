import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import {
  formatTime,
  type Labels,
  type Manifest,
  messageOf,
  type ObjectName,
  Secret,
} from '@evenkeel/runtime';
import type { CertificatePair } from './issue';

/** A pair that works now. */
export interface UsablePair extends CertificatePair {
  readonly issuedAt: number;
  readonly expiresAt: number;
}

/** What the server's Secret holds. A renewal is staged as `next` until the API server trusts it. */
export interface StoredCertificates {
  readonly current?: UsablePair;
  readonly next?: UsablePair;
  /** Whether the CA of `next` has been seen registered. */
  readonly isNextTrusted: boolean;
  /** When any of these last changed. */
  readonly changedAt: number;
}

const CHANGED_AT = 'evenkeel.dev/changed-at';
const NEXT_TRUSTED = 'evenkeel.dev/next-trusted';
const NEXT = 'next-';
/** What RFC 5280 sets aside for a certificate with no expiry. */
export const NO_EXPIRY = Date.parse('9999-12-31T23:59:59Z');

/** Whether a client that trusts only `ca` would find a way to it from the served chain. */
function isVouchedFor(chain: string, ca: string, now: number): boolean {
  const read = (text: string): X509Certificate[] => splitPem(text).map((pem) => new X509Certificate(pem));
  const anchors = read(ca).filter(({ validTo }) => Date.parse(validTo) > now);
  return read(chain).some((link) =>
    anchors.some(({ raw, publicKey }) => link.raw.equals(raw) || link.verify(publicKey)),
  );
}

/** The pair in a TLS Secret, or why it is of no use. Undefined if there is none. */
export function readPair(
  secret: Secret | undefined,
  host: string,
  now: number,
  prefix = '',
): UsablePair | { problem: string } | undefined {
  const [cert, key, ca] = ['tls.crt', 'tls.key', 'ca.crt'].map((name) =>
    Buffer.from(secret?.data?.[prefix + name] ?? '', 'base64').toString(),
  );
  if (!cert || !key) return undefined;
  try {
    const leaf = new X509Certificate(cert);
    const expiresAt = Date.parse(leaf.validTo);
    if (expiresAt <= now) return { problem: `it expired at ${formatTime(expiresAt)}` };
    if (!leaf.checkPrivateKey(createPrivateKey(key)))
      return { problem: 'its key belongs to another certificate' };
    if (!(isIP(host) ? leaf.checkIP(host) : leaf.checkHost(host)))
      return { problem: `it does not cover ${host}` };
    // OpenShift's has no `ca.crt`; its CA follows the certificate.
    const pair = { cert, key, ca: ca === '' || ca === undefined ? cert : ca };
    if (!isVouchedFor(cert, pair.ca, now)) return { problem: 'its ca.crt has no valid CA that signed it' };
    return { ...pair, issuedAt: Date.parse(leaf.validFrom), expiresAt };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function readStored(secret: Secret | undefined, host: string, now: number): StoredCertificates {
  const [current, next] = ['', NEXT]
    .map((prefix) => readPair(secret, host, now, prefix))
    .map((pair) => (pair && 'cert' in pair ? pair : undefined));
  const { [CHANGED_AT]: changedAt = '', [NEXT_TRUSTED]: trusted } = secret?.metadata.annotations ?? {};
  return { current, next, isNextTrusted: trusted === 'true', changedAt: Date.parse(changedAt) || 0 };
}

export interface Stage {
  readonly current: CertificatePair;
  readonly next?: CertificatePair;
  readonly isNextTrusted?: boolean;
}

/** A Secret's type cannot change, so one that exists keeps its own. */
export function secretFor(
  home: Required<ObjectName> & { readonly labels: Labels },
  stage: Stage,
  now: number,
  live?: Secret,
): Manifest<Secret> {
  const { current, next, isNextTrusted } = stage;
  const base64 = (text: string): string => Buffer.from(text).toString('base64');
  const entries = (prefix: string, { cert, key, ca }: CertificatePair): Record<string, string> => ({
    [`${prefix}tls.crt`]: base64(cert),
    [`${prefix}tls.key`]: base64(key),
    [`${prefix}ca.crt`]: base64(ca),
  });
  const annotations = {
    [CHANGED_AT]: new Date(now).toISOString(),
    ...(isNextTrusted && { [NEXT_TRUSTED]: 'true' }),
  };
  return Secret.manifest({
    metadata: { ...home, annotations },
    type: live ? live.type : 'kubernetes.io/tls',
    data: { ...entries('', current), ...(next && entries(NEXT, next)) },
  });
}

/** The certificates in PEM text, each on its own. */
export function splitPem(text: string): string[] {
  return (text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []).map(
    (block) => `${block}\n`,
  );
}
