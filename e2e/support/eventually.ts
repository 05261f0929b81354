import { setTimeout as delay } from 'node:timers/promises';

export interface EventuallyOptions {
  /** Default: 60 s. */
  readonly timeoutMs?: number;
  readonly intervalMs?: number;
}

/** Calls `check` until it stops throwing, and returns its result. At the deadline, its last error is thrown. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeoutMs = 60_000, intervalMs = 100 }: EventuallyOptions = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await delay(intervalMs);
  }
}
