import type { Observable } from 'rxjs';
import { keyOf, type KubeObject, nameOf, type ObjectRef } from '../object/object';
import { fromEvent, mergeMap, takeUntil, takeWhile } from '../libraries/rx';
import { parseLabelSelector } from '../selector/labels';
import {
  type CacheListOptions,
  NotCachedError,
  type ObjectChange,
  type ObservableCache,
} from '../cache/cache';
import type { Hold } from '../election/election';
import type { AbortScope } from '../time/scope';
import type { DeclaredViews } from './declared-views';
import { guarded } from './guarded';
import type { ReadSet } from './read-set';
import type { Index } from '../cache/index-definition';
import type { Informer } from '../cache/informer';
import { byKey, everything, type Topic } from '../cache/subscriptions';
import { type Source, type View, viewOf } from '../cache/view';

/** Reads the cache for one reconcile, adding each read to its read set, or for one task. */
export class CacheReader implements ObservableCache {
  constructor(
    private readonly views: DeclaredViews,
    private readonly scope: AbortScope,
    /** Gets what a subscriber to changes throws. */
    private readonly fail: (error: unknown) => void,
    private readonly reconcile?: {
      readonly object: KubeObject;
      readonly hold: Hold;
      readonly readSet: ReadSet;
    },
  ) {}

  get<T extends KubeObject>(source: Source<T>, ref: ObjectRef): T | undefined {
    const view = viewOf(source);
    const { name, namespace } = nameOf(ref);
    const isNamespaced = this.isNamespaced(view);
    if (isNamespaced && !namespace)
      throw new TypeError(`cannot get ${view.kind.kind} ${name} without a namespace`);
    // Such a name exists nowhere, and as a key it could reach into another namespace.
    if (name.includes('/')) return undefined;

    const informer = this.informerWithin(view, isNamespaced ? namespace : name);
    const key = isNamespaced ? keyOf({ name, namespace }) : name;
    this.reconcile?.readSet.add(informer, { indexer: byKey, value: key });
    assertCached(informer, namespace);
    const object = informer.store.get(key);
    return object && view.holds(object) ? object : undefined;
  }

  list<T extends KubeObject>(source: Source<T>, { namespace, labels }: CacheListOptions = {}): T[] {
    const view = viewOf(source);
    const within = this.namespaceIn(view, namespace);
    const informer = this.informerWithin(view, within);
    const topic = informer.labelTopics.topicFor(within, parseLabelSelector(labels));
    if (within) assertCached(informer, within);
    return this.read(view, informer, topic, within);
  }

  lookup<T extends KubeObject>(index: Index<T>, key: string, { namespace }: CacheListOptions = {}): T[] {
    return this.readIndex(index, key, namespace, false);
  }

  has<T extends KubeObject>(index: Index<T>, key: string, { namespace }: CacheListOptions = {}): boolean {
    return this.readIndex(index, key, namespace, true).length > 0;
  }

  private readIndex<T extends KubeObject>(
    { view, indexer }: Index<T>,
    key: string,
    namespace: string | undefined,
    ignoresEdits: boolean,
  ): T[] {
    const within = this.namespaceIn(view, namespace);
    const informer = this.informerWithin(view, within);
    if (within) assertCached(informer, within);
    const accepts = within ? ({ metadata }: KubeObject): boolean => metadata.namespace === within : undefined;
    return this.read(view, informer, { indexer, value: key, accepts, ignoresEdits }, within);
  }

  serves(source: Source): boolean {
    return this.views.informerFor(viewOf(source)).isKnownToBeServed;
  }

  sees(source: Source, namespace?: string): boolean {
    return this.views.informerFor(viewOf(source)).sees(namespace);
  }

  changes<T extends KubeObject>(source: Source<T>): Observable<ObjectChange<T>> {
    const view = viewOf(source);
    const { signal } = this.scope;
    const typed = (object: KubeObject | undefined): T | undefined =>
      object && view.holds(object) ? object : undefined;
    const changes = this.informerWithin(view, undefined).changes.pipe(
      takeUntil(fromEvent(signal, 'abort')),
      takeWhile(() => !signal.aborted),
      mergeMap(({ before, after }) => describeChange(typed(before), typed(after))),
    );
    return guarded(changes, this.fail);
  }

  /**
   * Whether it is sure to find there what goes by this namespace, or by this name outside namespaces. Not all that
   * the replica holds counts, or a reconciler's mistake would show only where two namespaces happen to part.
   */
  reaches(informer: Informer, within: string | undefined): boolean {
    if (this.views.needsEveryKeyOf(informer)) return true;
    if (!this.reconcile) return false;
    const { hold, object } = this.reconcile;
    // The cache has dropped the objects of a hold that has ended, and they must not be taken for deleted.
    hold.signal.throwIfAborted();
    return within === (object.metadata.namespace ?? object.metadata.name);
  }

  private isNamespaced(view: View): boolean {
    return this.views.informerFor(view).kind.scope === 'Namespaced';
  }

  private namespaceIn(view: View, namespace: string | undefined): string | undefined {
    return namespace && this.isNamespaced(view) ? namespace : undefined;
  }

  private informerWithin(view: View, within: string | undefined): Informer {
    const informer = this.views.informerFor(view);
    if (this.reaches(informer, within)) return informer;
    throw new NotCachedError(
      `cannot read ${view.toString()} ${within ? `in ${within}` : 'across shards'}: the view is \`shardLocal\`, so ` +
        "only a reconcile can read it, by naming its own object's namespace. Use the client, or a view that is not",
    );
  }

  private read<T extends KubeObject>(view: View<T>, informer: Informer, topic: Topic, within?: string): T[] {
    const { store } = informer;
    const { indexer, value, accepts } = topic;
    this.reconcile?.readSet.add(informer, topic, within);
    const bucket = indexer === everything ? store.objectsAt(store.keys()) : store.lookup(indexer, value);
    return bucket.filter((object): object is T => view.holds(object) && (accepts?.(object) ?? true));
  }
}

function assertCached(informer: Informer, namespace: string | undefined): void {
  const phase = informer.statusIn(namespace)?.phase;
  if (phase === 'synced' || phase === 'absent') return;
  const cause = phase
    ? 'has not synced yet'
    : 'is not watched; read it with the client, or add it to the view';
  throw new NotCachedError(`cannot read ${informer.view.toString()}: namespace ${namespace ?? ''} ${cause}`);
}

function describeChange<T extends KubeObject>(
  previous: T | undefined,
  object: T | undefined,
): ObjectChange<T>[] {
  if (previous && object?.metadata.uid === previous.metadata.uid)
    return [{ type: 'modified', object, previous }];
  return [
    ...(previous ? [{ type: 'deleted', object: previous } as const] : []),
    ...(object ? [{ type: 'added', object } as const] : []),
  ];
}
