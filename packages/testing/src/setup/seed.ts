import {
  type Duration,
  formatTime,
  type JsonRecord,
  keyOf,
  type KubeObject,
  type Manifest,
  Namespace,
  parseDuration,
} from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';
import { differences } from '../ownership/field-paths';
import { ownersAfterUpdate } from '../ownership/managed-fields';
import { decode } from '../schema/decode';
import { asObject } from '../server/body';
import type { ApiServer } from '../server/api-server';
import type { Resource } from '../api/resource';
import { withMetadata, withOwners } from '../server/edits';

/** Options of `cluster.seed`. */
export interface SeedOptions {
  /** How long ago it was created. Default: the manifest's `creationTimestamp`, or else now. */
  readonly age?: Duration;
}

/** The field manager of all that a test writes. */
export const TEST_MANAGER = 'test';

export function servedResource(
  { catalog }: ApiServer,
  type: Pick<Manifest, 'apiVersion' | 'kind'>,
): Resource {
  const resource = catalog.byType(type);
  if (resource) return resource;
  const [other] = catalog.otherVersionsOf(type);
  if (other && !other.builtIn)
    throw new TypeError(
      `The test cluster serves ${type.kind} in ${other.apiVersion}, not ${type.apiVersion}`,
    );
  throw new TypeError(
    `The test cluster does not serve ${type.kind} in ${type.apiVersion}: list it in \`kinds\`, or call addKind`,
  );
}

export function ensureNamespace(server: ApiServer, name: string | undefined): void {
  if (name && !server.store.get(Namespace, { name }))
    seed(server, Namespace.manifest({ metadata: { name } }), {});
}

function completed({ kind, schema, initialStatus }: Resource, manifest: JsonRecord): KubeObject {
  const { object, typeErrors, formatErrors } = decode(manifest, schema, { isGoStruct: kind.builtIn });
  const errors = [...typeErrors, ...formatErrors];
  if (errors.length > 0) throw new TypeError(`No cluster could hold this ${kind.kind}: ${errors.join(', ')}`);
  const status =
    kind.hasStatus && manifest.status === undefined ? initialStatus?.(asObject(object)) : undefined;
  return asObject(mergePatch(object, { status }));
}

/** Stores an object as if it had long been there: pruned and defaulted, but with its status, and unvalidated. */
export function seed(server: ApiServer, manifest: Manifest, { age }: SeedOptions): KubeObject {
  const { store, writes, clock, collector } = server;
  const resource = servedResource(server, manifest);
  const { kind, schema } = resource;
  const { metadata } = manifest;
  const namespace = kind.scope === 'Cluster' ? undefined : (metadata.namespace ?? 'default');
  const name =
    metadata.name ??
    (metadata.generateName && writes.identities.name(kind, namespace, metadata.generateName));
  if (!name) throw new TypeError(`A seeded ${kind.kind} needs metadata.name or metadata.generateName`);
  if (store.get(kind, { name, namespace }))
    throw new Error(`Cannot seed ${kind.kind} ${keyOf({ name, namespace })}: it exists already`);
  ensureNamespace(server, namespace);

  const time = formatTime(clock.now() - parseDuration(age ?? 0));
  const object = withMetadata(
    completed(resource, { ...manifest, metadata: { ...metadata, name, namespace } }),
    {
      uid: metadata.uid ?? writes.identities.uid(kind, keyOf({ name, namespace })),
      creationTimestamp: age === undefined ? (metadata.creationTimestamp ?? time) : time,
      generation: metadata.generation ?? (resource.generationOf && 1),
      deletionGracePeriodSeconds:
        metadata.deletionGracePeriodSeconds ?? (metadata.deletionTimestamp === undefined ? undefined : 0),
    },
  );
  for (const { uid } of metadata.ownerReferences ?? []) collector.presumedOwners.add(uid);
  const writer = { manager: TEST_MANAGER, operation: 'Update', apiVersion: kind.apiVersion, time };
  const owners = ownersAfterUpdate(
    [],
    differences({}, object, schema, kind.apiVersion),
    writer,
    kind.hasStatus,
  );
  const prepared = asObject(mergePatch(object, resource.prepare?.(object, undefined, store) ?? {}));
  return store.put(kind, metadata.managedFields ? prepared : withOwners(prepared, owners));
}
