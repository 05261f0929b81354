import { KeyObject, randomBytes, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import type * as library from '@peculiar/x509';

/** A serving certificate, its key, and the CA that vouches for it, as PEM. */
export interface CertificatePair {
  readonly cert: string;
  readonly key: string;
  readonly ca: string;
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
/** An API server whose clock is behind must not find the certificate premature. */
const BACKDATE_MS = 3_600_000;
/** For a certificate that lives only in memory, and so is never renewed. */
const TEN_YEARS_MS = 10 * 365 * 24 * 3_600_000;

/** Issues a certificate for these host names or addresses. Its CA signs nothing else, and that key is thrown away. */
export async function issueCertificate(
  hosts: readonly string[],
  validity: { readonly from: number; readonly to: number } = {
    from: Date.now(),
    to: Date.now() + TEN_YEARS_MS,
  },
): Promise<CertificatePair> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-assignment -- It loads on first use, and by default jest has no `import()`.
  const x509: typeof library = require('@peculiar/x509');
  const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const [caKeys, keys] = await Promise.all([newKeys(), newKeys()]);
  const common = {
    signingAlgorithm: ALGORITHM,
    notBefore: new Date(validity.from - BACKDATE_MS),
    notAfter: new Date(validity.to),
  };

  const ca = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: `CN=evenkeel webhook CA ${randomBytes(4).toString('hex')}`,
    keys: caKeys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ],
  });
  const certificate = await x509.X509CertificateGenerator.create({
    ...common,
    subject: 'CN=evenkeel webhook server',
    issuer: ca.subject,
    publicKey: keys.publicKey,
    signingKey: caKeys.privateKey,
    extensions: [
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension(
        hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value })),
      ),
    ],
  });
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();
  return { cert: `${certificate.toString('pem')}\n`, key, ca: `${ca.toString('pem')}\n` };
}
