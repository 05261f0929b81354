import { type Kind, kindId } from '../kind/kind';
import { isRecord } from '../object/json';
import { mergePatchBetween } from '../object/merge-patch';
import { keyOf, type KubeObject, type Manifest, type ObjectName } from '../object/object';
import type { Client, Modification, WriteOptions } from './client';
import { AlreadyExistsError, ConflictError, NotFoundError } from './errors';
import type { Requests } from './requests';

const MAX_ATTEMPTS = 8;

interface ModifyCall<T extends KubeObject> {
  readonly client: Client;
  readonly requests: Requests;
  readonly kind: Kind<T>;
  readonly name: ObjectName;
  readonly change: Modification<T>;
  readonly options: WriteOptions;
}

/** Taking turns within the process leaves only other processes to conflict with. */
export function modify<T extends KubeObject>(call: ModifyCall<T>): Promise<T | undefined> {
  const { client, requests, kind, name, options } = call;
  return requests.connection.objectLocks.run(`${kindId(kind)}/${keyOf(name)}`, async () => {
    for (let attempt = 1; ; attempt++) {
      const cached = attempt === 1 ? requests.scope?.peek(kind, name) : undefined;
      const current = cached ? cached.object : await client.get(kind, name, { signal: options.signal });
      try {
        return await converge(call, current && kind.is(current) ? current : undefined);
      } catch (error) {
        const lostRace =
          error instanceof ConflictError ||
          error instanceof AlreadyExistsError ||
          (error instanceof NotFoundError && current !== undefined);
        if (!lostRace || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  });
}

async function converge<T extends KubeObject>(
  call: ModifyCall<T>,
  current: T | undefined,
): Promise<T | undefined> {
  const { client, requests, kind, name, change, options } = call;
  const wanted = change(current);
  if (wanted && !current) {
    const created = await client.create({ ...wanted, metadata: { ...wanted.metadata, ...name } }, options);
    return kind.is(created) ? created : undefined;
  }
  if (!current) return undefined;

  const { resourceVersion } = current.metadata;
  if (wanted === null) {
    await client.delete(kind, current, { ...options, resourceVersion });
    return undefined;
  }
  const patch = wanted && mergePatchBetween(changeable(kind, current), changeable(kind, wanted));
  if (!patch) {
    requests.scope?.skippedWrite(kind);
    return current;
  }
  const metadata = { ...(isRecord(patch.metadata) && patch.metadata), resourceVersion };
  return client.patch(kind, name, { ...patch, metadata }, options);
}

/** Leaves out what the server keeps, so that a manifest built afresh does not seem to remove it. */
function changeable(kind: Kind, object: Manifest): Record<string, unknown> {
  const { labels = {}, annotations = {}, finalizers = [], ownerReferences = [] } = object.metadata;
  return {
    ...object,
    ...(kind.hasStatus && { status: undefined }),
    metadata: { labels, annotations, finalizers, ownerReferences },
  };
}
