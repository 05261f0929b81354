import { setTimeout as delay } from 'node:timers/promises';
import {
  type Client,
  ConflictError,
  CustomResourceDefinition,
  keyOf,
  type Kind,
  type KubeObject,
  messageOf,
  NotFoundError,
  type ObjectName,
  type ObjectMeta,
} from '@evenkeel/runtime';
import { nameOf } from '@evenkeel/runtime/internal';
import { storedKindOf } from './crd';
import { AS_OPERATOR } from './ownership';

type Owners = NonNullable<ObjectMeta['managedFields']>;

const MAX_ATTEMPTS = 5;
/** Time for every API server to load a changed CRD. */
export const LOADING_MS = 3000;

/** One object that fails does not stop the others. */
async function forEach(
  kind: Kind,
  names: readonly ObjectName[],
  write: (name: ObjectName) => Promise<unknown>,
  signal: AbortSignal | undefined,
): Promise<void> {
  const failures: string[] = [];
  for (const name of names) {
    signal?.throwIfAborted();
    await write(name).catch((error: unknown) => {
      if (!(error instanceof NotFoundError)) failures.push(`${keyOf(name)}: ${messageOf(error)}`);
    });
  }
  if (failures[0])
    throw new Error(`cannot migrate ${failures.length} of ${names.length} ${kind.plural}; ${failures[0]}`);
}

export function hasOldObjects(crd: CustomResourceDefinition): boolean {
  const { version } = storedKindOf(crd);
  return crd.status?.storedVersions?.some((name) => name !== version) ?? false;
}

/** Has the server store every object at today's version, and then strikes the others off the CRD's record. */
export async function migrateObjects(
  client: Client,
  crd: CustomResourceDefinition,
  signal?: AbortSignal,
): Promise<void> {
  if (!hasOldObjects(crd)) return;
  await delay(LOADING_MS, undefined, { signal });
  const kind = storedKindOf(crd);
  const stored = `/spec/versions/${crd.spec.versions.findIndex(({ storage }) => storage)}`;
  // An empty patch will do. Through `status`, no webhook refuses an object that is older than its rules.
  const options = kind.hasStatus ? { subresource: 'status' } : {};
  const names = await client.list(kind, { project: nameOf });
  await forEach(kind, names, (name) => client.patch(kind, name, {}, options), signal);
  await client.patch(
    CustomResourceDefinition,
    crd,
    [
      // Had the stored version changed meanwhile, the above would prove nothing.
      { op: 'test', path: `${stored}/name`, value: kind.version },
      { op: 'test', path: `${stored}/storage`, value: true },
      { op: 'replace', path: '/status/storedVersions', value: [kind.version] },
    ],
    { ...AS_OPERATOR, subresource: 'status' },
  );
}

/** Undefined if every record is at a version that stays. Where a manager has two, that of the stored version wins. */
function ownersAt({ metadata }: KubeObject, stored: Kind, staying: readonly string[]): Owners | undefined {
  const { managedFields: all = [] } = metadata;
  const kept = all.filter(({ apiVersion }) =>
    staying.some((name) => apiVersion === `${stored.group}/${name}`),
  );
  if (kept.length === all.length) return undefined;
  const moved = all
    .filter((one) => !kept.includes(one))
    .map((one) => ({ ...one, apiVersion: stored.apiVersion }));
  const idOf = ({ manager, operation, subresource, apiVersion }: Owners[number]): string =>
    JSON.stringify([manager, operation, subresource, apiVersion]);
  return [...new Map([...moved, ...kept].map((one) => [idOf(one), one])).values()];
}

/** The server refuses to apply to an object whose `managedFields` name a version that its CRD has dropped. */
export async function migrateOwners(
  client: Client,
  crd: CustomResourceDefinition,
  signal?: AbortSignal,
): Promise<void> {
  const kind = storedKindOf(crd);
  const served = crd.spec.versions.filter((version) => version.served).map(({ name }) => name);
  async function rewrite(name: ObjectName, attempt = 1): Promise<void> {
    const live = await client.get(kind, name, { keepManagedFields: true });
    const managedFields = live && ownersAt(live, kind, served);
    if (!managedFields) return;
    const metadata = { managedFields, resourceVersion: live.metadata.resourceVersion };
    await client.patch(kind, name, { metadata }).catch((error: unknown) => {
      if (error instanceof ConflictError && attempt < MAX_ATTEMPTS) return rewrite(name, attempt + 1);
      throw error;
    });
  }
  const project = (object: KubeObject): ObjectName | undefined =>
    ownersAt(object, kind, served) && nameOf(object);
  await forEach(kind, await client.list(kind, { keepManagedFields: true, project }), rewrite, signal);
}
