import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import * as net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { constants, gzipSync } from 'node:zlib';
import { createClient } from '../client/create-client';
import { Namespace } from '../kind/built-in';
import { systemClock } from '../time/clock';
import { selfSigned } from '../kubeconfig/certificates.fixture';
import { HttpTransport } from './http-transport';
import { proxyFor, proxySettingsIn } from '../kubeconfig/proxy';
import { recordingLogger } from '../client/scripted-transport.fixture';
import { tunnelAgent } from './tunnel-agent';

const base64 = (value) => Buffer.from(value).toString('base64');
let cleanups, folder, now;
const clock = { ...systemClock, now: () => now };

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'evenkeel-transport-'));
  cleanups = [() => rmSync(folder, { recursive: true })];
  now = Date.now();
});
afterEach(() => cleanups.forEach((cleanup) => cleanup()));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close().closeAllConnections?.());
  return server.address().port;
}

/** Answers every request with an object that describes the request. */
async function echoServer(hosts) {
  const pair = await selfSigned('server', hosts);
  const echo = { refused: new Set(), requests: 0, connections: 0 };
  const server = https.createServer(
    { ...pair, requestCert: true, rejectUnauthorized: false },
    ({ url, headers, socket }, response) => {
      echo.requests++;
      response.statusCode = echo.refused.has(headers.authorization) ? 401 : 200;
      const peer = socket.getPeerCertificate().subject?.CN;
      response.end(
        JSON.stringify({ ...Namespace.manifest({ metadata: { name: 'a' } }), url, headers, peer }),
      );
    },
  );
  server.on('connection', () => echo.connections++);
  const port = await listen(server);
  return Object.assign(echo, {
    port,
    cluster: { name: 'test', server: `https://127.0.0.1:${port}`, caData: base64(pair.cert) },
  });
}

const kubeConfigOf = (cluster, user) => ({ getCurrentCluster: () => cluster, getCurrentUser: () => user });

async function connect(cluster, user = {}, ownClock = clock) {
  const client = await createClient({
    kubeConfig: kubeConfigOf(cluster, user),
    clock: ownClock,
    logger: recordingLogger(),
  });
  cleanups.push(() => client.close());
  return () => client.get(Namespace, { name: 'a' });
}

it("keeps the path prefix of the server's URL, and reuses its connection", async () => {
  const echo = await echoServer();
  const get = await connect({ ...echo.cluster, server: `${echo.cluster.server}/k8s/c-1/` }, { token: 'abc' });
  await get();
  expect(await get()).toMatchObject({
    url: '/k8s/c-1/api/v1/namespaces/a',
    headers: { authorization: 'Bearer abc' },
  });
  expect(echo.connections).toBe(1);
});

it('verifies the server against tls-server-name', async () => {
  const { cluster } = await echoServer([{ type: 'dns', value: 'api.internal' }]);
  await expect((await connect(cluster))()).rejects.toThrow(/does not match/);
  await expect((await connect({ ...cluster, tlsServerName: 'api.internal' }))()).resolves.toBeDefined();
});

it('tunnels through a proxy with its password, and still verifies the server', async () => {
  const { cluster, port } = await echoServer();
  const tunnels = [];
  const proxy = http.createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers['proxy-authorization']]);
    const upstream = net.connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket
      .on('error', () => upstream.destroy())
      .pipe(upstream.on('error', () => socket.destroy()))
      .pipe(socket);
  });
  const proxyUrl = `http://me:secret@127.0.0.1:${await listen(proxy)}`;
  expect((await (await connect({ ...cluster, proxyUrl }, { token: 'abc' }))()).headers.authorization).toBe(
    'Bearer abc',
  );
  expect(tunnels).toEqual([[`127.0.0.1:${port}`, `Basic ${base64('me:secret')}`]]);

  const stranger = await connect({ ...cluster, proxyUrl, caData: base64((await selfSigned('other')).cert) });
  await expect(stranger()).rejects.toThrow(/self-signed/);
});

