import type { Subscription } from 'rxjs';
import { Subject } from '../libraries/rx';
import type { Election, Hold } from './election';

/**
 * An election as one reader of caches has it: a hold counts only once those are as new as the moment when it was
 * gained. A standby's watch may have stalled unnoticed, and acting on it would undo what the last holder did.
 */
export class CaughtUpElection implements Election {
  readonly changes = new Subject<void>();
  private readonly progress = new WeakMap<Hold, 'catching up' | 'caught up'>();

  constructor(
    private readonly election: Election,
    private readonly refreshCaches: () => Promise<unknown>,
  ) {}

  get holds(): readonly Hold[] {
    return this.election.holds.filter((hold) => this.progress.get(hold) === 'caught up');
  }

  get isCatchingUp(): boolean {
    return this.holds.length < this.election.holds.length;
  }

  holdOn(key: string): Hold | undefined {
    const hold = this.election.holdOn(key);
    return hold && this.progress.get(hold) === 'caught up' ? hold : undefined;
  }

  /** Call it as the caches start: their first lists serve the holds that exist already. */
  follow(): Subscription {
    for (const hold of this.election.holds) this.progress.set(hold, 'caught up');
    return this.election.changes.subscribe(() => {
      const gained = this.election.holds.filter((hold) => !this.progress.has(hold));
      if (gained.length > 0) void this.catchUp(gained);
      this.changes.next();
    });
  }

  private async catchUp(holds: readonly Hold[]): Promise<void> {
    for (const hold of holds) this.progress.set(hold, 'catching up');
    await this.refreshCaches();
    for (const hold of holds) this.progress.set(hold, 'caught up');
    this.changes.next();
  }
}
