import type { Transport } from '@evenkeel/runtime/internal';
import type { ApiServer } from './api-server';

export const HOST = 'test-cluster';

/** A connection on which nothing is recorded and nothing goes wrong. */
export function directTransport(server: ApiServer): Transport {
  return { host: HOST, send: (request) => new Promise((resolve) => resolve(server.handle(request))) };
}