it('gives up on a proxy that never answers, and closes the connection', async () => {
  const { cluster } = await echoServer();
  const proxy = http.createServer();
  const proxyUrl = `http://127.0.0.1:${await listen(proxy)}`;
  const transport = new HttpTransport(kubeConfigOf({ ...cluster, proxyUrl }, {}), clock, recordingLogger());
  const abort = new AbortController();
  const sent = transport.send({ method: 'GET', path: '/', headers: {}, signal: abort.signal });
  const [, socket] = await once(proxy, 'connect');
  cleanups.push(() => socket.destroy());
  const ended = once(socket.resume(), 'end');
  abort.abort(new Error('too slow'));
  await expect(sent).rejects.toThrow('too slow');
  await ended;
});

it('retires a pooled tunnel that has been idle', async () => {
  const { port } = await echoServer();
  const proxy = http.createServer();
  const agent = tunnelAgent(
    `http://127.0.0.1:${await listen(proxy)}`,
    { keepAlive: true, timeout: 50 },
    new WeakMap(),
  );
  cleanups.push(() => agent.destroy());
  const request = https.get({ host: '127.0.0.1', port, agent, rejectUnauthorized: false });
  const [, socket] = await once(proxy, 'connect');
  const upstream = net.connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
  socket.pipe(upstream).pipe(socket);
  cleanups.push(() => [socket, upstream].forEach((end) => end.destroy()));
  const [response] = await once(request, 'response');
  const tunnel = response.socket;
  const retired = once(tunnel, 'close');
  const freed = once(agent, 'free');
  await text(response);
  await freed;
  expect(tunnel.timeout).toBe(50);
  await retired;
});

it('reports the refusal of a proxy without its password', async () => {
  const { cluster } = await echoServer();
  const proxy = http
    .createServer()
    .on('connect', (_, socket) => socket.end('HTTP/1.1 407 Denied\r\ncontent-length: 0\r\n\r\n'));
  const get = await connect({ ...cluster, proxyUrl: `http://me:secret@127.0.0.1:${await listen(proxy)}` });
  await expect(get()).rejects.toThrow('got status 407');
});

it.each([
  ['https://10.96.0.1', '10.96.0.0/12', false],
  ['https://api.corp.example', 'other, corp.example', false],
  ['https://api.corp.example:6443', '.corp.example:6443', false],
  ['https://127.0.0.1:6443', '', false],
  ['https://[fd00::1]', 'fd00::/8', false],
  ['https://notcorp.example', 'corp.example,10.0.0.0/99', true],
])('chooses the proxy for %s under NO_PROXY=%j', (url, NO_PROXY, isProxied) => {
  expect(proxyFor(new URL(url), proxySettingsIn({ https_proxy: 'proxy:3128', NO_PROXY }))?.origin).toBe(
    isProxied ? 'http://proxy:3128' : undefined,
  );
});

it('rereads a token file each minute and after a 401, and keeps the old token when it cannot', async () => {
  const echo = await echoServer();
  const tokenFile = file('token', 'one\n');
  const get = await connect(echo.cluster, { authProvider: { name: 'tokenFile', config: { tokenFile } } });
  const token = async () => (await get()).headers.authorization;
  expect(await token()).toBe('Bearer one');

  file('token', 'two');
  now += 60_000;
  expect(await token()).toBe('Bearer two');

  file('token', 'three');
  echo.refused.add('Bearer two');
  expect(await token()).toBe('Bearer three');

  rmSync(tokenFile);
  now += 60_000;
  expect(await token()).toBe('Bearer three');
});

it('follows rotated certificate files, but not a half-written pair', async () => {
  const { cluster } = await echoServer();
  const [first, second] = [await selfSigned('first'), await selfSigned('second')];
  const get = await connect(cluster, { certFile: file('crt', first.cert), keyFile: file('key', first.key) });
  const peers = [(await get()).peer];
  for (const [name, content] of [
    ['crt', second.cert],
    ['key', second.key],
  ]) {
    file(name, content);
    now += 60_000;
    peers.push((await get()).peer);
  }
  expect(peers).toEqual(['first', 'first', 'second']);
});

