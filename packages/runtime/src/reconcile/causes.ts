import { describeWakeup, type Wakeup } from './read-set';

/** What made a key due: a change, or words such as `initial list`. */
export type Cause = Wakeup | string;

/** A change holds two versions of an object, so a key that waits may keep only so many. */
const MAX_CAUSES = 16;

/** What has made one key due, oldest first. */
export interface Causes {
  readonly list: readonly Cause[];
  /** How many more there were. */
  readonly omitted: number;
}

/** Only time has passed. */
export const NO_CAUSES: Causes = { list: [], omitted: 0 };

export function describeCause(cause: Cause = 'timer'): string {
  return typeof cause === 'string' ? cause : describeWakeup(cause);
}

/** One change may reach a key by several of its subscriptions. */
function isSame(a: Cause, b: Cause): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : a.change === b.change;
}

/** The causes of each of one controller's keys, since its last reconcile began. */
export class PendingCauses {
  private readonly byKey = new Map<string, Causes>();
  /** All keys of a first list share one. */
  private shared = NO_CAUSES;

  add(key: string, cause: Cause): void {
    const known = this.byKey.get(key);
    if (!known) {
      if (typeof cause === 'string' && this.shared.list[0] !== cause)
        this.shared = { list: [cause], omitted: 0 };
      this.byKey.set(key, typeof cause === 'string' ? this.shared : { list: [cause], omitted: 0 });
    } else if (!known.list.some((other) => isSame(other, cause))) {
      const { list, omitted } = known;
      const hasRoom = list.length < MAX_CAUSES;
      this.byKey.set(key, hasRoom ? { list: [...list, cause], omitted } : { list, omitted: omitted + 1 });
    }
  }

  take(key: string): Causes {
    const causes = this.byKey.get(key) ?? NO_CAUSES;
    this.byKey.delete(key);
    return causes;
  }

  keys(): Iterable<string> {
    return this.byKey.keys();
  }
}
