import type { Observable } from 'rxjs';
import type { KubeObject, ObjectRef } from '../object/object';
import type { LabelSelector } from '../selector/labels';
import type { Index } from './index-definition';
import type { Source } from './view';

/** Narrows `cache.list`, and with it what the reconcile subscribes to. */
export interface CacheListOptions {
  /** Default: every namespace of the view. */
  readonly namespace?: string;
  readonly labels?: LabelSelector;
}

/** A deleted object is its last known state. One that is deleted and made again gives two changes. */
export type ObjectChange<T> =
  | { readonly type: 'added' | 'deleted'; readonly object: T }
  | { readonly type: 'modified'; readonly object: T; readonly previous: T };

/**
 * Reads what the controller declared, from memory and with its own writes included. In a reconcile
 * every read is a subscription: when the answer would change, that object is reconciled again.
 * Lists are sorted by namespace and name.
 */
export interface Cache {
  get<T extends KubeObject>(source: Source<T>, ref: ObjectRef): T | undefined;
  list<T extends KubeObject>(source: Source<T>, options?: CacheListOptions): T[];
  lookup<T extends KubeObject>(
    index: Index<T>,
    key: string,
    options?: Pick<CacheListOptions, 'namespace'>,
  ): T[];
  /** Whether `lookup` would find anything. An edit that leaves an object under the key wakes nobody. */
  has<T extends KubeObject>(
    index: Index<T>,
    key: string,
    options?: Pick<CacheListOptions, 'namespace'>,
  ): boolean;
  /** Whether the cluster serves the kind of an optional view. */
  serves(source: Source): boolean;
  /** Whether the view holds all that the server has in this namespace or, with none given, in the cluster. */
  sees(source: Source, namespace?: string): boolean;
}

/** The cache as a background task sees it. Reads subscribe to nothing; it can follow changes instead. */
export interface ObservableCache extends Cache {
  /** Changes from now on. It completes when the task's signal aborts. */
  changes<T extends KubeObject>(source: Source<T>): Observable<ObjectChange<T>>;
}

/** The namespace is outside the view or this replica's share, or has not synced, so "not found" would be a guess. */
export class NotCachedError extends Error {
  override readonly name = 'NotCachedError';
}
