import { performance } from 'node:perf_hooks';
import timers from 'node:timers';

// Taken at load, so that a test framework's fake timers do not stop the cluster.
const { setImmediate, setTimeout } = timers;

/** Resolves once every chain of promises that needs no I/O has run to its end. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** Waits a moment of real time, for a reconciler that does real I/O. Resolves to how long it took. */
export async function realPause(): Promise<number> {
  const startedAt = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 1));
  return performance.now() - startedAt;
}
