/** Time as the runtime sees it. Tests pass a virtual one. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Milliseconds from an arbitrary origin, unaffected by changes to the system time. */
  monotonic(): number;
  /** Calls back once after the delay, however long; `Infinity` never does. Returns a function that cancels. */
  setTimer(delayMs: number, callback: () => void): () => void;
}

/** Node fires any longer timer after 1 ms. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => performance.now(),
  setTimer(delayMs, callback) {
    // A timer would idle for a millisecond, which is a tenth of a slice of work.
    if (delayMs <= 0) {
      const immediate = setImmediate(callback);
      return () => clearImmediate(immediate);
    }
    let timer: NodeJS.Timeout | undefined;
    const arm = (remaining: number): void => {
      timer =
        remaining > MAX_TIMER_MS
          ? setTimeout(arm, MAX_TIMER_MS, remaining - MAX_TIMER_MS)
          : setTimeout(callback, remaining);
    };
    if (delayMs !== Infinity) arm(delayMs);
    return () => clearTimeout(timer);
  },
};

/** Resolves after the delay, or as soon as the signal aborts. It never rejects. */
export function sleep(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = (): void => {
      cancel();
      signal.removeEventListener('abort', finish);
      resolve();
    };
    const cancel = clock.setTimer(delayMs, finish);
    signal.addEventListener('abort', finish);
  });
}

/** Waits for `work` for at most the given time, and tells whether it ended. The work is not cancelled. */
export function endsWithin(clock: Clock, limitMs: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = clock.setTimer(limitMs, () => resolve(false));
    const ended = (): void => {
      cancel();
      resolve(true);
    };
    work.then(ended, ended);
  });
}
