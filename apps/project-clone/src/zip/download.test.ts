import * as fs from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { issueCertificate } from '@evenkeel/operator/internal';
import type { Host } from '../host';
import { download } from './download';

const folder = fs.mkdtempSync(join(tmpdir(), 'evenkeel-download-'));
const tunnels: string[] = [];
let server: https.Server;
let address: string;

const proxy = http.createServer().on('connect', ({ url = '' }, client) => {
  tunnels.push(url);
  const target = connect(portOf(server), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
  client.pipe(target).pipe(client);
  for (const socket of [client, target]) socket.on('error', () => undefined);
});
const portOf = (listening: http.Server) => (listening.address() as AddressInfo).port;

beforeAll(async () => {
  const { cert, key, ca } = await issueCertificate(['127.0.0.1', 'files.test']);
  fs.writeFileSync(join(folder, 'company.crt'), ca);
  server = https.createServer({ cert: cert + ca, key }, ({ headers }, response) =>
    response.end(headers.authorization ?? 'zip'),
  );
  for (const each of [server, proxy])
    await new Promise<void>((resolve) => each.listen(0, '127.0.0.1', resolve));
  address = `127.0.0.1:${portOf(server)}`;
});

afterAll(() => {
  for (const each of [server, proxy]) each.close().closeAllConnections();
  fs.rmSync(folder, { recursive: true });
});

async function fetched(url: string, host: Partial<Host> = {}) {
  await download(new URL(url), join(folder, 'file'), {
    env: {},
    certificatesFolder: folder,
    ...host,
  } as Host);
  return fs.readFileSync(join(folder, 'file'), 'utf8');
}

test('a server is trusted only if its certificate is mounted', async () => {
  await expect(fetched(`https://${address}`)).resolves.toBe('zip');
  const certificatesFolder = join(folder, 'absent');
  await expect(fetched(`https://${address}`, { certificatesFolder })).rejects.toThrow(
    /self.signed certificate/,
  );
});

test("the workspace's proxy is used, but not for the pod itself", async () => {
  const env = { https_proxy: `http://127.0.0.1:${portOf(proxy)}` };
  await expect(fetched('https://files.test', { env })).resolves.toBe('zip');
  await expect(fetched(`https://${address}`, { env })).resolves.toBe('zip');
  expect(tunnels).toEqual(['files.test:443']);
});

test('a login in the URL is sent as basic authentication', async () => {
  await expect(fetched(`https://me:p%40ss@${address}`)).resolves.toBe(`Basic ${btoa('me:p@ss')}`);
});
