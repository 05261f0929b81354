import { Pod } from '../kind/built-in';
import { type Kind, splitApiVersion } from '../kind/kind';
import { isList, type JsonRecord } from '../object/json';
import {
  isManifest,
  type KubeObject,
  type Manifest,
  nameOf,
  type ObjectRef,
  type Stored,
} from '../object/object';
import { formatFieldSelector, parseFieldSelector } from '../selector/fields';
import { formatLabelSelector, parseLabelSelector } from '../selector/labels';
import { apply } from './apply';
import type {
  ApplyOptions,
  Client,
  DeleteOptions,
  EvictOptions,
  ExecOptions,
  ExecResult,
  GetOptions,
  ListOptions,
  LogLinesOptions,
  LogsOptions,
  Modification,
  Patch,
  PatchOptions,
  RequestOptions,
  Scale,
  ScalePatchOptions,
  WriteOptions,
} from './client';
import type { Connection } from './connection';
import { ConflictError, NotFoundError } from '../errors';
import { modify } from './modify';
import { Requests } from './requests';
import { exec } from './exec';
import { logLines, logs } from './logs';
import { getScale, scale } from './scale';
import type { WriteCache } from './write-cache';
import type { WritePolicy } from './write-policy';

const PATCH_CONTENT_TYPES = {
  json: 'application/json-patch+json',
  merge: 'application/merge-patch+json',
  strategic: 'application/strategic-merge-patch+json',
};

function asKind<T extends KubeObject>(kind: Kind<T>, object: KubeObject): T {
  const actual = object.kind;
  if (kind.is(object)) return object;
  throw new TypeError(`expected a ${kind.kind}, but the server answered with a ${actual}`);
}

function asStored<M extends Manifest>(manifest: M, object: KubeObject): Stored<M> {
  const isSameKind = (candidate: KubeObject): candidate is Stored<M> => candidate.kind === manifest.kind;
  const actual = object.kind;
  if (isSameKind(object)) return object;
  throw new TypeError(`expected a ${manifest.kind}, but the server answered with a ${actual}`);
}

/** An object of another kind, such as the parent, gives only its name. */
function uidOf({ group, kind }: Kind, ref: ObjectRef): string | undefined {
  const isOfKind = isManifest(ref) && ref.kind === kind && splitApiVersion(ref.apiVersion).group === group;
  return isOfKind ? ref.metadata.uid : undefined;
}

/** A review is answered but never stored, so the server gives it no identity. */
function withIdentity(response: unknown): unknown {
  if (!isManifest(response) || response.metadata.name !== undefined) return response;
  return {
    ...response,
    metadata: { ...response.metadata, name: '', uid: '', resourceVersion: '', creationTimestamp: '' },
  };
}

export class KubeClient implements Client {
  private readonly requests: Requests;

  constructor(
    private readonly connection: Connection,
    fieldManager: string,
    private readonly policy?: WritePolicy,
    cache?: WriteCache,
  ) {
    this.requests = new Requests(connection, fieldManager, policy, cache);
  }

  async get<T extends KubeObject>(
    kind: Kind<T>,
    ref: ObjectRef,
    options: GetOptions = {},
  ): Promise<T | undefined> {
    const object = await this.requests.get({ kind, verb: 'get', ...nameOf(ref) }, options);
    return object && asKind(kind, object);
  }

  list<T extends KubeObject, P>(
    kind: Kind<T>,
    options: ListOptions & { readonly project: (object: T) => P | undefined },
  ): Promise<P[]>;
  list<T extends KubeObject>(kind: Kind<T>, options?: ListOptions): Promise<T[]>;
  async list<T extends KubeObject>(
    kind: Kind<T>,
    options: ListOptions & { readonly project?: (object: T) => unknown } = {},
  ): Promise<unknown[]> {
    const { namespace, labels, fields, project = (object: T): T => object } = options;
    const terms = parseFieldSelector(fields);
    // As in RBAC, a list of one name needs only the right to that name.
    const name = terms.find(({ path, equal }) => equal && path === 'metadata.name')?.value;
    const query = {
      labelSelector: formatLabelSelector(parseLabelSelector(labels)),
      fieldSelector: formatFieldSelector(terms),
    };
    const keep = (object: KubeObject): unknown => project(asKind(kind, object));
    return [...(await this.requests.list({ kind, verb: 'list', namespace, name }, query, options, keep))];
  }

  async create<M extends Manifest>(manifest: M, options: WriteOptions = {}): Promise<Stored<M>> {
    this.policy?.children?.want(manifest);
    const kind = await this.requests.resolve(manifest, options);
    const { name, namespace } = manifest.metadata;
    const body = this.policy?.children?.adopt(kind, manifest) ?? manifest;
    const response = await this.requests.write({ kind, verb: 'create', name, namespace, body }, options);
    return asStored(manifest, this.requests.decode(kind, withIdentity(response)));
  }

