import type { Counter } from 'prom-client';
import type { Declarations } from '../access/declarations';
import type { PermissionMonitor } from '../access/permission-monitor';
import type { Informer } from '../cache/informer';
import type { Informers } from '../cache/informers';
import type { SingleWatches } from '../cache/single-watches';
import type { View } from '../cache/view';
import type { Connection } from '../client/connection';
import type { EventSink } from '../events/event-sink';
import type { Kind } from '../kind/kind';
import type { Authority, Leadership } from '../leader/leadership';
import type { Logger } from '../log/logger';
import type { Lineage } from '../loops/lineage';
import type { ShardKeeper } from '../shards/shard-keeper';

/** What the controllers of one manager share. */
export interface SharedServices {
  readonly connection: Connection;
  readonly informers: Informers;
  readonly leadership: Leadership;
  /** Only in a sharded manager. */
  readonly shards?: ShardKeeper | undefined;
  readonly events: EventSink;
  readonly skippedWrites: Counter;
  readonly lineage: Lineage;
  readonly singleWatches: SingleWatches;
}

/** What one controller's passes and tasks work with. */
export interface Workplace extends Omit<SharedServices, 'leadership'> {
  readonly leadership: Authority;
  readonly declarations: Declarations;
  readonly views: DeclaredViews;
  readonly permissions: PermissionMonitor;
  readonly log: Logger;
}

/** The informers of one controller's views. */
export class DeclaredViews {
  private readonly declared: ReadonlyMap<View, Informer>;
  private readonly distinct: readonly Informer[];
  private readonly global: ReadonlySet<Informer>;

  constructor(
    private readonly declarations: Declarations,
    private readonly informers: Informers,
  ) {
    this.declared = new Map(declarations.views.map((view) => [view, informers.informerFor(view)]));
    this.distinct = [...new Set(this.declared.values())];
    this.global = new Set(this.entries().flatMap(([view, informer]) => (view.shardLocal ? [] : [informer])));
    for (const { view, indexer } of declarations.indexes) this.informerFor(view).store.index(indexer);
    for (const [{ kind }, informer] of this.declared)
      if (declarations.access.declaresWrite(kind)) informer.recordOwnersFor(declarations.controller);
  }

  entries(): [View, Informer][] {
    return [...this.declared];
  }

  distinctInformers(): readonly Informer[] {
    return this.distinct;
  }

  informerFor(view: View): Informer {
    const informer =
      this.declared.get(view) ?? this.ofKind(view.kind).find((other) => other.view.isIdenticalTo(view));
    if (!informer) throw this.declarations.undeclaredRead(view);
    return informer;
  }

  /** By this controller's declarations alone, so that what it may read does not depend on what runs beside it. */
  isShardLocal(informer: Informer): boolean {
    return !this.global.has(informer);
  }

  ofKind(kind: Kind): Informer[] {
    const ours = this.distinctInformers();
    return this.informers.ofKind(kind).filter((informer) => ours.includes(informer));
  }
}
