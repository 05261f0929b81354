import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import * as net from 'node:net';
import { WebSocketServer } from 'ws';
import { createEnvironment } from '../environment';
import { selfSigned } from '../kubeconfig/certificates.fixture';
import { Connection, openTransport } from './connection';
import { KubeClient } from './kube-client';
import { recordingLogger } from './scripted-transport.fixture';

const pod = { namespace: 'team', name: 'web' };
const on = (channel, data) => Buffer.concat([Buffer.of(channel), Buffer.from(data)]);
const SUCCESS = on(3, '{"status":"Success"}');
const cleanups = [];
afterEach(() => cleanups.splice(0).forEach((cleanup) => cleanup()));

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close().closeAllConnections());
  return server.address().port;
}

async function serving(onSocket) {
  const pair = await selfSigned('server');
  const server = https.createServer(pair);
  const requests = [];
  new WebSocketServer({ server }).on('connection', (socket, request) => {
    requests.push(request);
    onSocket(socket);
  });
  const port = await listen(server);
  const cluster = { name: 'test', server: `https://127.0.0.1:${port}/prefix`, caData: btoa(pair.cert) };
  async function connect(more = {}, policy = undefined) {
    const env = createEnvironment({ logger: recordingLogger() });
    const kubeConfig = {
      getCurrentCluster: () => ({ ...cluster, ...more }),
      getCurrentUser: () => ({ token: 'abc' }),
    };
    const transport = await openTransport({ kubeConfig }, env);
    cleanups.push(() => transport.close());
    return new KubeClient(new Connection(transport, env), 'test', policy);
  }
  return { server, port, requests, connect };
}

const answering =
  (...messages) =>
  (socket) => {
    for (const message of messages) socket.send(message);
    socket.close();
  };

it("goes through the kubeconfig's proxy with its token, and verifies the server", async () => {
  const euro = Buffer.from('€');
  const { port, requests, connect } = await serving(
    answering(on(1, ''), on(1, euro.subarray(0, 1)), on(2, 'oh'), on(1, euro.subarray(1)), SUCCESS),
  );
  let tunnels = 0;
  const proxy = http.createServer().on('connect', (_, socket) => {
    tunnels++;
    const upstream = net.connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket
      .on('error', () => upstream.destroy())
      .pipe(upstream.on('error', () => socket.destroy()))
      .pipe(socket);
  });
  const proxyUrl = `http://127.0.0.1:${await listen(proxy)}`;
  const command = ['echo', '', 'a b&tty=true#'];
  expect(await (await connect({ proxyUrl })).exec(pod, command)).toEqual({
    exitCode: 0,
    stdout: '€',
    stderr: 'oh',
  });
  const { pathname, searchParams } = new URL(requests[0].url, proxyUrl);
  expect([tunnels, pathname, searchParams.getAll('command'), requests[0].headers.authorization]).toEqual([
    1,
    '/prefix/api/v1/namespaces/team/pods/web/exec',
    command,
    'Bearer abc',
  ]);

  const caData = btoa((await selfSigned('other')).cert);
  for (const more of [{ caData }, { caData, proxyUrl }])
    await expect((await connect(more)).exec(pod, ['true'])).rejects.toThrow(/self-signed/);
});

it('takes a broken connection for no success, and does not run the command again', async () => {
  const { requests, connect } = await serving((socket) =>
    socket.send(on(1, 'half'), () => socket.terminate()),
  );
  await expect((await connect()).exec(pod, ['work', 'secret'])).rejects.toMatchObject({
    name: 'ConnectionError',
    message: expect.not.stringContaining('secret'),
  });
  expect(requests).toHaveLength(1);
});

it('closes the connection on an abort, and at its limit', async () => {
  const abort = new AbortController();
  const closings = [];
  const { connect } = await serving((socket) => {
    closings.push(once(socket, 'close'));
    socket.send(on(1, 'four'));
    socket.on('message', () => abort.abort(new Error('enough')));
  });
  const client = await connect();
  await expect(client.exec(pod, ['yes'], { maxBytes: 3 })).rejects.toThrow('exceeds the limit of 3 bytes');
  await expect(client.exec(pod, ['cat'], { stdin: 'a', signal: abort.signal })).rejects.toThrow('enough');
  expect(await Promise.all(closings)).toHaveLength(2);
});

it('asks the write policy after connecting, and sends nothing when that refuses', async () => {
  const { server, requests, connect } = await serving(answering(SUCCESS));
  let isHeld = true;
  server.on('connection', () => (isHeld = false));
  const permit = () => {
    if (!isHeld) throw new Error('the lease is lost');
  };
  const client = await connect(
    {},
    { permit, access: { authorize() {} }, signal: new AbortController().signal },
  );
  await expect(client.exec(pod, ['true'])).rejects.toThrow(/^the lease is lost$/);
  expect(requests).toEqual([]);
});

it.each([['ls -l'], [[]], [['']], [['sleep', 1]]])('refuses the command %j', async (command) => {
  const { connect } = await serving(answering(SUCCESS));
  await expect((await connect()).exec(pod, command)).rejects.toThrow('a command is a list');
});
