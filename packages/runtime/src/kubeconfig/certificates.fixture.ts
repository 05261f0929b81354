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

/** A root, an intermediate below it, and `issue` for certificates below that. Those carry the intermediate along. */
export async function authorities() {
  async function sign(commonName, extension, issuer) {
    const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
    const subject = `CN=${commonName}`;
    const certificate = await x509.X509CertificateGenerator.create(
      {
        subject,
        issuer: issuer?.subject ?? subject,
        publicKey: keys.publicKey,
        signingKey: (issuer?.keys ?? keys).privateKey,
        signingAlgorithm: algorithm,
        notBefore: new Date(Date.now() - 60_000),
        extensions: [extension],
      },
      webcrypto,
    );
    return { subject, keys, pem: `${certificate.toString('pem')}\n` };
  }
  const root = await sign('root', new x509.BasicConstraintsExtension(true));
  const intermediate = await sign('intermediate', new x509.BasicConstraintsExtension(true), root);
  return {
    root: root.pem,
    intermediate: intermediate.pem,
    async issue(commonName, hosts = [{ type: 'ip', value: '127.0.0.1' }]) {
      const { keys, pem } = await sign(
        commonName,
        new x509.SubjectAlternativeNameExtension(hosts),
        intermediate,
      );
      const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
      return { cert: pem + intermediate.pem, key };
    },
  };
}