it('follows a rotated CA file', async () => {
  const { cluster } = await echoServer();
  const get = await connect({
    ...cluster,
    caData: undefined,
    caFile: file('ca', (await selfSigned('old')).cert),
  });
  await expect(get()).rejects.toThrow(/self-signed/);
  file('ca', Buffer.from(cluster.caData, 'base64'));
  now += 60_000;
  await expect(get()).resolves.toBeDefined();
});

describe('a redirect', () => {
  async function send(method, redirect, user = { token: 't' }) {
    const pair = await selfSigned('server');
    const answer = async (request, response) => {
      const { url, headers, socket } = request;
      const [status, location] = redirect(url, origins) ?? [200];
      const body = [
        request.method,
        await text(request),
        headers.authorization ?? headers.traceparent,
        socket.localPort === ports[0],
      ];
      response.writeHead(status, location ? { location } : {}).end(JSON.stringify(body));
    };
    const ports = [
      await listen(https.createServer(pair, answer)),
      await listen(https.createServer(pair, answer)),
    ];
    const origins = ports.map((port) => `https://127.0.0.1:${port}`);
    const config = kubeConfigOf({ server: origins[0], caData: base64(pair.cert) }, user);
    const transport = new HttpTransport(config, clock, recordingLogger());
    cleanups.push(() => transport.close());
    const { signal } = new AbortController();
    const headers = { traceparent: 'ours' };
    const { body } = await transport.send({ method, path: '/', headers, body: '{}', signal });
    return JSON.parse(await text(body));
  }

  it('repeats a write in full', async () => {
    expect(await send('PUT', (url) => (url === '/' ? [307, '/b'] : undefined))).toEqual([
      'PUT',
      '{}',
      'Bearer t',
      true,
    ]);
  });

  it('that leaves the server and comes back brings no credentials', async () => {
    const redirect = (url, [own, other]) => ({ '/': [307, `${other}/b`], '/b': [307, `${own}/c`] })[url];
    expect(await send('GET', redirect)).toEqual(['GET', '{}', 'ours', true]);
    const away = (url, [, other]) => (url === '/' ? [307, `${other}/b`] : undefined);
    expect(await send('GET', away)).toEqual(['GET', '{}', null, false]);
  });

  it.each(
    [
      ['a write follows only 307 and 308', 'DELETE', () => [302, '/b']],
      ['more than 10 times', 'GET', () => [302, '/']],
      ['other than an https URL', 'GET', (_, [own]) => [302, own.replace('https', 'http')]],
      ['impersonation does not follow', 'GET', (_, [, other]) => [302, other], { impersonateUser: 'viewer' }],
    ].map(([message, ...args]) => [message, args]),
  )('is refused: %s', async (message, args) => {
    await expect(send(...args)).rejects.toThrow(message);
  });
});

it('unpacks gzip as it comes, and fails when it is cut short', async () => {
  const server = http.createServer();
  const cluster = { server: `http://127.0.0.1:${await listen(server)}` };
  const transport = new HttpTransport(kubeConfigOf(cluster, {}), clock, recordingLogger());
  cleanups.push(() => transport.close());
  const sent = transport.send({
    method: 'GET',
    path: '/',
    headers: {},
    signal: new AbortController().signal,
  });
  const [, response] = await once(server, 'request');
  response
    .writeHead(200, { 'content-encoding': 'gzip' })
    .write(gzipSync('event', { finishFlush: constants.Z_SYNC_FLUSH }));
  const chunks = (await sent).body[Symbol.asyncIterator]();
  expect(String((await chunks.next()).value)).toBe('event');
  response.destroy();
  await expect(chunks.next()).rejects.toMatchObject({ code: 'ECONNRESET' });
});

