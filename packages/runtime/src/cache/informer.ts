import type { Counter } from 'prom-client';
import type { Connection } from '../client/connection';
import { type Kind, resourceName } from '../kind/kind';
import { deepFreeze, jsonEqual } from '../object/json';
import { isKubeObject, keyOf, type KubeObject } from '../object/object';
import { hasReached } from '../object/resource-version';
import { Subject } from '../libraries/rx';
import { LabelTopics } from './label-topics';
import { type Change, Mirror, type Sighting } from './mirror';
import { OwnerRecords } from './owner-records';
import { Reflector } from './reflector';
import { shareWithPrevious } from './sharing';
import { Store } from './store';
import { Subscriptions } from './subscriptions';
import type { SyncStatus } from './sync-status';
import type { View } from './view';

/** The key of the partition that covers the whole cluster. */
export const ALL_NAMESPACES = '';

interface Partition {
  readonly mirror: Mirror;
  readonly reflector: Reflector;
  readonly stop: AbortController;
  readonly ended: Promise<void>;
}

/** The cache of one view: one store, fed by one watch for the cluster or one for each namespace. */
export class Informer {
  readonly store = new Store((object, error) => this.reportBadObject('index', keyOf(object), error));
  readonly subscriptions = new Subscriptions();
  readonly labelTopics = new LabelTopics();
  readonly changes = new Subject<Change>();
  readonly statusChanges = new Subject<void>();
  /** Narrowed, before it watches, when only some keys are wanted. */
  keeps: (key: string) => boolean = () => true;
  /** Told, before it watches, whose fields are of interest. */
  readonly ownerRecords: OwnerRecords;
  private readonly partitions = new Map<string, Partition>();
  private readonly badObjects: Counter;
  /** A projection works on a copy, so its result has yet to share anything with its neighbour. */
  private lastProjected: KubeObject | undefined;

  constructor(
    readonly view: View,
    private readonly connection: Connection,
  ) {
    this.ownerRecords = new OwnerRecords(view.kind);
    this.badObjects = connection.env.metrics.counter({
      name: 'evenkeel_cache_bad_objects_total',
      help: 'Objects that could not be decoded, projected or indexed.',
      labelNames: ['resource', 'step'],
    });
  }

  /** The view's kind, as the server serves it. */
  get kind(): Kind {
    return this.connection.discovery.known(this.view.kind);
  }

  /** Starts and ends watches as needed. Those of the other namespaces go on undisturbed. */
  watch(namespaces: readonly string[]): void {
    const dropped = [...this.partitions].filter(([namespace]) => !namespaces.includes(namespace));
    for (const [namespace] of dropped) this.partitions.delete(namespace);
    for (const namespace of namespaces) {
      if (!this.partitions.has(namespace)) this.partitions.set(namespace, this.startPartition(namespace));
    }
    // First, so that no reconciler takes the removals below for deletions and acts on them.
    this.statusChanges.next();
    for (const [, { stop, mirror }] of dropped) {
      stop.abort();
      mirror.clear();
    }
  }

  async stop(): Promise<void> {
    const partitions = [...this.partitions.values()];
    for (const { stop } of partitions) stop.abort();
    await Promise.all(partitions.map(({ ended }) => ended));
    this.changes.complete();
    this.statusChanges.complete();
  }

  statuses(): [namespace: string, status: SyncStatus][] {
    return [...this.partitions].map(([namespace, { reflector }]) => [namespace, reflector.status]);
  }

  /** Undefined when the namespace is not watched. */
  statusIn(namespace: string | undefined): SyncStatus | undefined {
    return this.partitionFor(namespace)?.reflector.status;
  }

  get isKnownToBeServed(): boolean {
    return this.statuses().some(([, { phase, failure }]) => phase === 'synced' || failure?.forbidden);
  }

  sees(namespace: string | undefined): boolean {
    const status = this.statusIn(namespace);
    if (status?.phase === 'synced') return !status.failure?.forbidden;
    return this.statuses().some(([, { phase }]) => phase === 'absent');
  }

  forbiddenNamespaces(): string[] {
    return this.statuses().flatMap(([namespace, { failure }]) => (failure?.forbidden ? [namespace] : []));
  }

  retryNow(): void {
    for (const { reflector } of this.partitions.values()) reflector.retryNow();
  }

