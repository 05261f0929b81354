import type { Kind } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';
import type { ResourceRequest } from '../api/request';
import type { Store } from '../storage/store';
import { type Pacer, Watch } from './watch';

function covers(wanted: Kind | undefined, kind: Kind): boolean {
  return !wanted || resourceName(wanted) === resourceName(kind);
}

/** The open watches, and the holds on them. No kind means all kinds. */
export class Watches {
  pacer: Pacer | undefined;
  private watches: Watch[] = [];
  private readonly holds = new Set<{ readonly kind?: Kind }>();

  constructor(private readonly store: Store) {}

  get isAnyHeld(): boolean {
    return this.holds.size > 0;
  }

  start(request: ResourceRequest, signal: AbortSignal): Watch {
    const isHeld = (): boolean => [...this.holds].some(({ kind }) => covers(kind, request.resource.kind));
    const watch = new Watch(request, this.store, isHeld, this.pacer);
    signal.addEventListener('abort', () => watch.end(), { once: true });
    this.watches = [...this.open(), watch];
    return watch;
  }

  open(kind?: Kind): Watch[] {
    return this.watches.filter((watch) => watch.isOpen && covers(kind, watch.kind));
  }

  /** Returns a function that releases the hold. */
  hold(kind?: Kind): () => void {
    const hold = { kind };
    this.holds.add(hold);
    return () => {
      this.holds.delete(hold);
      for (const watch of this.open()) watch.flush();
    };
  }
}
