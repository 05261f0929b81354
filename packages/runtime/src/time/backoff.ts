import type { Clock } from './clock';
import type { Timing } from './timing';

/** The delay before retry number `failures + 1`. */
export function doublingDelay(failures: number, firstMs: number, maxMs: number): number {
  return Math.min(maxMs, firstMs * 2 ** failures);
}

const RESET_AFTER_MS = 120_000;

/** Delays for reconnecting. Jitter keeps many clients from returning at the same moment. */
export class Backoff {
  private failures = 0;
  private lastFailureAt = -Infinity;

  constructor(
    private readonly env: { readonly clock: Clock; readonly timing: Timing; readonly random: () => number },
  ) {}

  next(): number {
    const { clock, random, timing } = this.env;
    const now = clock.monotonic();
    if (now - this.lastFailureAt > RESET_AFTER_MS) this.failures = 0;
    this.lastFailureAt = now;
    return (
      doublingDelay(this.failures++, timing.firstReconnectDelay, timing.maxReconnectDelay) * (1 + random())
    );
  }
}
