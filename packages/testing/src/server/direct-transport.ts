import type { Transport } from '@evenkeel/runtime/internal';
import type { User } from '../admission/reviews';
import type { ApiServer } from './api-server';

export const HOST = 'test-cluster';
export const TEST_USER: User = { username: 'test', groups: ['system:masters', 'system:authenticated'] };

/** A connection on which nothing is recorded and nothing goes wrong. */
export function directTransport(server: Pick<ApiServer, 'handle'>, user = TEST_USER): Transport {
  return { host: HOST, send: (request) => server.handle(request, user) };
}
