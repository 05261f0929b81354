import { describeWakeup, eventOf, type Wakeup } from './read-set';

/** What made a key due: a change, or words such as `initial list`. */
export type Cause = Wakeup | string;

/** A change holds two versions of an object, so a key that waits may keep only so many. */
const MAX_CAUSES = 16;
/** For all of a controller's keys. In a longer backlog, a key keeps its first cause alone, and that without objects. */
export const MAX_WHOLE_CHANGES = 1000;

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
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return a.event
    ? a.change.key === b.change.key && a.change.version === b.change.version
    : a.change === b.change;
}

function isWhole(cause: Cause): boolean {
  return typeof cause !== 'string' && !cause.event;
}

function withoutObjects(wakeup: Wakeup): Wakeup {
  const { key, version } = wakeup.change;
  return { kind: wakeup.kind, change: { key, version }, event: eventOf(wakeup) };
}

/** The causes of each of one controller's keys, since its last reconcile began. */
export class PendingCauses {
  private readonly byKey = new Map<string, Causes>();
  /** All keys of a first list share one. */
  private shared = NO_CAUSES;
  private wholeChanges = 0;

  add(key: string, cause: Cause): void {
    const known = this.byKey.get(key);
    if (!known && typeof cause === 'string') {
      if (this.shared.list[0] !== cause) this.shared = { list: [cause], omitted: 0 };
      this.byKey.set(key, this.shared);
      return;
    }
    const { list, omitted } = known ?? NO_CAUSES;
    if (list.some((other) => isSame(other, cause))) return;
    const isBacklog = typeof cause !== 'string' && this.wholeChanges === MAX_WHOLE_CHANGES;
    if (list.length >= (isBacklog ? 1 : MAX_CAUSES)) {
      this.byKey.set(key, { list, omitted: omitted + 1 });
      return;
    }
    const kept = isBacklog ? withoutObjects(cause) : cause;
    if (isWhole(kept)) this.wholeChanges++;
    this.byKey.set(key, { list: [...list, kept], omitted });
  }

  take(key: string): Causes {
    const causes = this.byKey.get(key) ?? NO_CAUSES;
    this.byKey.delete(key);
    for (const cause of causes.list) if (isWhole(cause)) this.wholeChanges--;
    return causes;
  }

  keys(): Iterable<string> {
    return this.byKey.keys();
  }
}