  update<M extends Manifest>(object: M, options: WriteOptions = {}): Promise<Stored<M>> {
    return this.replace(object, undefined, options);
  }

  updateStatus<M extends Manifest>(object: M, options: WriteOptions = {}): Promise<Stored<M>> {
    return this.replace(object, 'status', options);
  }

  patch(kind: Kind, ref: ObjectRef, body: Patch, options: ScalePatchOptions): Promise<Scale>;
  patch<T extends KubeObject>(kind: Kind<T>, ref: ObjectRef, body: Patch, options?: PatchOptions): Promise<T>;
  async patch(kind: Kind, ref: ObjectRef, body: Patch, options: PatchOptions = {}): Promise<KubeObject> {
    const { type = isList(body) ? 'json' : 'merge', subresource } = options;
    const contentType = PATCH_CONTENT_TYPES[type];
    const response = await this.requests.write(
      { kind, verb: 'patch', ...nameOf(ref), subresource, body, contentType },
      options,
    );
    const object = this.requests.decode(kind, response);
    return subresource === 'scale' ? object : asKind(kind, object);
  }

  async apply<M extends Manifest>(manifest: M, options: ApplyOptions = {}): Promise<Stored<M>> {
    return asStored(manifest, await apply(this.requests, manifest, options));
  }

  async modify<T extends KubeObject>(
    kind: Kind<T>,
    ref: ObjectRef,
    change: Modification<T>,
    options: WriteOptions = {},
  ): Promise<T | undefined> {
    this.policy?.children?.want({ apiVersion: kind.apiVersion, kind: kind.kind, metadata: nameOf(ref) });
    const served = await this.requests.served(kind, options);
    return modify({
      client: this,
      requests: this.requests,
      kind: served,
      name: nameOf(ref),
      change,
      options,
    });
  }

  async delete(kind: Kind, ref: ObjectRef, options: DeleteOptions = {}): Promise<boolean> {
    const { uid = uidOf(kind, ref), resourceVersion } = options;
    const body = {
      preconditions: { uid, resourceVersion },
      propagationPolicy: options.propagation ?? 'Background',
      gracePeriodSeconds: options.gracePeriodSeconds,
      dryRun: options.dryRun ? ['All'] : undefined,
    };
    try {
      await this.requests.write({ kind, verb: 'delete', ...nameOf(ref), body }, options);
      return true;
    } catch (error) {
      // With no version to lock, only another object under that name conflicts.
      const isReplaced = error instanceof ConflictError && uid !== undefined && resourceVersion === undefined;
      if (error instanceof NotFoundError || isReplaced) return false;
      throw error;
    }
  }

  getScale(kind: Kind, ref: ObjectRef, options: RequestOptions = {}): Promise<Scale | undefined> {
    return getScale(this.requests, kind, ref, options);
  }

  scale(kind: Kind, ref: ObjectRef, replicas: number, options: WriteOptions = {}): Promise<Scale> {
    return scale(this.requests, kind, ref, replicas, options);
  }

  async evict(pod: ObjectRef, options: EvictOptions = {}): Promise<boolean> {
    const { uid = uidOf(Pod, pod), gracePeriodSeconds } = options;
    const deleteOptions = { preconditions: { uid }, gracePeriodSeconds };
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: nameOf(pod), deleteOptions };
    try {
      await this.createSubresource(Pod, pod, 'eviction', eviction, options);
      return true;
    } catch (error) {
      // A conflict does not show that the pod is gone: it may be about the budget.
      if (error instanceof NotFoundError) return false;
      throw error;
    }
  }

  logs(pod: ObjectRef, options: LogsOptions = {}): Promise<string> {
    return logs(this.requests, pod, options);
  }

  logLines(pod: ObjectRef, options: LogLinesOptions = {}): AsyncIterable<string> {
    return logLines(this.requests, pod, options);
  }

  exec(pod: ObjectRef, command: readonly string[], options: ExecOptions = {}): Promise<ExecResult> {
    return exec(this.requests, pod, command, options);
  }

  async createSubresource(
    kind: Kind,
    ref: ObjectRef,
    subresource: string,
    body: JsonRecord,
    options: WriteOptions = {},
  ): Promise<unknown> {
    return this.requests.write({ kind, verb: 'create', ...nameOf(ref), subresource, body }, options);
  }

  discover(apiVersion: string, { signal = this.policy?.signal }: RequestOptions = {}): Promise<Kind[]> {
    return this.connection.discovery.kindsIn(apiVersion, signal);
  }

  private async replace<M extends Manifest>(
    object: M,
    subresource: string | undefined,
    options: WriteOptions,
  ): Promise<Stored<M>> {
    if (!subresource) this.policy?.children?.want(object);
    const kind = await this.requests.resolve(object, options);
    const body = this.policy?.children?.label(kind, object) ?? object;
    const response = await this.requests.write(
      { kind, verb: 'update', ...nameOf(body), subresource, body },
      options,
    );
    return asStored(body, this.requests.decode(kind, response));
  }
}
