import { PassThrough } from 'node:stream';
import { Connection } from './connection';
import { createEnvironment } from '../environment';

export function recordingLogger(lines = [], bound = {}) {
  const write = (level) => (message, fields) => lines.push({ level, message, ...bound, ...fields });
  return {
    lines,
    ...Object.fromEntries(['debug', 'info', 'warn', 'error'].map((level) => [level, write(level)])),
    child: (fields) => recordingLogger(lines, { ...bound, ...fields }),
  };
}

/** Lets the given fake time pass, and everything that is due run. */
export const pass = (ms = 0) => jest.advanceTimersByTimeAsync(ms);

export const status = (code, reason = '', message = reason) => ({ kind: 'Status', code, reason, message });

/** A server that a test plays by hand, for what a real one does too rarely. Use it with jest's fake timers. */
export function scriptedTransport() {
  const requests = [];
  const send = (request) =>
    new Promise((resolve, reject) => {
      request.permit?.();
      const url = new URL(request.path, 'http://scripted');
      const body = new PassThrough().on('error', () => undefined);
      body.on('close', () => (exchange.isOpen = false));
      const fail = (error) => {
        exchange.isOpen = false;
        reject(error);
        body.destroy(error);
      };
      const exchange = {
        ...request,
        path: url.pathname,
        query: Object.fromEntries(url.searchParams),
        json: request.body && JSON.parse(request.body),
        at: performance.now(),
        isOpen: true,
        async write(text, code = 200, headers = {}) {
          resolve({ status: code, headers, body });
          body.write(text);
          await pass();
        },
        event: (type, object) => exchange.write(`${JSON.stringify({ type, object })}\n`),
        async end() {
          resolve({ status: 200, headers: {}, body });
          exchange.isOpen = false;
          body.end();
          await pass();
        },
        async reply(json, code = json.code ?? 200, headers = {}) {
          resolve({ status: code, headers, body });
          exchange.isOpen = false;
          body.end(JSON.stringify(json));
          await pass();
        },
        async reset() {
          fail(Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' }));
          await pass();
        },
      };
      request.signal.addEventListener('abort', () => fail(new Error('aborted')));
      requests.push(exchange);
    });
  return { transport: { host: 'scripted', send }, requests };
}

export function scriptedConnection(options = {}) {
  const { transport, requests } = scriptedTransport();
  const logger = recordingLogger();
  const connection = new Connection(
    { ...transport, ...options.transport },
    createEnvironment({ logger, random: () => 0.5, ...options }),
  );
  return { connection, requests, logs: logger.lines, last: () => requests.at(-1) };
}

export function useFakeTimers() {
  beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] }));
  afterEach(() => jest.useRealTimers());
}
