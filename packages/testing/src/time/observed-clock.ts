import type { Clock } from '@evenkeel/runtime';

/** A view of a clock that knows whether its user is waiting for time to pass. */
export class ObservedClock implements Clock {
  private readonly pending = new Set<object>();

  constructor(private readonly clock: Clock) {}

  get isAwaited(): boolean {
    return this.pending.size > 0;
  }

  now(): number {
    return this.clock.now();
  }

  monotonic(): number {
    return this.clock.monotonic();
  }

  setTimer(delayMs: number, callback: () => void): () => void {
    const cancel = this.clock.setTimer(delayMs, () => {
      this.pending.delete(cancel);
      callback();
    });
    this.pending.add(cancel);
    return () => {
      this.pending.delete(cancel);
      cancel();
    };
  }
}
