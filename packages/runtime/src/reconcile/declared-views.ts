import type { Informer } from '../cache/informer';
import type { Informers } from '../cache/informers';
import type { View } from '../cache/view';
import type { Declarations } from '../definition/declarations';
import { type Kind, kindId } from '../kind/kind';

/** The informers of one controller's views, among all of the manager's. */
export class DeclaredViews {
  readonly entries: readonly (readonly [View, Informer])[];
  readonly distinct: readonly Informer[];
  readonly primary: Informer;
  private readonly byView: ReadonlyMap<View, Informer>;
  private readonly byKind = new Map<string, Informer[]>();
  private readonly global: ReadonlySet<Informer>;

  constructor(
    readonly declarations: Declarations,
    readonly informers: Informers,
  ) {
    this.byView = new Map(declarations.views.map((view) => [view, informers.informerFor(view)]));
    this.entries = [...this.byView];
    this.distinct = [...new Set(this.byView.values())];
    this.primary = this.informerFor(declarations.primary);
    this.global = new Set(this.entries.flatMap(([view, informer]) => (view.shardLocal ? [] : [informer])));
    for (const informer of this.distinct) {
      const { kind } = informer.view;
      this.byKind.set(kindId(kind), [...this.ofKind(kind), informer]);
      if (declarations.access.declaresWrite(kind)) informer.ownerRecords.keepFor(declarations.controller);
    }
    for (const view of declarations.owned)
      this.informerFor(view).ownerRecords.keepForChildrenOf(declarations.primary.kind);
    for (const { view, indexer } of declarations.indexes) this.informerFor(view).store.index(indexer);
  }

  /** Throws if the view was not declared. */
  informerFor(asked: View): Informer {
    const view = this.declarations.bound(asked);
    const informer =
      this.byView.get(view) ?? this.ofKind(view.kind).find((other) => other.view.isIdenticalTo(view));
    if (!informer) throw this.declarations.undeclaredRead(asked);
    return informer;
  }

  /** By this controller's declarations alone, so that what it may read does not depend on what runs beside it. */
  needsEveryKeyOf(informer: Informer): boolean {
    return this.global.has(informer);
  }

  ofKind(kind: Kind): readonly Informer[] {
    return this.byKind.get(kindId(kind)) ?? [];
  }
}
