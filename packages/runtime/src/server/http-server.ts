import { readFile } from 'node:fs/promises';
import * as http from 'node:http';
import * as https from 'node:https';
import type { Environment } from '../environment';
import { isError, messageOf } from '../log/error-message';
import { jsonEqual } from '../object/json';
import { sleep } from '../time/clock';

export interface Reply {
  readonly status: number;
  readonly body: string;
  readonly contentType?: string;
}

export type Route = (request: http.IncomingMessage, query: URLSearchParams) => Reply | Promise<Reply>;

/** PEM files. They are reread every 10 seconds, so a renewal needs no restart. */
export interface TlsFiles {
  readonly certFile: string;
  readonly keyFile: string;
}

export interface ServerOptions {
  /** What it serves, for messages. */
  readonly purpose: string;
  readonly address: string;
  readonly tls?: TlsFiles;
  readonly routes: ReadonlyMap<string, Route>;
}

export interface RunningServer {
  readonly port: number;
  close(): Promise<void>;
}

/** A port could not be opened. The message is one line. */
export class ListenError extends Error {
  override readonly name = 'ListenError';
}

const RELOAD_MS = 10_000;
const LIMITS = { headersTimeout: 10_000, requestTimeout: 30_000 };

/** `host:port`, `[::1]:port`, or `:port` for every interface. */
function parseAddress(address: string): { host: string | undefined; port: number } {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+))?:(\d{1,5})$/.exec(address) ?? [];
  if (port === undefined || Number(port) > 65535) throw new Error('expected host:port or :port');
  return { host: bracketed ?? plain, port: Number(port) };
}

async function readPair({ certFile, keyFile }: TlsFiles): Promise<{ cert: string; key: string }> {
  return { cert: await readFile(certFile, 'utf8'), key: await readFile(keyFile, 'utf8') };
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
  files: TlsFiles,
  env: Environment,
  signal: AbortSignal,
): Promise<https.Server> {
  let pair = await readPair(files);
  const server = https.createServer({ ...pair, ...LIMITS });
  const reload = async (): Promise<void> => {
    for (;;) {
      await sleep(env.clock, RELOAD_MS, signal);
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
    server.on('request', (request: http.IncomingMessage, response: http.ServerResponse) => {
      void answer(options, env, request).then(
        ({ status, body, contentType = 'text/plain; charset=utf-8' }) => {
          response
            .writeHead(status, { 'content-type': contentType, 'x-content-type-options': 'nosniff' })
            .end(body);
        },
      );
    });
    await new Promise<void>((resolve, reject) =>
      server.on('error', reject).listen(parseAddress(address), resolve),
    );

    const bound = server.address();
    const port = typeof bound === 'object' && bound ? bound.port : 0;
    env.log.info(`Serving ${purpose}`, { port });
    const close = (): Promise<void> =>
      new Promise((resolve) => {
        closed.abort();
        server.close(() => resolve()).closeAllConnections();
      });
    return { port, close };
  } catch (error) {
    closed.abort();
    const isTaken = isError(error) && 'code' in error && error.code === 'EADDRINUSE';
    throw new ListenError(
      `cannot serve ${purpose} on ${address}: ${isTaken ? 'the port is in use' : messageOf(error)}`,
    );
  }
}
