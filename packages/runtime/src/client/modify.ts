import { type Kind, kindId } from '../kind/kind';
import { isRecord, type JsonRecord } from '../object/json';
import { mergePatchBetween } from '../object/merge-patch';
import { keyOf, type KubeObject, type Manifest, type ObjectName } from '../object/object';
import { controllerOf } from '../object/owner';
import { rivalryOf } from './server-side-apply/claim';
import type { Client, Modification, WriteOptions } from './client';
import { AlreadyExistsError, ConflictError, NotFoundError } from '../errors';
import { withOthersMetadata } from './others-metadata';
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
  const { client, requests, kind, name, change, options } = call;
  return requests.connection.objectLocks.run(`${kindId(kind)}/${keyOf(name)}`, async () => {
    for (let attempt = 1; ; attempt++) {
      const cached = attempt === 1 ? requests.cache?.peek(kind, name) : undefined;
      const found = cached ? cached.object : await client.get(kind, name, { signal: options.signal });
      const current = found && kind.is(found) ? found : undefined;
      try {
        const wanted = change(current);
        // A create would show whether it is really absent. Doing nothing would not.
        if (!wanted && cached?.isCertain === false) continue;
        return await converge(call, current, wanted);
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
  wanted: Manifest<T> | null | undefined,
): Promise<T | undefined> {
  const { client, requests, kind, name, options } = call;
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
  const patch = wanted && patchFor(call, current, wanted);
  if (!patch) {
    requests.cache?.skippedWrite(kind, name);
    return current;
  }
  const metadata = { ...(isRecord(patch.metadata) && patch.metadata), resourceVersion };
  return client.patch(kind, name, { ...patch, metadata }, options);
}

function patchFor<T extends KubeObject>(
  { requests, kind, options }: ModifyCall<T>,
  current: T,
  wanted: Manifest<T>,
): JsonRecord | undefined {
  const { fieldManager = requests.fieldManager } = options;
  const isCopy = wanted.metadata.uid === current.metadata.uid;
  const claimant = isCopy ? undefined : controllerOf(wanted);
  const rivalry = claimant && rivalryOf(claimant, current);
  if (rivalry) throw rivalry;
  const owners = requests.connection.fieldOwners.of(current) ?? [];
  const metadata = isCopy
    ? wanted.metadata
    : withOthersMetadata(wanted.metadata, current, owners, fieldManager);
  const next = { ...wanted, metadata };
  const labelled = requests.policy?.children?.label(kind, next, current) ?? next;
  return mergePatchBetween(changeable(kind, current), changeable(kind, labelled));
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
