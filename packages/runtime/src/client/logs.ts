import { Pod } from '../kind/built-in';
import { keyOf, nameOf, type ObjectRef } from '../object/object';
import { parseDuration } from '../value/duration';
import type { Action } from './action';
import type { LogLinesOptions, LogsOptions } from './client';
import type { Query } from './paths';
import type { Requests } from './requests';
import { Output } from './container-output';

const NEWLINE = 0x0a;

function actionFor(pod: ObjectRef): Action {
  return { kind: Pod, verb: 'get', ...nameOf(pod), subresource: 'log' };
}

function queryOf({ container, previous, timestamps, tailLines, since }: LogsOptions): Query {
  const sinceSeconds = since === undefined ? undefined : Math.ceil(parseDuration(since) / 1000);
  return { container, previous, timestamps, tailLines, sinceSeconds };
}

export function logs(requests: Requests, pod: ObjectRef, options: LogsOptions): Promise<string> {
  return requests.perform(actionFor(pod), options, (request) =>
    requests.connection.api.read({ ...request, query: queryOf(options) }, async (body) => {
      const output = new Output(`the log of Pod ${keyOf(nameOf(pod))}`, options.maxBytes);
      for await (const chunk of body) output.add(chunk);
      return output.take();
    }),
  );
}

export async function* logLines(
  requests: Requests,
  pod: ObjectRef,
  options: LogLinesOptions,
): AsyncIterable<string> {
  const line = new Output(`a line in the log of Pod ${keyOf(nameOf(pod))}`, options.maxBytes);
  // A quiet container, or a slow reader, is no silent server.
  const asked = { query: { ...queryOf(options), follow: options.follow }, idleLimit: () => Infinity };
  let release = (): void => undefined;
  // The request lasts as long as its reader, so that waits until the caller's loop has ended.
  const body = await new Promise<AsyncIterable<Uint8Array>>((resolve, reject) => {
    const lend = (opened: AsyncIterable<Uint8Array>): Promise<void> => {
      resolve(opened);
      return new Promise((done) => (release = done));
    };
    requests
      .perform(actionFor(pod), options, (request) =>
        requests.connection.api.stream({ ...request, ...asked }, lend),
      )
      .catch(reject);
  });
  try {
    for await (const chunk of body) {
      let start = 0;
      for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
        line.add(chunk.subarray(start, end));
        yield line.take();
        for (const signal of [options.signal, requests.policy?.signal]) signal?.throwIfAborted();
      }
      line.add(chunk.subarray(start));
    }
    if (!line.isEmpty) yield line.take();
  } finally {
    release();
  }
}