describe('an exec plugin', () => {
  const plugin = (script) => ({
    exec: { apiVersion: 'client.authentication.k8s.io/v1', command: process.execPath, args: ['-e', script] },
  });

  it('is not asked when the entry also has a token', async () => {
    const get = await connect((await echoServer()).cluster, { token: 'given', ...plugin('process.exit(1)') });
    expect((await get()).headers.authorization).toBe('Bearer given');
  });

  it('runs once for concurrent requests, and again for the first request after expiry or a 401', async () => {
    const echo = await echoServer();
    const runs = file('runs', '');
    const get = await connect(
      echo.cluster,
      plugin(`
        fs.appendFileSync(${JSON.stringify(runs)}, process.env.KUBERNETES_EXEC_INFO + '\\n');
        const run = fs.readFileSync(${JSON.stringify(runs)}, 'utf8').split('\\n').length - 1;
        console.log(JSON.stringify({ status: { token: 't' + run, expirationTimestamp: new Date(${now} + run * 600000) } }));`),
    );
    const token = async () => (await get()).headers.authorization;
    expect(await Promise.all([token(), token(), token()])).toEqual(Array(3).fill('Bearer t1'));
    now += 599_000;
    expect(await token()).toBe('Bearer t1');
    now += 1000;
    expect(await token()).toBe('Bearer t2');
    echo.refused.add('Bearer t2');
    expect(await token()).toBe('Bearer t3');
    expect(JSON.parse(readFileSync(runs, 'utf8').split('\n')[0])).toMatchObject({
      kind: 'ExecCredential',
      spec: { interactive: false },
    });
  }, 30_000);

  it('shows its device code at once, and is waited for with no request timeout', async () => {
    const timers = new Set();
    const setTimer = (_, callback) => (timers.add(callback), () => timers.delete(callback));
    const shown = new Promise((resolve) => {
      const spy = jest.spyOn(process.stderr, 'write').mockImplementation(resolve);
      cleanups.push(() => spy.mockRestore());
    });
    const done = JSON.stringify(join(folder, 'done'));
    const user = plugin(`
      console.error('Enter ABCD-1234');
      const wait = () => fs.existsSync(${done}) ? console.log('{"status":{"token":"t"}}') : setTimeout(wait, 10);
      wait();`);
    const answer = (await connect((await echoServer()).cluster, user, { ...clock, setTimer }))();
    expect(await shown).toBe('Enter ABCD-1234\n');
    expect(timers.size).toBe(0);
    file('done', '');
    expect((await answer).headers.authorization).toBe('Bearer t');
  }, 30_000);

  it('is not waited for beyond its end, though a browser that it opened stays', async () => {
    const user = plugin(`
      const stdio = ['ignore', 'ignore', 'inherit'];
      const browser = child_process.spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { stdio });
      browser.unref();
      console.log(JSON.stringify({ status: { token: String(browser.pid) } }));`);
    const get = await connect((await echoServer()).cluster, user);
    const [, browser] = (await get()).headers.authorization.split(' ');
    expect(process.kill(Number(browser))).toBe(true);
  }, 30_000);

  it.each([
    ['failed (ENOENT): install it', { exec: { command: '/no/such/plugin', installHint: 'install it' } }],
    [
      'failed (it is larger than the limit',
      plugin('console.log("x".repeat(2 ** 21)); setTimeout(() => {}, 60_000)'),
    ],
    ['printed no token', plugin('console.log("{hunter2")')],
  ])(
    'says that it %s',
    async (message, user) => {
      const get = await connect((await echoServer()).cluster, user);
      await expect(get()).rejects.toThrow(message);
    },
    30_000,
  );

  it('fails with what the plugin said, never with what it printed', async () => {
    const { cluster } = await echoServer();
    const quiet = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    cleanups.push(() => quiet.mockRestore());
    const get = await connect(
      cluster,
      plugin('console.log("hunter2"); console.error("log in first"); process.exit(3)'),
    );
    await expect(get()).rejects.toThrow(/exec plugin .* failed \(3\): log in first$/);
  }, 30_000);
});

it('asks for permission after connecting, and sends nothing when it is refused', async () => {
  const echo = await echoServer();
  const transport = new HttpTransport(kubeConfigOf(echo.cluster, {}), clock, recordingLogger());
  cleanups.push(() => transport.close());
  const request = {
    method: 'POST',
    path: '/',
    headers: {},
    body: '{}',
    signal: new AbortController().signal,
  };
  const permit = () => {
    throw new Error(`refused after ${echo.connections} connection`);
  };
  await expect(transport.send({ ...request, permit })).rejects.toThrow('refused after 1 connection');
  await text((await transport.send(request)).body);
  expect(echo.requests).toBe(1);
});
