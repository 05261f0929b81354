import type { Clock } from '@evenkeel/runtime';

interface Timer {
  readonly dueAt: number;
  readonly callback: () => void;
}

/** Time that moves only when told to. */
export class VirtualClock implements Clock {
  private elapsed = 0;
  /** Few are ever pending, and a Set keeps those that are due together in the order of their making. */
  private readonly timers = new Set<Timer>();

  constructor(private readonly startTime: number) {}

  now(): number {
    return this.startTime + Math.floor(this.elapsed);
  }

  monotonic(): number {
    return this.elapsed;
  }

  setTimer(delayMs: number, callback: () => void): () => void {
    const timer = { dueAt: this.elapsed + Math.max(0, delayMs), callback };
    if (delayMs !== Infinity) this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** Moves to the next timer, or to `limit` (on the monotonic scale) if that is sooner. It fires nothing. */
  moveTowards(limit: number): void {
    this.elapsed = [...this.timers].reduce((soonest, { dueAt }) => Math.min(soonest, dueAt), limit);
  }

  /** False when no timer was due. */
  fireDue(): boolean {
    const due = [...this.timers].filter(({ dueAt }) => dueAt <= this.elapsed);
    for (const timer of due) if (this.timers.delete(timer)) timer.callback();
    return due.length > 0;
  }
}
