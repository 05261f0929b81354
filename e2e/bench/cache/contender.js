// What the contenders do with an object, and how they answer the benchmark, which forks them.
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { delay, now } = require('../harness/flow');

/** `custom` names a custom kind, to cache in place of pods. */
const { kubeconfigPath, count, custom } = JSON.parse(process.argv[2]);
const stalls = monitorEventLoopDelay({ resolution: 5 });
let expected = { count, round: undefined };
let seenAt = [];
let loadCpuSeconds;

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function report(message) {
  process.send({ ...message, cpuSeconds: cpuSeconds(), loadCpuSeconds, stallMs: stalls.max / 1e6 });
}

/** Reports when it has been called for as many pods as expected. */
function reconciled({ metadata }) {
  if (expected.round !== undefined && metadata.annotations.round !== expected.round) return;
  const at = now();
  seenAt.push(expected.byName ? [metadata.name, at] : at);
  // The monitor learns of a stall only at the next turn of the loop.
  if (seenAt.length === expected.count) void delay(20).then(() => report({ at, seenAt }));
}

/** Call it once the imports are done: loading code blocks the loop before there is anything to serve. */
function serve(commands) {
  loadCpuSeconds = cpuSeconds();
  stalls.enable();
  const all = {
    ...commands,
    expect(next) {
      [expected, seenAt] = [next, []];
    },
    liveHeap() {
      global.gc();
      return { liveHeapMiB: process.memoryUsage().heapUsed / 2 ** 20 };
    },
  };
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ command, argument }) => {
    stalls.reset();
    const result = await all[command](argument);
    await delay(20);
    report(result);
  });
}

module.exports = { custom, kubeconfigPath, reconciled, serve };
