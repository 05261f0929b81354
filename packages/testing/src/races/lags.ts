import type { Driver } from '../driver/driver';
import type { Watch } from '../server/watch';
import type { Change } from '../storage/store';
import type { Delay, Delays } from './delays';
import type { Journal } from './journal';

/** A lag that is older ends in the plain way only, or the runs would grow with the square of the scenario. */
const MAX_AGE_FOR_VARIETY = 2;

/** The watches that lag, and the ways in which each can catch up. All keep the order of its changes. */
export class Lags {
  private readonly watches = new Set<Watch>();

  constructor(
    private readonly driver: Driver,
    private readonly delays: Delays,
    private readonly journal: Journal,
  ) {}

  /** What the server has, and the caches have yet to hear of. */
  get undelivered(): Change[] {
    return [...this.watches].flatMap(({ heldBack }) => heldBack);
  }

  begin(watch: Watch, from: Change, reach: number): void {
    this.watches.add(watch);
    this.journal.noteLag(from);
    this.delays.add({
      name: `the lag of ${watch.id}`,
      reach,
      end: () => {
        const count = watch.heldBack.length;
        this.note(watch, count > 1 ? `delivered ${count} changes at once` : 'caught up');
        watch.catchUp();
      },
      otherEndings: (age) => {
        const hasSeveral = watch.heldBack.length > 1 && age <= MAX_AGE_FOR_VARIETY;
        return [
          ...(hasSeveral ? [this.trickle(watch).end] : []),
          ...(hasSeveral || age === 0 ? [(): void => this.relist(watch)] : []),
        ];
      },
    });
  }

  /** The controllers act on each state in turn, long after the server has left it. */
  private trickle(watch: Watch): Delay {
    const end = (): void => {
      const isLast = watch.heldBack.length <= 1;
      this.note(watch, isLast ? 'caught up' : 'delivered one change');
      watch.catchUp(1);
      if (watch.isLagging) this.delays.add(this.trickle(watch));
    };
    return { name: `the rest of the lag of ${watch.id}`, reach: 0, end };
  }

  private relist(watch: Watch): void {
    this.note(watch, 'expired, and a new list skipped what it had missed');
    watch.expire();
    this.driver.mustReconnect = true;
  }

  private note({ kind }: Watch, text: string): void {
    this.journal.note(`The watch of ${kind.kind} ${text}`);
  }
}
