import type { Informer } from '../cache/informer';
import type { Authority, Leadership } from '../leader/leadership';

/**
 * The leadership as one controller has it: only once its caches are as new as the moment when it was gained.
 * A standby's watch may have stalled unnoticed, and acting on it would undo what the last leader did.
 */
export class CaughtUpLeadership implements Authority {
  /** A new one for each term, so that a list from an earlier term counts for nothing. */
  private term: { hasCaughtUp: boolean } | undefined;

  constructor(
    private readonly leadership: Leadership,
    private readonly informers: readonly Informer[],
  ) {}

  get isCatchingUp(): boolean {
    return this.term?.hasCaughtUp === false;
  }

  isLeader(): boolean {
    return this.term?.hasCaughtUp === true && this.leadership.isLeader();
  }

  /** Call it as the informers start: their first lists serve a term that has begun already. Returns a way to stop. */
  follow(onChange: () => void): () => void {
    if (this.leadership.isLeader()) this.term = { hasCaughtUp: true };
    return this.leadership.onChange(() => {
      if (this.leadership.isLeader()) this.term ??= this.begin(onChange);
      else this.term = undefined;
      onChange();
    });
  }

  private begin(onCaughtUp: () => void): { hasCaughtUp: boolean } {
    const term = { hasCaughtUp: false };
    void Promise.all(this.informers.map((informer) => informer.relist())).then(() => {
      term.hasCaughtUp = true;
      onCaughtUp();
    });
    return term;
  }
}
