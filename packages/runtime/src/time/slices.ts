import { type Clock, sleep } from './clock';

/** After this much work, the event loop gets a turn. */
export const SLICE_MS = 10;
/** Reading the clock costs as much as a short step. */
const STEPS_PER_LOOK = 64;

/** Work that grows with a cache. It yields wherever others may run. */
export type Steps = Iterable<undefined>;

/** Takes the steps without stalling the event loop. Short work is done on return. An abort ends it early. */
export async function inSlices(steps: Steps, clock: Clock, signal: AbortSignal): Promise<void> {
  const iterator = steps[Symbol.iterator]();
  let startedAt = clock.monotonic();
  for (let count = 1; !signal.aborted && !iterator.next().done; count++) {
    if (count % STEPS_PER_LOOK > 0 || clock.monotonic() - startedAt < SLICE_MS) continue;
    await sleep(clock, 0, signal);
    startedAt = clock.monotonic();
  }
}
