import type { Kind } from '../kind/kind';
import type { JsonRecord } from '../object/json';
import type { KubeObject, Manifest, ObjectRef, Stored } from '../object/object';
import type { FieldSelector } from '../selector/fields';
import type { LabelSelector } from '../selector/labels';
import type { Duration } from '../value/duration';

/** What every request of the client takes. */
export interface RequestOptions {
  /** In a reconcile, the reconcile's own signal applies as well. */
  readonly signal?: AbortSignal;
}

/** Options of a live read. */
export interface GetOptions extends RequestOptions {
  /** Default: false. */
  readonly keepManagedFields?: boolean;
}

/** Narrows a live list, on the server. */
export interface ListOptions extends GetOptions {
  /** Default: all namespaces. */
  readonly namespace?: string;
  readonly labels?: LabelSelector;
  readonly fields?: FieldSelector;
  /** @internal */
  readonly metadataOnly?: boolean;
}

/** What every write of an object takes. */
export interface WriteOptions extends RequestOptions {
  /** Validates and admits, but stores nothing. */
  readonly dryRun?: boolean;
  /** Default: the controller's name. */
  readonly fieldManager?: string;
  /** `Strict` refuses unknown fields. By default they are dropped, with a warning in the log. */
  readonly fieldValidation?: 'Strict' | 'Warn' | 'Ignore';
}

/** The type of a patch, and the subresource that it goes to. */
export interface PatchOptions extends WriteOptions {
  /** Default: `json` for an array of operations, else `merge`. Custom resources refuse `strategic`. */
  readonly type?: 'merge' | 'strategic' | 'json';
  readonly subresource?: string;
}

/** How `apply` treats fields that others own, and what it compares with. */
export interface ApplyOptions extends WriteOptions {
  /** Takes fields from other managers instead of failing with a conflict. Default: true. */
  readonly force?: boolean;
  readonly subresource?: 'status';
  /**
   * Adopts an object that someone else made, which a child's apply otherwise refuses. It first takes over the
   * fields of these managers (`true` for all that did not use apply), so that those which the manifest omits go.
   */
  readonly takeOver?: true | readonly string[];
  /** For a kind that is not cached: the object as just read, to compare with in place of the cache. */
  readonly current?: KubeObject;
}

/** Preconditions of a delete, and what becomes of dependents. */
export interface DeleteOptions extends RequestOptions {
  /** Deletes only this incarnation. Default: the uid of the object passed, if that is of this kind. */
  readonly uid?: string;
  /** Deletes only this version, and throws a ConflictError otherwise. */
  readonly resourceVersion?: string;
  /** Default: `Background`, also for Jobs, whose pods the server would leave behind. */
  readonly propagation?: 'Background' | 'Foreground' | 'Orphan';
  readonly gracePeriodSeconds?: number;
  readonly dryRun?: boolean;
}

/** One step of a JSON Patch (RFC 6902). */
export interface JsonPatchOperation {
  readonly op: 'add' | 'remove' | 'replace' | 'move' | 'copy' | 'test';
  readonly path: string;
  readonly from?: string;
  readonly value?: unknown;
}

/** A merge patch, a strategic merge patch, or the steps of a JSON Patch. */
export type Patch = JsonRecord | readonly JsonPatchOperation[];

/** The options of a patch that goes to the `scale` subresource. */
export interface ScalePatchOptions extends PatchOptions {
  readonly subresource: 'scale';
}

/** The number of replicas of a workload, in the one form that every kind with a `scale` subresource has. */
export interface Scale extends KubeObject {
  /** The server leaves zero out. */
  readonly spec?: { readonly replicas?: number };
  readonly status?: { readonly replicas: number; readonly selector?: string };
}

/** As for a delete, but the server decides what becomes of dependents. */
export type EvictOptions = Pick<DeleteOptions, 'signal' | 'uid' | 'gracePeriodSeconds' | 'dryRun'>;

/** Which part of a container's log to read. */
export interface LogsOptions extends RequestOptions {
  /** Needed if the pod has several. */
  readonly container?: string;
  /** The log of the container's last run, as after a crash. */
  readonly previous?: boolean;
  readonly tailLines?: number;
  readonly since?: Duration;
  /** Starts each line with its time. */
  readonly timestamps?: boolean;
  /** More than this throws a RangeError. For `logLines`, it limits one line. Default: 16 MiB. */
  readonly maxBytes?: number;
}

/** The same, for a log that is read line by line. */
export interface LogLinesOptions extends LogsOptions {
  /** Waits for new lines, until the container ends or the server closes the stream. */
  readonly follow?: boolean;
}

