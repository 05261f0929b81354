// Caches 20,000 pods from a real API server, with evenkeel and with client-node's informer.
const { Trial } = require('./cache/trial');
const { withCluster } = require('./harness/cluster');
const { fixed, medians, progress, RUNS, scaled, table, target } = require('./harness/report');
const { PodStore } = require('./pods/pod-store');

const SIZES = [2000, 10_000, 20_000].map(scaled);
const PODS = SIZES.at(-1);
const EVENTS = scaled(3000);
const WRITES = scaled(200);
const BOTH = ['evenkeel', 'client-node'];

/** Runs the contenders in turn, and returns the medians of each. `more` adds figures after the sync. */
async function compare(store, contenders, pods, more) {
  const runs = contenders.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [index, contender] of contenders.entries()) {
      const trial = new Trial(contender, store);
      try {
        const sync = await trial.sync(pods);
        progress(
          `${contender}, ${fixed(pods)} pods: ${fixed(sync.seconds, 1)} s, ${fixed(sync.peakMiB)} MiB`,
        );
        const relist = contender === 'evenkeel' && pods === PODS ? await trial.relist() : {};
        runs[index].push({ ...sync, ...relist, ...(await trial.liveHeap()), ...(await more?.(trial)) });
      } finally {
        await trial.end();
      }
    }
  }
  return runs.map(medians);
}

function reportSync(title, [ours, theirs], limits = {}) {
  const row = (label, figure, unit, digits) => {
    const [ratio, limit] = [ours[figure] / theirs[figure], limits[figure]];
    const values = [ours, theirs].map((figures) => `${fixed(figures[figure], digits)} ${unit}`);
    return [
      label,
      ...values,
      `${fixed(ratio, 2)}×`,
      limit && target(`≤ ${fixed(limit, 2)}×`, ratio <= limit),
    ];
  };
  const stall = (ms) => target('< 100 ms', ms < 100);
  const growth = ours.relistPeakMiB / ours.peakMiB;
  table(
    title,
    ['Figure', ...BOTH, 'Ratio', 'Target'],
    [
      row('Start to all reconciled', 'seconds', 's', 1),
      row('Peak resident memory', 'peakMiB', 'MiB'),
      row('Live heap', 'liveHeapMiB', 'MiB'),
      row('Own CPU time', 'cpuSeconds', 's', 1),
      row("The API server's CPU time", 'serverCpuSeconds', 's', 1),
      [
        'Longest stall in the sync',
        `${fixed(ours.stallMs)} ms`,
        `${fixed(theirs.stallMs)} ms`,
        '',
        stall(ours.stallMs),
      ],
      ['Longest stall in a relist', `${fixed(ours.relistStallMs)} ms`, '', '', stall(ours.relistStallMs)],
      ['Peak after a relist', `${fixed(ours.relistPeakMiB)} MiB`, '', '', target('not doubled', growth < 2)],
    ],
  );
}

function reportWatch(both) {
  const row = (label, figure, digits) => [label, ...both.map((figures) => fixed(figures[figure], digits))];
  table(
    'Watching',
    ['Figure', ...BOTH],
    [
      row(`Events a second, from a backlog of ${fixed(EVENTS)}`, 'eventsPerSecond'),
      row('Own CPU time per event, ms', 'cpuPerEventMs', 2),
      row('Write to reconcile, p50, ms', 'p50', 1),
      row('Write to reconcile, p99, ms', 'p99', 1),
    ],
  );
}

function reportGrowth(bySize) {
  const slope = (figure, i) => (bySize[i + 1][figure] - bySize[i][figure]) / (SIZES[i + 1] - SIZES[i]);
  // Both allow for noise, and for a larger heap missing the processor's cache. A scan would take ten times as long.
  const linear = (figure) => target('linear', slope(figure, 1) <= 1.5 * slope(figure, 0));
  const flat = (figure) => target('flat', bySize[2][figure] <= 2 * bySize[0][figure]);
  const row = (label, figure, digits, judge) => [
    label,
    ...bySize.map((figures) => fixed(figures[figure], digits)),
    judge(figure),
  ];
  table(
    'Growth',
    ['Pods', ...SIZES.map((size) => fixed(size)), 'Target'],
    [
      row('Start to all reconciled, s', 'seconds', 1, linear),
      row('Peak resident memory, MiB', 'peakMiB', 0, linear),
      row('Live heap, MiB', 'liveHeapMiB', 0, linear),
      row('An index lookup that finds 20 pods, µs', 'lookup', 1, flat),
      row('A change that wakes 20 readers, µs', 'wakeUp', 1, flat),
      row("Tracking one reconcile's three reads, µs", 'tracking', 1, flat),
    ],
  );
}

void withCluster({}, async (cluster) => {
  const store = await PodStore.open(cluster);
  const bySize = [];
  for (const [index, pods] of SIZES.entries()) {
    progress(`Filling the cluster to ${fixed(pods)} pods of ${fixed(store.podBytes)} bytes`);
    await store.put(SIZES[index - 1] ?? 0, pods);
    if (pods < PODS) bySize.push(...(await compare(store, ['evenkeel'], pods, (trial) => trial.tracking())));
  }
  const both = await compare(store, BOTH, PODS, async (trial) => ({
    ...(await trial.catchUp(EVENTS)),
    ...(await trial.delays(WRITES)),
    ...(trial.contender === 'evenkeel' && (await trial.tracking())),
  }));
  reportSync(`${fixed(PODS)} pods, 20 to a Deployment`, both, { seconds: 0.45, peakMiB: 0.2 });
  reportWatch(both);
  reportGrowth([...bySize, both[0]]);

  progress('Replacing them with pods that have no siblings');
  await store.clear();
  await store.put(0, PODS, { replicas: 1 });
  reportSync(`${fixed(PODS)} pods, no two of them siblings`, await compare(store, BOTH, PODS));
});
