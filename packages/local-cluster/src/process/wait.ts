import { setTimeout as delay } from 'node:timers/promises';
import { LocalClusterError } from '../errors';

const POLL_MS = 100;

export interface Patience {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal | undefined;
}

/** Polls until `check` holds. An error from `check` ends the wait. */
export async function waitUntil(
  check: () => Promise<boolean>,
  complaint: () => string,
  { timeoutMs, signal }: Patience,
): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  while (!(await check())) {
    signal?.throwIfAborted();
    if (performance.now() > deadline)
      throw new LocalClusterError(`after ${timeoutMs / 1000} s, ${complaint()}`);
    await delay(POLL_MS);
  }
}