/** Where a command runs, and what it reads. */
export interface ExecOptions extends RequestOptions {
  /** Needed if the pod has several. */
  readonly container?: string;
  /** Unlike an argument, it stays out of the server's audit log. Needs Kubernetes 1.30. */
  readonly stdin?: string | Uint8Array;
  /** More stdout than this, or more stderr, throws a RangeError. Default: 16 MiB. */
  readonly maxBytes?: number;
}

/** How a command ended, and what it printed, read as UTF-8. */
export interface ExecResult {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** From the current object, if any, to the wanted one. `null` deletes it; `undefined` leaves it alone. */
export type Modification<T extends KubeObject> = (current: T | undefined) => Manifest<T> | null | undefined;

/** Talks to the API server. Reads here are live: they bypass the cache and subscribe to nothing. */
export interface Client {
  /** Undefined when the object does not exist. */
  get<T extends KubeObject>(kind: Kind<T>, ref: ObjectRef, options?: GetOptions): Promise<T | undefined>;

  /** Lists without holding the list: `project` sees each match as it arrives, and what it returns is kept. It must be pure. */
  list<T extends KubeObject, P>(
    kind: Kind<T>,
    options: ListOptions & { readonly project: (object: T) => P | undefined },
  ): Promise<P[]>;
  /** Every match, from one consistent snapshot. */
  list<T extends KubeObject>(kind: Kind<T>, options?: ListOptions): Promise<T[]>;

  create<M extends Manifest>(manifest: M, options?: WriteOptions): Promise<Stored<M>>;

  /** Replaces the object, all but its status. Its `resourceVersion` is the lock. */
  update<M extends Manifest>(object: M, options?: WriteOptions): Promise<Stored<M>>;

  /** Replaces the status alone. A reconciler returns the status of its own object instead. */
  updateStatus<M extends Manifest>(object: M, options?: WriteOptions): Promise<Stored<M>>;

  /** The `scale` subresource answers with a `Scale`, and not with the object. */
  patch(kind: Kind, ref: ObjectRef, patch: Patch, options: ScalePatchOptions): Promise<Scale>;
  patch<T extends KubeObject>(
    kind: Kind<T>,
    ref: ObjectRef,
    patch: Patch,
    options?: PatchOptions,
  ): Promise<T>;

  /**
   * Server-side apply: makes the object hold these fields, and drops those that were applied before
   * and are now omitted. In a controller, it sends nothing when the server's record proves that idle.
   */
  apply<M extends Manifest>(manifest: M, options?: ApplyOptions): Promise<Stored<M>>;

  /**
   * Changes an object that others change too. It creates, patches or deletes under a version lock,
   * and calls `change` again after a conflict. It sends nothing when nothing differs. A manifest
   * built afresh, without the object's uid, keeps the labels, annotations, finalizers and owners that others set.
   */
  modify<T extends KubeObject>(
    kind: Kind<T>,
    ref: ObjectRef,
    change: Modification<T>,
    options?: WriteOptions,
  ): Promise<T | undefined>;

  /** False when the object was already gone or replaced. With finalizers, it may outlive the call. */
  delete(kind: Kind, ref: ObjectRef, options?: DeleteOptions): Promise<boolean>;

  /** The replicas of any kind that has the `scale` subresource. Undefined when the object does not exist. */
  getScale(kind: Kind, ref: ObjectRef, options?: RequestOptions): Promise<Scale | undefined>;

  /** Sets them. It reads them first, and writes nothing if they agree. */
  scale(kind: Kind, ref: ObjectRef, replicas: number, options?: WriteOptions): Promise<Scale>;

  /**
   * Deletes a pod if its disruption budget allows, and throws an EvictionRefusedError if not. False when the pod
   * was already gone. If another has its name now, it throws a ConflictError.
   */
  evict(pod: ObjectRef, options?: EvictOptions): Promise<boolean>;

  /** What a container has logged so far. */
  logs(pod: ObjectRef, options?: LogsOptions): Promise<string>;

  /** The same without holding it, as lines without their newline. Leaving the loop closes the stream. */
  logLines(pod: ObjectRef, options?: LogLinesOptions): AsyncIterable<string>;

  /**
   * Runs a program in a container, with no shell, and waits for its end. Any exit code is a result. It counts as a
   * write, and is never sent twice. An abort ends the wait, but Kubernetes does not kill the program.
   */
  exec(pod: ObjectRef, command: readonly string[], options?: ExecOptions): Promise<ExecResult>;

  /** Posts to another subresource, such as `token`, and returns the server's answer. */
  createSubresource(
    kind: Kind,
    ref: ObjectRef,
    subresource: string,
    body: JsonRecord,
    options?: WriteOptions,
  ): Promise<unknown>;

  /** The kinds served at an `apiVersion`; none if it is not served. A failure to find out throws. */
  discover(apiVersion: string, options?: RequestOptions): Promise<Kind[]>;
}
