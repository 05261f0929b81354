import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { isRecord, valueAt } from './json';
import type { Wire } from './wire';

/** The metadata of an object that is about to be written. */
export type ManifestMeta = Wire<models.V1ObjectMeta>;

/** The metadata of an object that the API server has stored. */
export interface ObjectMeta extends ManifestMeta {
  readonly name: string;
  readonly uid: string;
  readonly resourceVersion: string;
  readonly creationTimestamp: string;
}

/** Any object read from the API server: plain, read-only JSON. */
export interface KubeObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: ObjectMeta;
}

/** A `T` that is about to be written, so it lacks the metadata that the server assigns. */
export type Manifest<T extends KubeObject = KubeObject> = Omit<T, 'metadata'> & {
  readonly metadata: ManifestMeta;
};

/** What the server makes of the manifest `M`. */
export type Stored<M extends Manifest> = Omit<M, 'metadata'> & KubeObject;

/** An object's name, with its namespace unless its kind is cluster-scoped. */
export interface ObjectName {
  readonly name: string;
  readonly namespace?: string;
}

/** Names an object, directly or by holding it. */
export type ObjectRef = ObjectName | { readonly metadata: ManifestMeta };

export function nameOf(ref: ObjectRef): ObjectName {
  const { name, namespace } = 'metadata' in ref ? ref.metadata : ref;
  if (!name) throw new TypeError('The object has no name');
  return namespace ? { name, namespace } : { name };
}

/** `namespace/name`, or the name alone for a cluster-scoped object. */
export function keyOf(ref: ObjectRef): string {
  const { name = '', namespace } = 'metadata' in ref ? ref.metadata : ref;
  return namespace ? `${namespace}/${name}` : name;
}

export function nameFromKey(key: string): ObjectName {
  const slash = key.indexOf('/');
  return slash < 0 ? { name: key } : { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** Whether a value has the outline of a Kubernetes object. It checks no schema. */
export function isManifest(value: unknown): value is Manifest {
  return (
    isRecord(value) &&
    typeof value.apiVersion === 'string' &&
    typeof value.kind === 'string' &&
    isRecord(value.metadata)
  );
}

export function isKubeObject(value: unknown): value is KubeObject {
  return isManifest(value) && typeof value.metadata.name === 'string';
}

export function withoutManagedFields<T extends KubeObject>(object: T): T {
  if (object.metadata.managedFields === undefined) return object;
  // Not by rest and spread: on Node 20 they give each object a hidden class of its own.
  const metadata: Record<string, unknown> = {};
  for (const field of Object.keys(object.metadata))
    if (field !== 'managedFields' && field !== '__proto__') metadata[field] = valueAt(object.metadata, field);
  // `Object.assign` would make a custom resource's field of this name the copy's prototype.
  if (Object.hasOwn(object, '__proto__')) return { ...object, metadata };
  return Object.assign({}, object, { metadata });
}

/** True when a write's response describes an object that the same write has removed. */
export function isFullyDeleted({ metadata }: KubeObject): boolean {
  return (
    metadata.deletionTimestamp !== undefined &&
    metadata.deletionGracePeriodSeconds === 0 &&
    !metadata.finalizers?.length
  );
}
