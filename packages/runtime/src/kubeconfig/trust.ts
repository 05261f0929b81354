import { readdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { rootCertificates, type SecureContextOptions } from 'node:tls';
import { readTextFile } from '../codec/text';

type Trust = Pick<SecureContextOptions, 'ca' | 'allowPartialTrustChain'>;

/** Where Linux distributions and macOS keep their authorities. */
const SYSTEM_FILE = '/etc/ssl/cert.pem';
const SYSTEM_FOLDERS = ['/etc/ssl/certs', '/etc/pki/tls/certs'];

/** One by one, since Node ignores all that follows a damaged certificate. */
export function certificatesIn(pem: string): string[] {
  return pem.match(/-----BEGIN [A-Z\d ]*CERTIFICATE-----[^-]+-----END [A-Z\d ]*CERTIFICATE-----/g) ?? [];
}

/** Trusts these authorities alone. As in Go, one may be an intermediate; OpenSSL would go on to ask for its root. */
export function trustingOnly(pems: readonly string[]): Trust {
  return { ca: [...new Set(pems.flatMap(certificatesIn))], allowPartialTrustChain: true };
}

/** Trusts these authorities beside the usual ones. */
export function trusting(pems: readonly string[]): Trust {
  return pems.length > 0 ? trustingOnly([...rootCertificates, ...pems]) : { allowPartialTrustChain: true };
}

/** What kubectl would trust on this machine, and what Node was told to. A missing file is no error. */
export async function systemAuthorities(env: NodeJS.ProcessEnv): Promise<string[]> {
  const folders = env.SSL_CERT_DIR ? env.SSL_CERT_DIR.split(delimiter) : SYSTEM_FOLDERS;
  const files = [env.SSL_CERT_FILE || SYSTEM_FILE, env.NODE_EXTRA_CA_CERTS ?? ''];
  for (const folder of folders)
    files.push(...(await readdir(folder).catch(() => [])).map((name) => join(folder, name)));
  const authorities = new Set<string>();
  for (const file of files)
    for (const pem of certificatesIn(await readTextFile(file).catch(() => ''))) authorities.add(pem);
  return [...authorities];
}
