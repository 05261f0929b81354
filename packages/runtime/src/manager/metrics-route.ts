import { LRUCache } from 'lru-cache';
import { review } from '../access/reviews';
import type { Api } from '../client/api';
import { jsonHash, valueAt } from '../object/json';
import type { Reply, Route } from '../server/http-server';

const VERDICT_LIFETIME_MS = 60_000;

/** Undefined when the token's owner may `get` the non-resource URL `/metrics`. */
async function refusalFor(api: Api, token: string): Promise<Reply | undefined> {
  const identity = await review(api, 'authentication', 'TokenReview', { token });
  if (valueAt(identity, 'authenticated') !== true) return { status: 401, body: 'unauthorized\n' };
  const [user, uid, groups, extra] = ['username', 'uid', 'groups', 'extra'].map((field) =>
    valueAt(identity, 'user', field),
  );
  const spec = { user, uid, groups, extra, nonResourceAttributes: { path: '/metrics', verb: 'get' } };
  const access = await review(api, 'authorization', 'SubjectAccessReview', spec);
  return valueAt(access, 'allowed') === true ? undefined : { status: 403, body: 'forbidden\n' };
}

export function metricsRoute(api: Api, authorize: boolean): Route {
  const { registry, clock } = api.env;
  // By hash, so that a heap dump holds no scraper's token.
  const verdicts = new LRUCache<string, { refusal: Reply | undefined; at: number }>({ max: 256 });
  const check = async (header = ''): Promise<Reply | undefined> => {
    const token = /^Bearer (\S+)$/i.exec(header)?.[1];
    if (!token) return { status: 401, body: 'unauthorized\n' };
    const known = verdicts.get(jsonHash(token));
    if (known && clock.monotonic() - known.at < VERDICT_LIFETIME_MS) return known.refusal;
    const refusal = await refusalFor(api, token);
    verdicts.set(jsonHash(token), { refusal, at: clock.monotonic() });
    return refusal;
  };
  return async ({ headers }) =>
    (authorize ? await check(headers.authorization) : undefined) ?? {
      status: 200,
      body: await registry.metrics(),
      contentType: registry.contentType,
    };
}
