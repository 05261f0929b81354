import * as http from 'node:http';
import * as https from 'node:https';
import { readTextFile } from '../codec/text';
import type { Environment } from '../environment';
import { isError, messageOf } from '../log/error-message';
import { jsonEqual } from '../object/json';
import { endsWithin, sleep } from '../time/clock';

export interface Reply {
  readonly status: number;
  readonly body: string;
  readonly contentType?: string;
}

export type Route = (request: http.IncomingMessage, query: URLSearchParams) => Reply | Promise<Reply>;

/** PEM files. They are reread at the manager's `recheckInterval`, so a renewal needs no restart. */
export interface TlsFiles {
  readonly certFile: string;
  readonly keyFile: string;
}

/** Files, or a function that is asked as often for the current PEM pair. */
export type TlsSource = TlsFiles | (() => Promise<{ readonly cert: string; readonly key: string }>);

export interface ServerOptions {
  /** What it serves, for messages. */
  readonly purpose: string;
  readonly address: string;
  readonly tls?: TlsSource;
  readonly routes: Pick<ReadonlyMap<string, Route>, 'get'>;
}

export interface RunningServer {
  readonly port: number;
  /** Goes on answering, but has each client connect anew for its next request, and so find another replica. */
  sendAway(): void;
  /** Lets the requests in flight finish first. */
  close(): Promise<void>;
}

/** A port could not be opened. The message is one line. */
export class ListenError extends Error {
  override readonly name = 'ListenError';
}

const LIMITS = {
  headersTimeout: 10_000,
  requestTimeout: 10_000,
  handshakeTimeout: 10_000,
  connectionsCheckingInterval: 1000,
  // Longer than Go's 90 s, so that the API server never reuses a connection just as it is closed here.
  keepAliveTimeout: 120_000,
};
const MAX_CONNECTIONS = 1024;

/** `host:port`, `[::1]:port`, or `:port` for every interface. */
function parseAddress(address: string): { host: string | undefined; port: number } {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+))?:(\d{1,5})$/.exec(address) ?? [];
  if (port === undefined || Number(port) > 65535) throw new Error('expected host:port or :port');
  return { host: bracketed ?? plain, port: Number(port) };
}

async function readPair(source: TlsSource): Promise<{ cert: string; key: string }> {
  if (typeof source === 'function') return source();
  const { certFile, keyFile } = source;
  return { cert: await readTextFile(certFile), key: await readTextFile(keyFile) };
}

async function answer(
  { routes, purpose }: ServerOptions,
  env: Environment,
  request: http.IncomingMessage,
): Promise<Reply> {
  const [path = '', query] = (request.url ?? '').split('?');
  try {
    return (
      (await routes.get(path)?.(request, new URLSearchParams(query))) ?? { status: 404, body: 'not found\n' }
    );
  } catch (error) {
    env.log.error(`Cannot serve ${purpose}`, { error });
    return { status: 500, body: 'internal error\n' };
  }
}

async function createTlsServer(
  files: TlsSource,
  env: Environment,
  signal: AbortSignal,
): Promise<https.Server> {
  let pair = await readPair(files);
  const server = https.createServer({ ...pair, ...LIMITS });
  const reload = async (): Promise<void> => {
    for (;;) {
      await sleep(env.clock, env.timing.recheckInterval, signal);
      if (signal.aborted) return;
      try {
        const next = await readPair(files);
        if (!jsonEqual(next, pair)) server.setSecureContext(next);
        pair = next;
      } catch (error) {
        env.log.warn('Cannot reload the certificate; keeping the previous one', { error });
      }
    }
  };
  void reload();
  return server;
}

export async function startServer(options: ServerOptions, env: Environment): Promise<RunningServer> {
  const { purpose, address, tls } = options;
  const closed = new AbortController();
  try {
    const server = tls ? await createTlsServer(tls, env, closed.signal) : http.createServer(LIMITS);
    const inFlight = new Set<Promise<unknown>>();
    let isLeaving = false;
    server.maxConnections = MAX_CONNECTIONS;
    server.on('request', (request: http.IncomingMessage, response: http.ServerResponse) => {
      const answered: Promise<unknown> = new Promise((resolve) => response.on('close', resolve)).then(() =>
        inFlight.delete(answered),
      );
      inFlight.add(answered);
      void answer(options, env, request).then(
        ({ status, body, contentType = 'text/plain; charset=utf-8' }) => {
          const isLast = isLeaving || closed.signal.aborted;
          const headers = { 'content-type': contentType, 'x-content-type-options': 'nosniff' };
          response.writeHead(status, { ...headers, ...(isLast && { connection: 'close' }) }).end(body);
        },
      );
    });
    await new Promise<void>((resolve, reject) =>
      server.on('error', reject).listen(parseAddress(address), resolve),
    );

    const bound = server.address();
    const port = typeof bound === 'object' && bound ? bound.port : 0;
    env.log.info(`Serving ${purpose}`, { port });
    const close = async (): Promise<void> => {
      closed.abort();
      server.close();
      await endsWithin(env.clock, env.timing.stopTimeout, Promise.all(inFlight));
      server.closeAllConnections();
    };
    return { port, sendAway: () => void (isLeaving = true), close };
  } catch (error) {
    closed.abort();
    const isTaken = isError(error) && 'code' in error && error.code === 'EADDRINUSE';
    throw new ListenError(
      `cannot serve ${purpose} on ${address}: ${isTaken ? 'the port is in use' : messageOf(error)}`,
    );
  }
}
