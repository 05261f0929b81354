const { setTimeout: delay } = require('node:timers/promises');

const PATIENCE_MS = 600_000;

/** Calls `action` with 0 to `count - 1`, several at a time. */
async function times(count, action, concurrency = 16) {
  let next = 0;
  const worker = async () => {
    while (next < count) await action(next++);
  };
  await Promise.all(Array.from({ length: concurrency }, worker));
}

/** Resolves to the seconds that it took for the condition to hold. */
async function until(condition, intervalMs = 100) {
  const startedAt = performance.now();
  while (!(await condition())) {
    if (performance.now() - startedAt > PATIENCE_MS) throw new Error(`Gave up waiting for ${condition}`);
    await delay(intervalMs);
  }
  return (performance.now() - startedAt) / 1000;
}

/** Milliseconds on a clock that all processes of the machine share. */
const now = () => Number(process.hrtime.bigint() / 1000n) / 1000;

module.exports = { delay, now, times, until };
