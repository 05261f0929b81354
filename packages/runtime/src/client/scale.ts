import { hasCode } from '../errors';
import type { Kind } from '../kind/kind';
import { nameOf, type ObjectRef } from '../object/object';
import type { RequestOptions, Scale, WriteOptions } from './client';
import type { Requests } from './requests';

const MAX_REPLICAS = 2 ** 31 - 1;

export function getScale(
  requests: Requests,
  kind: Kind,
  ref: ObjectRef,
  options: RequestOptions,
): Promise<Scale | undefined> {
  return requests.get({ kind, verb: 'get', ...nameOf(ref), subresource: 'scale' }, options);
}

export async function scale(
  requests: Requests,
  kind: Kind,
  ref: ObjectRef,
  replicas: number,
  options: WriteOptions,
): Promise<Scale> {
  // In a merge patch, NaN would go as null and undefined as nothing.
  if (!Number.isInteger(replicas) || replicas < 0 || replicas > MAX_REPLICAS)
    throw new RangeError(`replicas must be a whole number from 0 to ${MAX_REPLICAS}, not ${replicas}`);
  const write = { kind, verb: 'patch', ...nameOf(ref), subresource: 'scale' } as const;
  requests.policy?.access.authorize(write);
  // Subscribes, so that a skipped write is made good when someone else scales a cached object.
  requests.cache?.peek(kind, write);
  const current = await getScale(requests, kind, ref, options).catch((error: unknown) => {
    // That is the answer for a custom resource whose replicas are unset, and a patch sets them.
    if (hasCode(error, 500)) return undefined;
    throw error;
  });
  if (current && (current.spec?.replicas ?? 0) === replicas) {
    requests.cache?.skippedWrite(kind, nameOf(ref), 'scale');
    return current;
  }
  const patch = { body: { spec: { replicas } }, contentType: 'application/merge-patch+json' };
  return requests.decode(kind, await requests.write({ ...write, ...patch }, options));
}
