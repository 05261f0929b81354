import {
  type ApplyOptions,
  type Client,
  type DeleteOptions,
  isManifest,
  type JsonPatchOperation,
  type JsonRecord,
  keyOf,
  type Kind,
  type KubeObject,
  type Manifest,
  type Modification,
  type ObjectName,
  type ObjectRef,
  type PatchOptions,
  type Stored,
  type WriteOptions,
} from '@evenkeel/runtime';
import {
  deepFreeze,
  KubeClient,
  nameOf,
  tryParseJson,
  withoutManagedFields,
} from '@evenkeel/runtime/internal';
import type { User } from './admission/reviews';
import { withoutAdmission } from './admission/steps';
import type { ApiServer } from './server/api-server';
import { patchObject } from './server/patches';
import type { ResourceRequest } from './api/request';
import { selectionOf, type Selectors } from './server/selection';
import { addKind, type KindSource, removeKind } from './setup/kinds';
import { ensureNamespace, seed, type SeedOptions, servedResource, TEST_MANAGER } from './setup/seed';
import { type WorkloadFailure, workloadStatus } from './setup/workload-status';

function located(kind: Kind, ref: ObjectRef): ObjectName {
  const { name, namespace = 'default' } = nameOf(ref);
  return kind.scope === 'Cluster' ? { name } : { name, namespace };
}

/** What would arrive over the wire, and a copy that the store may freeze. */
function asSent(manifest: Manifest): Manifest {
  const copy = tryParseJson(JSON.stringify(manifest));
  if (!isManifest(copy)) throw new TypeError('A manifest needs apiVersion, kind and metadata');
  return copy;
}

function shown(object: KubeObject): KubeObject {
  return deepFreeze(withoutManagedFields(object));
}

/** A test's own access to the objects. As with kubectl, no namespace means `default`. Faults never hit it. */
export class ClusterObjects {
  /** A plain client, as `createClient` gives for a real cluster. It neither defaults nor makes namespaces. */
  readonly client: Client;

  /** @internal */
  constructor(private readonly server: ApiServer) {
    this.client = new KubeClient(server.connect(), TEST_MANAGER);
    ensureNamespace(server, 'default');
  }

  /** A plain client whose requests webhooks see as this user's. */
  as(user: User): Client {
    return new KubeClient(this.server.connect(user), TEST_MANAGER);
  }

  /** The object as the server holds it now, without `managedFields`. */
  get<T extends KubeObject>(kind: Kind<T>, ref: ObjectRef): T | undefined {
    const stored = this.server.store.get(this.server.catalog.byType(kind)?.kind ?? kind, located(kind, ref));
    const object = stored && shown(stored);
    return object && kind.is(object) ? object : undefined;
  }

  /** By default from all namespaces, ordered by namespace and name. */
  list<T extends KubeObject>(kind: Kind<T>, selectors: Selectors = {}): T[] {
    const resource = this.server.catalog.byType(kind);
    const objects = resource
      ? this.server.store.list(resource.kind).filter(selectionOf(resource, selectors))
      : [];
    return objects.map(shown).filter((object) => kind.is(object));
  }

  /** Makes the namespace too, if it is missing. */
  async create<M extends Manifest>(manifest: M, options?: WriteOptions): Promise<Stored<M>> {
    return this.client.create(this.housed(manifest), options);
  }

  /** Makes the namespace too, if it is missing. */
  async apply<M extends Manifest>(manifest: M, options?: ApplyOptions): Promise<Stored<M>> {
    return this.client.apply(this.housed(manifest), options);
  }

  async update<M extends Manifest>(object: M, options?: WriteOptions): Promise<Stored<M>> {
    return this.client.update(this.housed(object), options);
  }

  async updateStatus<M extends Manifest>(object: M, options?: WriteOptions): Promise<Stored<M>> {
    return this.client.updateStatus(this.housed(object), options);
  }

  async patch<T extends KubeObject>(
    kind: Kind<T>,
    ref: ObjectRef,
    patch: JsonRecord | readonly JsonPatchOperation[],
    options?: PatchOptions,
  ): Promise<T> {
    return this.client.patch(kind, located(kind, ref), patch, options);
  }

  async modify<T extends KubeObject>(
    kind: Kind<T>,
    ref: ObjectRef,
    change: Modification<T>,
    options?: WriteOptions,
  ): Promise<T | undefined> {
    return this.client.modify(kind, located(kind, ref), change, options);
  }

  async delete(kind: Kind, ref: ObjectRef, options?: DeleteOptions): Promise<boolean> {
    const uid = 'metadata' in ref ? ref.metadata.uid : undefined;
    return this.client.delete(kind, located(kind, ref), { uid, ...options });
  }

  /** Stores an object with its status, uid and age as given. It is not validated, and its owners need not exist. */
  seed<M extends Manifest>(manifest: M, options: SeedOptions = {}): Stored<M> {
    const isStored = (object: KubeObject): object is Stored<M> => object.kind === manifest.kind;
    const object = shown(seed(this.server, asSent(manifest), options));
    if (!isStored(object)) throw new TypeError(`The seeded object is not a ${manifest.kind}`);
    return object;
  }

  /** Merges fields into an object's status, as its own controller would. `null` removes one. */
  setStatus(kind: Kind, ref: ObjectRef, status: JsonRecord): void {
    const resource = servedResource(this.server, kind);
    const request: ResourceRequest = {
      resource,
      verb: 'patch',
      ...located(kind, ref),
      subresource: resource.kind.hasStatus ? 'status' : undefined,
      query: new URLSearchParams({ fieldManager: TEST_MANAGER }),
      headers: { 'content-type': 'application/merge-patch+json' },
      body: tryParseJson(JSON.stringify({ status })),
      warnings: [],
    };
    withoutAdmission(patchObject(request, this.server.writes));
  }

  /** Gives a Deployment, StatefulSet, DaemonSet or Pod the status of a healthy one, and a Job that of a completed one. */
  markReady(kind: Kind, ref: ObjectRef): void {
    this.mark(kind, ref, undefined);
  }

  /** A Deployment stops progressing, a StatefulSet or DaemonSet has no ready pod, a Pod's containers wait for this reason, a Job gives up. */
  markFailed(kind: Kind, ref: ObjectRef, failure: WorkloadFailure = {}): void {
    this.mark(kind, ref, failure);
  }

  /** Starts to serve a kind. Controllers that wait for it start at the next `settle`. */
  addKind(source: KindSource): void {
    addKind(this.server, source);
  }

  /** Stops serving a kind, and drops its objects whatever their finalizers. */
  removeKind(kind: Kind): void {
    removeKind(this.server, kind);
  }

  private mark(kind: Kind, ref: ObjectRef, failure: WorkloadFailure | undefined): void {
    const object = this.get(kind, ref);
    if (!object) throw new Error(`Cannot mark ${kind.kind} ${keyOf(located(kind, ref))}: it does not exist`);
    this.setStatus(kind, ref, workloadStatus(object, this.server.clock.now(), failure));
  }

  private housed<M extends Manifest>(manifest: M): M {
    if (servedResource(this.server, manifest).kind.scope === 'Cluster') return manifest;
    const { namespace = 'default' } = manifest.metadata;
    ensureNamespace(this.server, namespace);
    return { ...manifest, metadata: { ...manifest.metadata, namespace } };
  }
}
