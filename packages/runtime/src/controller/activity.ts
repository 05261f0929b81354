import type { Informer } from '../cache/informer';
import { CacheReader } from '../cache/cache-reader';
import { byKey } from '../cache/subscriptions';
import type { Action, ClientScope, Peeked, Write, WriteOutcome } from '../client/client-scope';
import type { ForbiddenError } from '../client/errors';
import { KubeClient } from '../client/kube-client';
import { CustomResourceDefinition } from '../kind/built-in';
import { type Kind, kindId, resourceName } from '../kind/kind';
import { assertLeader, type Authority } from '../leader/leadership';
import type { Logger } from '../log/logger';
import type { Round } from '../loops/round';
import { keyOf, type KubeObject, type Manifest, nameOf, type ObjectName } from '../object/object';
import { controllerReference, isOwnedBy } from '../object/owner';
import { hasReached } from '../object/resource-version';
import { shardKeyOf } from '../shards/shard-key';
import type { Tenure } from '../shards/tenure';
import { isOwnVersion } from './authorship';
import { assertFollowed, seemsFollowed } from './children';
import type { TaskContext } from './context';
import type { Dependencies } from './dependencies';
import { InterruptedError } from './errors';
import type { Workplace } from './workplace';

/** The object that a pass is about, and where its reads are recorded. A task has neither. */
interface Subject {
  readonly object: KubeObject;
  readonly dependencies: Dependencies;
  readonly round: Round;
  /** When its shard, and not the main Lease, gives the right to write. */
  readonly tenure?: Tenure | undefined;
}

function keyIn(kind: Kind, { name, namespace }: ObjectName): string {
  return kind.scope === 'Namespaced' ? keyOf({ name, namespace }) : name;
}

/** Ties one pass's or one task's client to the cache: its writes show there at once, and subscribe it to their targets. */
export class Activity implements ClientScope {
  /** What a pass has written, for the log. */
  readonly writes: string[] = [];

  constructor(
    private readonly workplace: Workplace,
    readonly signal: AbortSignal,
    private readonly subject?: Subject,
  ) {}

  /** `fail` gets what a subscriber to the cache's changes throws. */
  context(
    log: Logger,
    fail = (error: unknown): void => log.error('A subscriber failed', { error }),
  ): TaskContext {
    const { connection, declarations, events, views } = this.workplace;
    const { signal } = this;
    const { clock, metrics } = connection.env;
    const cache = new CacheReader({
      signal,
      fail,
      informerFor: (view) => views.informerFor(view),
      dependOn: (informer, topic) => this.subject?.dependencies.add(informer, topic),
      reaches: (informer, shardKey) => this.reaches(informer, shardKey),
    });
    const client = new KubeClient(connection, declarations.controller, this);
    return {
      cache,
      client,
      events: events.recorderFor(declarations.controller, this.authority),
      log,
      clock,
      metrics,
      watchedNamespaces: () => this.workplace.informers.watchedNamespaces,
      signal,
    };
  }

  findKind(type: Pick<Kind, 'apiVersion' | 'kind'>): Kind | undefined {
    return this.workplace.declarations.access.findKind(type);
  }

  authorize(action: Action): void {
    this.workplace.declarations.access.authorize(action);
  }

  allows(action: Action): boolean {
    return this.workplace.declarations.access.allows(action);
  }

  permitWrite(): void {
    this.signal.throwIfAborted();
    assertLeader(this.authority);
    if (!this.subject) return;
    const { views, declarations } = this.workplace;
    // The cache has dropped that namespace, so the pass may have taken its objects for deleted.
    if (!views.informerFor(declarations.primary).statusIn(this.subject.object.metadata.namespace))
      throw new InterruptedError('refusing to write, since the namespace is no longer watched');
  }

  sending<T>(write: Promise<T>): Promise<T> {
    return this.subject?.tenure?.trackWrite(write) ?? write;
  }

  explainRefusal(action: Action, error: ForbiddenError): Promise<Error> {
    return this.workplace.permissions.explain(action, error, this.signal);
  }

  /** A manifest that lists its owners, even none, is left as it is. */
  adopt<M extends Manifest>(kind: Kind, manifest: M): M {
    const owner = this.subject?.object;
    if (!owner || manifest.metadata.ownerReferences || !this.workplace.declarations.owns(kind))
      return manifest;
    const { namespace } = owner.metadata;
    // The garbage collector would take an owner in another namespace for a deleted one.
    if (namespace && (kind.scope === 'Cluster' || manifest.metadata.namespace !== namespace)) return manifest;
    return { ...manifest, metadata: { ...manifest.metadata, ownerReferences: [controllerReference(owner)] } };
  }

  seemsFollowed(kind: Kind, manifest: Manifest): boolean {
    return !this.isChild(kind, manifest) || seemsFollowed(this.workplace.views.ofKind(kind), manifest);
  }

  assertFollowed(kind: Kind, stored: KubeObject): void {
    if (!this.isChild(kind, stored)) return;
    // A namespace that has just been dropped is no mistake of the controller's.
    this.permitWrite();
    assertFollowed(this.workplace.views.ofKind(kind), stored);
  }

