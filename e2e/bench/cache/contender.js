// What both contenders do with a pod, and how they answer the benchmark, which forks them.
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { delay, now } = require('../harness/flow');

const stalls = monitorEventLoopDelay({ resolution: 5 });
let expected = { count: Number(process.argv[3]), round: undefined };
let seenAt = [];

function report(message) {
  const { user, system } = process.cpuUsage();
  process.send({ ...message, cpuSeconds: (user + system) / 1e6, stallMs: stalls.max / 1e6 });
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

const kubeconfigPath = process.argv[2];

module.exports = { kubeconfigPath, reconciled, serve };