  /** Resolves once it holds all that the server had at the call. A part that cannot be listed is then not `synced`. */
  async relist(): Promise<void> {
    await Promise.all([...this.partitions.values()].map(({ reflector }) => reflector.relist()));
  }

  /** Call it when `keeps` has come to accept less. For more, call `relist`. */
  evict(): void {
    for (const { mirror } of this.partitions.values()) mirror.evict();
  }

  /** Whether it is sure to hold this version of an object, and has neither that nor a later one. */
  awaits(object: KubeObject): boolean {
    const { namespace, resourceVersion } = object.metadata;
    const key = keyOf(object);
    const cached = this.store.get(key);
    if (cached) return !hasReached(cached.metadata.resourceVersion, resourceVersion);
    const isWatched = this.statusIn(namespace)?.phase === 'synced' && this.keeps(key);
    return isWatched && this.view.selects(object) && !this.view.mayLetGo;
  }

  /** Takes in the response to an own write, and returns it as this view sees it. */
  wrote(stored: KubeObject): KubeObject | undefined {
    const mirror = this.partitionFor(stored.metadata.namespace)?.mirror;
    if (!mirror) return undefined;
    // Whoever has taken all of our fields must still be named.
    this.ownerRecords.keepAll();
    const sighting = this.sightingOf(stored, this.view.selects(stored));
    mirror.wrote(sighting);
    return sighting.object;
  }

  deleted(namespace: string | undefined, key: string, uid: string): void {
    this.partitionFor(namespace)?.mirror.deleted(key, uid);
  }

  private partitionFor(namespace = ALL_NAMESPACES): Partition | undefined {
    return this.partitions.get(ALL_NAMESPACES) ?? this.partitions.get(namespace);
  }

  private startPartition(namespace: string): Partition {
    const { view, store, connection } = this;
    const emit = (change: Change): void => {
      this.subscriptions.notify(change);
      this.changes.next(change);
    };
    const mirror = new Mirror(store, namespace, emit, connection.env.clock, view.isProjected, this.keeps);
    const reflector = new Reflector(connection, {
      view,
      namespace,
      mirror,
      decode: (item) => this.decode(item),
      onStatus: () => this.statusChanges.next(),
    });
    const stop = new AbortController();
    return { mirror, reflector, stop, ended: reflector.run(stop.signal) };
  }

  private decode(item: unknown): Sighting | undefined {
    if (isKubeObject(item)) return this.sightingOf(item, true);
    this.reportBadObject('decode', undefined, 'the server sent something that is not an object with a name');
    return undefined;
  }

  private sightingOf(whole: KubeObject, isSelected: boolean): Sighting {
    const key = keyOf(whole);
    const { uid, resourceVersion: version } = whole.metadata;
    if (!isSelected || !this.keeps(key)) return { key, uid, version, object: undefined };
    return { key, uid, version, object: this.shape(key, whole, this.store.get(key)) };
  }

  private shape(key: string, whole: KubeObject, previous: KubeObject | undefined): KubeObject | undefined {
    try {
      const { freezeObjects } = this.connection.env;
      // Its parts are other objects' too, so `where` may not edit it.
      const object = this.view.shape(freezeObjects ? deepFreeze(whole) : whole);
      // Reuse keeps a relist from holding every object twice. A restored etcd reuses versions, so they prove nothing.
      const isSameVersion = previous?.metadata.resourceVersion === whole.metadata.resourceVersion;
      const kept = isSameVersion && jsonEqual(previous, object) ? previous : object;
      // Also for the echo of an own write, whose record is smaller than the answer's.
      if (kept && this.ownerRecords.wants(whole)) this.connection.fieldOwners.record(kept, whole);
      if (!kept || kept === previous) return kept;
      const donor = previous ?? this.lastProjected;
      if (donor) shareWithPrevious(kept, donor);
      if (this.view.isProjected) this.lastProjected = kept;
      return freezeObjects ? deepFreeze(kept) : kept;
    } catch (error) {
      this.reportBadObject('project', key, error);
      return undefined;
    }
  }

  private reportBadObject(
    step: 'decode' | 'project' | 'index',
    key: string | undefined,
    error: unknown,
  ): void {
    this.badObjects.inc({ resource: resourceName(this.view.kind), step });
    const fields = { view: this.view.toString(), object: key, error };
    this.connection.env.log.error(`Cannot ${step} an object; leaving it out`, fields);
  }
}
