import { byKey } from '../cache/subscriptions';
import type { Action, Write } from '../client/action';
import type { Peeked, WriteCache, WriteOutcome } from '../client/write-cache';
import { CustomResourceDefinition } from '../kind/built-in';
import { type Kind, kindId } from '../kind/kind';
import { keyOf, type KubeObject, nameOf, type ObjectName } from '../object/object';
import { hasReached } from '../object/resource-version';
import type { CacheReader } from './cache-reader';
import type { DeclaredViews } from './declared-views';
import { type Deed, MAX_DEEDS } from './hook';
import type { Footprint } from './loops/footprint';
import type { Transition } from './loops/transition';
import { isOwnVersion } from './own-version';
import type { ReadSet } from './read-set';

function keyIn(kind: Kind, { name, namespace }: ObjectName): string {
  return kind.scope === 'Namespaced' ? keyOf({ name, namespace }) : name;
}

/**
 * The record of one reconcile's or task's writes. They show in the cache at once. A reconcile is subscribed to
 * what it writes, and is not woken by the echo.
 */
export class OwnWrites implements WriteCache {
  /** Each write of a reconcile, as `verb Kind namespace/name [subresource]`. */
  readonly log: string[] = [];
  readonly deeds: Deed[] = [];

  constructor(
    private readonly views: DeclaredViews,
    private readonly reader: CacheReader,
    private readonly reconcile?: { readonly readSet: ReadSet; readonly footprint: Footprint },
  ) {}

  peek(kind: Kind, name: ObjectName): Peeked | undefined {
    const key = keyIn(kind, name);
    this.subscribe(kind, key);
    const candidates = this.views
      .ofKind(kind)
      .filter((informer) => informer.view.isWhole && informer.statusIn(name.namespace)?.phase === 'synced')
      .filter((informer) => this.reader.reaches(informer, key.split('/')[0]));
    if (candidates.length === 0) return undefined;
    const object = candidates.map(({ store }) => store.get(key)).find(Boolean);
    return { object, isCertain: object !== undefined || candidates.some(({ view }) => !view.isSelective) };
  }

  isBehind(kind: Kind, object: KubeObject): boolean {
    return this.views.ofKind(kind).some((informer) => informer.awaits(object));
  }

  wakeOnChange(kind: Kind, object: KubeObject): void {
    const { declarations, informers } = this.views;
    const key = keyOf(object);
    const isCached = this.views.ofKind(kind).some(({ store }) => store.get(key));
    if (isCached || !declarations.access.allows({ kind, verb: 'watch', ...nameOf(object) })) return;
    this.reconcile?.readSet.follow((notify) =>
      informers.singleWatches.add(kind, object, () => notify({ kind, change: { key } })),
    );
  }

  beginWrite(write: Write): (outcome: WriteOutcome) => void {
    const { kind, verb, name, namespace, subresource } = write;
    const informers = this.views.informers.ofKind(kind);
    const target = name === undefined ? undefined : keyIn(kind, { name, namespace });
    if (target) this.subscribe(kind, target);
    const before = new Map(informers.map((informer) => [informer, informer.store.get(target ?? '')]));

    return (outcome) => {
      const key = 'stored' in outcome ? keyOf(outcome.stored) : (target ?? '');
      if (this.reconcile) this.log.push(`${verb} ${kind.kind} ${key}${subresource ? ` ${subresource}` : ''}`);
      if ('goneUid' in outcome) {
        this.deleted(write, key, outcome.goneUid, [...before.values()]);
        return;
      }
      const after = new Map(informers.map((informer) => [informer, informer.wrote(outcome.stored)]));
      const seen = this.views
        .ofKind(kind)
        .map((ours) => ({ kind, key, before: before.get(ours), after: after.get(ours) }));
      this.stored(write, outcome.stored, seen);
      if (!target) this.followGenerated(kind, outcome.stored);
    };
  }

  skippedWrite(kind: Kind, { name, namespace }: ObjectName, subresource?: string): void {
    this.note({ type: 'skipped', action: { kind, verb: 'patch', name, namespace, subresource } });
    this.views.informers.countSkippedWrite(this.views.declarations.controller, kind);
  }

  read(action: Action, objects: readonly unknown[]): void {
    this.note({ type: 'read', action, objects });
  }

  failed(action: Action, error: unknown): void {
    this.note({ type: 'failed', action, error });
  }

  private note(deed: Deed): void {
    if (this.reconcile && this.deeds.length < MAX_DEEDS) this.deeds.push(deed);
  }

  private stored(write: Write, stored: KubeObject, transitions: readonly Transition[]): void {
    const { kind, body } = write;
    const { resourceVersion } = stored.metadata;
    if (isOwnVersion(write, resourceVersion, transitions)) this.reconcile?.readSet.wrote(kind, stored);
    const isChange = !transitions.some(({ before }) => before?.metadata.resourceVersion === resourceVersion);
    const rewrite = { kind, key: keyOf(stored), body, ...transitions.find(({ after }) => after) };
    if (isChange) this.reconcile?.footprint.wrote(rewrite, resourceVersion);
    this.note({ type: 'wrote', action: write, rewrite, version: isChange ? resourceVersion : undefined });
    if (kindId(kind) === kindId(CustomResourceDefinition)) this.views.informers.retryNow();
  }

  private deleted(
    write: Write,
    key: string,
    goneUid: string | undefined,
    before: readonly (KubeObject | undefined)[],
  ): void {
    const { kind, namespace } = write;
    const last = before.find(Boolean);
    this.note({ type: 'deleted', action: write, uid: goneUid ?? last?.metadata.uid });
    if (last) this.reconcile?.footprint.wrote({ kind, key, body: undefined, before: last }, undefined);
    // Once a delete by name has succeeded, whatever had that name beforehand is gone too.
    for (const uid of new Set([goneUid, ...before.map((object) => object?.metadata.uid)])) {
      if (uid === undefined) continue;
      this.reconcile?.readSet.deleted(uid);
      for (const informer of this.views.informers.ofKind(kind)) informer.deleted(namespace, key, uid);
    }
  }

  /** A generated name was unknown until now, so a change may already have gone by unnoticed. */
  private followGenerated(kind: Kind, object: KubeObject): void {
    const key = keyOf(object);
    this.subscribe(kind, key);
    for (const { store } of this.views.ofKind(kind)) {
      const version = store.get(key)?.metadata.resourceVersion;
      if (version && !hasReached(object.metadata.resourceVersion, version))
        this.reconcile?.readSet.notify({ kind, change: { key, version } });
    }
  }

  private subscribe(kind: Kind, key: string): void {
    for (const informer of this.views.ofKind(kind))
      this.reconcile?.readSet.add(informer, { indexer: byKey, value: key });
  }
}
