import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createProxy, type Server } from 'node:http';
import { createServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { issueCertificate } from '@evenkeel/operator/internal';
import { download } from '../../apps/project-clone/src/zip/download';
import { authorities } from '../../packages/runtime/src/kubeconfig/certificates.fixture';
import { createImportFetcher } from '../../packages/workspace-controller/src/imports/fetcher';

const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

async function listen(server: Server): Promise<number> {
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

const fetcher = createImportFetcher({ allowLoopback: true, resolve: async () => ['127.0.0.1'] });
const request = { signal: new AbortController().signal, now: 0 };
let certificates: string[];
let port: number;

beforeAll(async () => {
  const { ca, ...tls } = await issueCertificate(['localhost', '127.0.0.1'], {
    from: Date.now(),
    to: Date.now() + 3_600_000,
  });
  certificates = [ca];
  port = await listen(createServer(tls, (_request, response) => response.end('devfile')));
});

it('trusts a certificate only when it is configured', async () => {
  const url = `https://localhost:${port}/`;
  await expect(fetcher.fetch(url, { ...request, certificates })).resolves.toBe('devfile');
  await expect(fetcher.fetch(url, request)).rejects.toThrow(/unable to get local issuer certificate/);
});

it('trusts an intermediate authority, and reads a devfile in UTF-16', async () => {
  const { intermediate, issue } = await authorities();
  const body = Buffer.from('\uFEFFdevfile', 'utf16le');
  const own = await listen(createServer(await issue('registry'), (_request, response) => response.end(body)));
  const url = `https://127.0.0.1:${own}/`;
  await expect(fetcher.fetch(url, { ...request, certificates: [intermediate] })).resolves.toBe('devfile');
});

it('tunnels through the proxy, and still checks the name in the certificate', async () => {
  const tunnels: string[] = [];
  const proxy = createProxy().on('connect', ({ url = '' }, client) => {
    tunnels.push(url);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(port, '127.0.0.1'), client, () => {});
  });
  const httpsProxy = `http://127.0.0.1:${await listen(proxy)}`;
  await expect(
    fetcher.fetch('https://registry.test/', { ...request, certificates, proxy: { httpsProxy } }),
  ).rejects.toThrow("does not match certificate's altnames");
  expect(tunnels).toEqual(['registry.test:443']);
});

it("a project's download trusts an intermediate too, saved as Notepad does", async () => {
  const { intermediate, issue } = await authorities();
  const own = await listen(createServer(await issue('files'), (_request, response) => response.end('zip')));
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-download-'));
  try {
    writeFileSync(join(folder, 'company.crt'), `\uFEFF${intermediate.replaceAll('\n', '\r\n')}`, 'utf16le');
    const host = { env: {}, certificatesFolder: folder };
    await download(new URL(`https://127.0.0.1:${own}/`), join(folder, 'file'), host);
    expect(readFileSync(join(folder, 'file'), 'utf8')).toBe('zip');
  } finally {
    rmSync(folder, { recursive: true });
  }
});