  wakeOnChange(kind: Kind, object: KubeObject): void {
    const { views, singleWatches } = this.workplace;
    const key = keyOf(object);
    const isCached = views.ofKind(kind).some(({ store }) => store.get(key));
    if (isCached || !this.allows({ kind, verb: 'watch', ...nameOf(object) })) return;
    this.subject?.dependencies.follow((notify) =>
      singleWatches.add(kind, object, () => notify({ kind, change: { key } })),
    );
  }

  peek(kind: Kind, name: ObjectName): Peeked | undefined {
    const key = keyIn(kind, name);
    this.subscribe(kind, key);
    const candidates = this.workplace.views
      .ofKind(kind)
      .filter((informer) => informer.view.isWhole && informer.statusIn(name.namespace)?.phase === 'synced')
      .filter((informer) => this.reaches(informer, shardKeyOf(key)));
    if (candidates.length === 0) return undefined;
    const object = candidates.map(({ store }) => store.get(key)).find(Boolean);
    return { object, isCertain: object !== undefined || candidates.some(({ view }) => !view.isSelective) };
  }

  beginWrite(write: Write): (outcome: WriteOutcome) => void {
    const { kind, verb, name, namespace, subresource, body } = write;
    const { views } = this.workplace;
    const informers = this.workplace.informers.ofKind(kind);
    const target = name === undefined ? undefined : keyIn(kind, { name, namespace });
    if (target) this.subscribe(kind, target);
    const before = new Map(informers.map((informer) => [informer, informer.store.get(target ?? '')]));

    return (outcome) => {
      const key = 'stored' in outcome ? keyOf(outcome.stored) : (target ?? '');
      if (this.subject)
        this.writes.push(`${verb} ${kind.kind} ${key}${subresource ? ` ${subresource}` : ''}`);
      if ('stored' in outcome) {
        const { stored } = outcome;
        const after = new Map(informers.map((informer) => [informer, informer.wrote(stored)]));
        const transitions = views
          .ofKind(kind)
          .map((ours) => ({ before: before.get(ours), after: after.get(ours) }));
        if (isOwnVersion(write, stored.metadata.resourceVersion, transitions))
          this.subject?.dependencies.wrote(kind, stored);
        const { resourceVersion } = stored.metadata;
        if (!transitions.some((seen) => seen.before?.metadata.resourceVersion === resourceVersion))
          this.subject?.round.wrote(
            { kind, key, body, ...transitions.find(({ after }) => after) },
            resourceVersion,
          );
        if (kindId(kind) === kindId(CustomResourceDefinition)) this.workplace.informers.retryNow();
        if (!target) this.followGenerated(kind, stored);
        return;
      }
      const last = [...before.values()].find(Boolean);
      if (last) this.subject?.round.wrote({ kind, key, body: undefined, before: last }, undefined);
      // Once a delete by name has succeeded, whatever had that name beforehand is gone too.
      const uidsBefore = [...before.values()].map((object) => object?.metadata.uid);
      for (const uid of new Set([outcome.goneUid, ...uidsBefore])) {
        if (uid === undefined) continue;
        this.subject?.dependencies.deleted(uid);
        for (const informer of informers) informer.deleted(namespace, key, uid);
      }
    };
  }

  skippedWrite(kind: Kind): void {
    const { skippedWrites, declarations } = this.workplace;
    skippedWrites.inc({ controller: declarations.controller, resource: resourceName(kind) });
  }

  private isChild(kind: Kind, object: Manifest): boolean {
    const { subject, workplace } = this;
    return subject !== undefined && workplace.declarations.owns(kind) && isOwnedBy(object, subject.object);
  }

  private get authority(): Authority {
    return this.subject?.tenure ?? this.workplace.leadership;
  }

  /** Not the whole shard, or a reconciler's mistake would show only where the hash happens to differ. */
  private reaches(informer: Informer, shardKey: string | undefined): boolean {
    if (!this.workplace.views.isShardLocal(informer)) return true;
    // The cache has dropped the objects of a shard that has left, and they must not pass for deleted.
    this.subject?.tenure?.signal.throwIfAborted();
    return this.subject !== undefined && shardKey === shardKeyOf(keyOf(this.subject.object));
  }

  /** A generated name was unknown until now, so a change may already have passed unnoticed. */
  private followGenerated(kind: Kind, object: KubeObject): void {
    const key = keyOf(object);
    this.subscribe(kind, key);
    for (const { store } of this.workplace.views.ofKind(kind)) {
      const version = store.get(key)?.metadata.resourceVersion;
      if (version && !hasReached(object.metadata.resourceVersion, version)) {
        this.subject?.dependencies.notify({ kind, change: { key, version } });
      }
    }
  }

  private subscribe(kind: Kind, key: string): void {
    for (const informer of this.workplace.views.ofKind(kind)) {
      this.subject?.dependencies.add(informer, { indexer: byKey, value: key });
    }
  }
}
