import type { Cache, ObservableCache } from '../cache/cache';
import type { Source } from '../cache/view';
import type { Client } from '../client/client';
import type { EventRecorder } from '../events/event-sink';
import type { Logger } from '../log/logger';
import type { Metrics } from '../metrics/metrics';
import type { KubeObject } from '../object/object';
import type { StatusUpdate } from './status-update';
import type { Clock } from '../time/clock';
import type { Duration } from '../value/duration';

/** The type of an object's `status`, or `never` if it has none. */
export type StatusOf<T> = 'status' extends keyof T ? NonNullable<T['status']> : never;

/** Narrows or widens what `prune` deletes. */
export interface PruneOptions {
  /** Some of the entries of `owns`. Default: all. */
  readonly only?: readonly Source[];
  /** Also the children that anyone else made for this owner, such as an earlier operator or another controller. */
  readonly takeOver?: boolean;
}

/** What `reconcile` may return: a status to save, what to delete, and when to look again. */
export interface ReconcileResult<T = KubeObject> {
  /**
   * All that this controller has to say. What it wrote earlier and now omits is removed; what others wrote, or
   * `saveStatus` just did, stays. Only what differs is written. Omit it to leave the status alone.
   */
  readonly status?: StatusUpdate<StatusOf<T>>;
  /** Reconciles again after this long, unless a change does so sooner. Only time needs it: reads subscribe. */
  readonly requeueAfter?: Duration;
  /** Deletes this object's children that this controller applied before, and not in this reconcile. */
  readonly prune?: boolean | PruneOptions;
}

/** What a finalizer's `cleanup` may return. */
export interface CleanupResult<T = KubeObject> extends Omit<ReconcileResult<T>, 'prune'> {
  /** Keeps the finalizer. Cleanup runs again when something that it read changes, or after `requeueAfter`. */
  readonly pending?: boolean;
}

interface CommonContext {
  readonly client: Client;
  readonly events: EventRecorder;
  readonly log: Logger;
  readonly clock: Clock;
  readonly metrics: Metrics;
  /** Aborts on stop, on losing the lease and at a reconcile's deadline. The client follows it by itself. */
  readonly signal: AbortSignal;
  /** Those that the manager serves now, for a live list. Undefined means all. */
  readonly watchedNamespaces: () => readonly string[] | undefined;
}

/** The tools of one reconcile. */
export interface ReconcileContext<T = KubeObject> extends CommonContext {
  readonly cache: Cache;
  /** Writes these fields now, for progress that must survive a crash in the rest of the reconcile. */
  readonly saveStatus: (status: StatusUpdate<StatusOf<T>>) => Promise<void>;
  /** Adds `onDemand` finalizers of the controller, in one write. Call it before making what they clean up. */
  readonly addFinalizer: (...names: string[]) => Promise<void>;
  /** Awaits slow work outside the cluster while the worker serves other objects. */
  readonly offload: <Value>(work: Promise<Value>) => Promise<Value>;
}

/** The tools of a background task. */
export interface TaskContext extends CommonContext {
  readonly cache: ObservableCache;
}
