import { LRUCache } from 'lru-cache';
import type { Client } from '../client/client';
import type { Hold } from '../election/election';
import type { Kind } from '../kind/kind';
import { keyOf, type KubeObject, nameOf, type ObjectName } from '../object/object';
import { isOwnedBy } from '../object/owner';
import { labelValue } from '../selector/labels';
import type { DeclaredViews } from './declared-views';
import type { ReconcileCall } from './hook';

interface Stray {
  readonly kind: Kind;
  readonly name: ObjectName;
  readonly uid: string;
}

/** A time in which every change to a child reaches the controller. */
interface WatchedPeriod {
  readonly hold: Hold;
  readonly signal: AbortSignal;
}

/** By the uid of their owner. */
type Found = Map<string, Stray[]>;

/** One that is forgotten is searched again. */
const MAX_SEARCHED_NAMESPACES = 10_000;

function strayOf(kind: Kind, object: KubeObject): Stray {
  return { kind, name: nameOf(object), uid: object.metadata.uid };
}

/**
 * Children that lack the label of the `own` views: an earlier release made them, or someone took it off. They get
 * it before their owner is reconciled, which would take them for absent, and might make a new password.
 */
export class Strays {
  /** By the key of their owner. A watch does not say whether they were deleted, or only left its selector. */
  private readonly left = new Map<string, Stray[]>();
  private readonly searches = new LRUCache<string, WatchedPeriod & { readonly found: Promise<Found> }>({
    max: MAX_SEARCHED_NAMESPACES,
  });

  constructor(private readonly views: DeclaredViews) {}

  noteLeft(ownerKey: string, kind: Kind, child: KubeObject): void {
    if (this.views.declarations.labels(kind))
      this.left.set(ownerKey, [...(this.left.get(ownerKey) ?? []), strayOf(kind, child)]);
  }

  hasLeft(owner: KubeObject, child: KubeObject): boolean {
    const isNoted = this.left.get(keyOf(owner))?.some(({ uid }) => uid === child.metadata.uid) ?? false;
    return isNoted && !this.isLabelled(child);
  }

  forget(ownerKey: string): void {
    this.left.delete(ownerKey);
  }

  /** What fails is tried again before the next reconcile. */
  async reclaim({ key, object: owner, context }: ReconcileCall, period: WatchedPeriod): Promise<void> {
    const found = await this.searchOnce(owner.metadata.namespace ?? '', period, context.client);
    for (const stray of found.get(owner.metadata.uid) ?? []) await this.label(stray, owner, context.client);
    found.delete(owner.metadata.uid);
    // More may leave meanwhile.
    for (let stray; (stray = this.left.get(key)?.[0]); this.left.get(key)?.shift())
      await this.label(stray, owner, context.client);
    this.left.delete(key);
  }

  private async label({ kind, name, uid }: Stray, owner: KubeObject, client: Client): Promise<void> {
    const live = await client.get(kind, name);
    if (live?.metadata.uid !== uid || !isOwnedBy(live, owner) || this.isLabelled(live)) return;
    const { key, value } = this.views.declarations.ownLabel;
    await client.patch(kind, name, { metadata: { uid, labels: { [key]: value } } });
  }

  private isLabelled({ metadata }: KubeObject): boolean {
    const { key, value } = this.views.declarations.ownLabel;
    return labelValue(metadata.labels, key) === value;
  }

  private searchOnce(namespace: string, { hold, signal }: WatchedPeriod, client: Client): Promise<Found> {
    const known = this.searches.get(namespace);
    if (known?.hold === hold && known.signal === signal) return known.found;
    const found = this.search(namespace, client);
    this.searches.set(namespace, { hold, signal, found });
    found.catch(() => this.searches.delete(namespace));
    return found;
  }

  /** Lists metadata only, and keeps the names of those that this controller wrote for an owner. */
  private async search(namespace: string, client: Client): Promise<Found> {
    const { controller, owned, ownLabel, primary } = this.views.declarations;
    const labels = `${ownLabel.key}!=${ownLabel.value}`;
    const found: Found = new Map();
    for (const view of owned.filter(({ isOwn }) => isOwn)) {
      const informer = this.views.informerFor(view);
      if (namespace && informer.kind.scope === 'Cluster') continue;
      const project = (object: KubeObject): undefined => {
        const { managedFields = [], ownerReferences = [] } = object.metadata;
        if (!managedFields.some(({ manager, subresource }) => manager === controller && !subresource)) return;
        for (const { uid } of ownerReferences.filter(({ kind }) => kind === primary.kind.kind))
          found.set(uid, [...(found.get(uid) ?? []), strayOf(view.kind, object)]);
      };
      // Its rights may cover that one name only.
      const fields = view.name === undefined ? undefined : { 'metadata.name': view.name };
      const options = { labels, fields, project, metadataOnly: true, keepManagedFields: true };
      for (const within of namespace ? [namespace] : informer.statuses().map(([watched]) => watched)) {
        if ((informer.statusIn(within)?.phase ?? 'absent') !== 'absent')
          await client.list(view.kind, { ...options, namespace: within || undefined });
      }
    }
    return found;
  }
}
