import { once } from 'node:events';
import * as https from 'node:https';
import { selfSigned } from '../../packages/runtime/src/kubeconfig/certificates.fixture';

export type Fault = 'reset' | 'black-hole' | 'delay' | 'truncate' | 'lose-response' | 410 | 429 | 500;

/** What the proxy says in place of the server. */
export interface Answer {
  status: number;
  body: string;
}

const statusBody = (code) => JSON.stringify({ kind: 'Status', apiVersion: 'v1', code, message: 'injected' });

/** Stands between a manager and the API server, on loopback, and harms what passes. */
export async function startFaultProxy(access) {
  const pair = await selfSigned('proxy');
  const agent = new https.Agent({ keepAlive: true, ca: access.ca });
  const [sockets, watches] = [new Set(), new Set()];
  const proxy = {
    /** Chooses the fault for each new request. */
    choose: (() => undefined) as (request: {
      method: string;
      url: string;
      isWatch: boolean;
    }) => Fault | Answer | undefined,
    requests: [],
    sockets,
    watches,
    kubeConfig: undefined,
    /** Keeps the open watches' events back until the result is called. */
    holdWatches() {
      const held = [...watches];
      for (const watch of held) watch.hold();
      return () => held.forEach((watch) => watch.release());
    },
    /** From now on the open watches hear nothing, not even that the server has gone. */
    freezeWatches() {
      for (const watch of watches) watch.freeze();
    },
    async close() {
      server.close().closeAllConnections();
      agent.destroy();
      await once(server, 'close');
    },
  };

  const server = https.createServer({ ...pair, keepAliveTimeout: 2000 }, (request, response) => {
    const isWatch = request.url.includes('watch=true');
    const summary = { method: request.method, url: request.url, isWatch };
    proxy.requests.push(summary);
    const fault = proxy.choose(summary);
    if (fault === 'reset') return request.socket.destroy();
    if (fault === 'black-hole') return request.resume();
    if (typeof fault === 'object') return response.writeHead(fault.status).end(fault.body);
    if (typeof fault === 'number')
      return response.writeHead(fault, fault === 429 ? { 'retry-after': '1' } : {}).end(statusBody(fault));

    const { method, headers } = request;
    const upstream = https.request(access.server + request.url, {
      method,
      headers: { ...headers, host: new URL(access.server).host },
      agent,
    });
    upstream.on('error', () => request.socket.destroy());
    response.on('close', () => response.writableFinished || upstream.destroy());
    request.pipe(upstream).on('response', (answer) => {
      answer.on('error', () => request.socket.destroy());
      if (fault === 'lose-response') return request.socket.destroy();
      const forward = () => {
        response
          .writeHead(answer.statusCode, { ...answer.headers, 'keep-alive': 'timeout=2' })
          .flushHeaders();
        if (fault === 'truncate')
          answer.once('data', (chunk) =>
            response.write(chunk.subarray(0, chunk.length / 2), () => request.socket.destroy()),
          );
        else answer.pipe(response);
        if (isWatch) track(request, answer, response);
      };
      return fault === 'delay' ? setTimeout(forward, 300) : forward();
    });
  });

  function track(request, answer, response) {
    const watch = {
      url: request.url,
      hold: () => answer.unpipe(response),
      release: () => answer.pipe(response),
      freeze() {
        watch.hold();
        for (const stream of [answer, answer.req])
          stream.removeAllListeners('error').on('error', () => undefined);
      },
      harm(fault: Fault) {
        watch.hold();
        if (response.writableEnded) return;
        if (fault === 'truncate') response.end('{"type":"MODIFIED","object":{"meta');
        else if (fault === 'delay') setTimeout(() => response.writableEnded || watch.release(), 300);
        else if (typeof fault === 'number') response.end(`{"type":"ERROR","object":${statusBody(fault)}}\n`);
        else if (fault !== 'black-hole') request.socket.destroy();
        if (response.writableEnded) answer.destroy();
      },
    };
    watches.add(watch);
    response.on('error', () => undefined).on('close', () => watches.delete(watch));
  }

  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cluster = {
    name: 'proxy',
    server: `https://127.0.0.1:${server.address().port}`,
    caData: btoa(pair.cert),
  };
  proxy.kubeConfig = {
    getCurrentCluster: () => cluster,
    getCurrentUser: () => ({ name: 'manager', token: access.token }),
  };
  return proxy;
}
