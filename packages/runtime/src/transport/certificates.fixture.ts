import { KeyObject, webcrypto } from 'node:crypto';
import * as x509 from '@peculiar/x509';

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** A self-signed certificate, which serves as its own CA. */
export async function selfSigned(commonName, hosts = [{ type: 'ip', value: '127.0.0.1' }]) {
  const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const extensions = [
    new x509.BasicConstraintsExtension(true),
    new x509.SubjectAlternativeNameExtension(hosts),
  ];
  const notBefore = new Date(Date.now() - 60_000);
  const options = { name: `CN=${commonName}`, keys, signingAlgorithm: algorithm, extensions, notBefore };
  const certificate = await x509.X509CertificateGenerator.createSelfSigned(options, webcrypto);
  return {
    cert: certificate.toString('pem'),
    key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }),
  };
}
