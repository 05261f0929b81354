import { once } from 'node:events';
import { createServer } from 'node:http';
import { healthUrlOf } from './editor';
import { httpProbe } from './probe';

const requests = [];
const server = createServer(({ url }, response) => {
  requests.push(url);
  const redirects = {
    '/moved': '/busy',
    '/loop': '/loop',
    '/away': `http://localhost:${server.address().port}/elsewhere`,
  };
  if (redirects[url]) response.writeHead(302, { location: redirects[url] }).end();
  else if (url === '/endless') response.writeHead(200).write('never ends');
  else if (url !== '/silent') response.writeHead(url === '/busy' ? 503 : 200).end();
});
const probe = (path, options) =>
  httpProbe(
    new URL(path, `http://127.0.0.1:${server.address().port}`),
    { signal: new AbortController().signal, ...options },
    30_000,
  );

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

test('it reports the status, and waits for no body', async () => {
  expect([await probe('/busy'), await probe('/endless')]).toEqual([503, 200]);
});

test('it follows a few redirects, and none to another host', async () => {
  expect([await probe('/moved'), await probe('/loop'), await probe('/away')]).toEqual([503, 302, 302]);
  expect(requests).not.toContain('/elsewhere');
});

test('it gives up on a silent server', async () => {
  const url = new URL(`http://127.0.0.1:${server.address().port}/silent`);
  await expect(httpProbe(url, { signal: new AbortController().signal })).rejects.toThrow(/aborted/);
});

test('it goes through the configured proxy', async () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  expect(await probe('http://ide.test/proxied', { proxy: { httpProxy: origin } })).toBe(200);
  expect(requests).toContain('http://ide.test/proxied');
});

test.each([
  ['https://ide.test', 'https://ide.test/healthz'],
  ['wss://ide.test/a/?b=1#c', 'https://ide.test/a/healthz?b=1'],
  ['tcp://ide.test', undefined],
  ['', undefined],
])('the health URL of "%s"', (mainUrl, expected) => expect(healthUrlOf(mainUrl)?.href).toBe(expected));
