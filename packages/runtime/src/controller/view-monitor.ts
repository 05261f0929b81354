import type { DeclaredViews } from '../reconcile/declared-views';

/** What may change about a controller's views, though no object does. */
export type ViewChange = 'served' | 'forbidden' | 'visible';

/** Notices when the kinds of one controller's views, or the rights to read them, come and go. */
export class ViewMonitor {
  private last: Record<ViewChange, string> = { served: '', forbidden: '', visible: '' };
  private pendingLooks = 0;

  constructor(private readonly views: DeclaredViews) {}

  get isLookingAgain(): boolean {
    return this.pendingLooks > 0;
  }

  /** CRDs come in sets, and an optional one that came first must not read as empty because it is polled later. */
  lookAgainForAbsentKinds(onEach: () => void): void {
    for (const informer of this.views.distinct) {
      if (!informer.statuses().some(([, { phase }]) => phase === 'absent')) continue;
      this.pendingLooks++;
      void informer.relist().then(() => {
        this.pendingLooks--;
        onEach();
      });
    }
  }

  /** Since the last call. */
  changes(): Record<ViewChange, boolean> {
    const { entries } = this.views;
    const { served, forbidden, visible } = this.last;
    const now = {
      served: entries.map(([view, informer]) => view.optional && informer.isKnownToBeServed).join(),
      forbidden: entries.map(([, informer]) => informer.forbiddenNamespaces().length).join(),
      visible: entries
        .filter(([view]) => view.wherePermitted)
        .flatMap(([, informer]) => informer.statuses().map(([at]) => `${at}=${informer.sees(at)}`))
        .join(),
    };
    this.last = now;
    return {
      served: now.served !== served,
      forbidden: now.forbidden !== forbidden,
      visible: now.visible !== visible,
    };
  }
}
