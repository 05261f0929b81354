// Caches 20,000 objects from a real API server, with evenkeel and with client-node's informer.
const { Pod } = require('@evenkeel/runtime');
const { reportGrowth, reportHistory, reportSync, reportWatch } = require('./cache/reports');
const { Trial } = require('./cache/trial');
const { Application, application, variedPod } = require('./cache/varied-objects');
const { withCluster } = require('./harness/cluster');
const { fixed, medians, progress, RUNS, scaled } = require('./harness/report');
const { PodStore } = require('./pods/pod-store');

const SIZES = [2000, 20_000, 100_000].map(scaled);
const [FEW, COUNT, MANY] = SIZES;
const EVENTS = scaled(3000);
const WRITES = scaled(200);
const BOTH = ['library', 'client-node'];

/** Runs the contenders in turn, and returns the medians of each by its name. `more` adds figures after the sync. */
async function compare(store, contenders, count, { kind, more, isTracked, times = RUNS } = {}) {
  const runs = Object.fromEntries(contenders.map((contender) => [contender, []]));
  for (let run = 0; run < times; run++) {
    for (const contender of contenders) {
      const trial = new Trial(contender, store);
      try {
        const sync = await trial.sync(count, kind);
        progress(`${contender}, ${fixed(count)}: ${fixed(sync.seconds, 1)} s, ${fixed(sync.peakMiB)} MiB`);
        const relist = contender === 'library' ? await trial.relist() : {};
        const figures = { ...sync, ...relist, ...(await more?.(trial)), ...(await trial.liveHeap()) };
        // Last, since it fills the heap.
        runs[contender].push({
          ...figures,
          ...(contender === 'library' && isTracked && (await trial.tracking())),
        });
      } finally {
        await trial.end();
      }
    }
  }
  return Object.fromEntries(contenders.map((contender) => [contender, medians(runs[contender])]));
}

async function measureSiblings(store) {
  const tracked = async (count) => (await compare(store, ['library'], count, { isTracked: true })).library;
  progress(`Filling the cluster with pods of ${fixed(store.podBytes)} bytes`);
  await store.put(0, FEW);
  const few = await tracked(FEW);
  await store.put(FEW, COUNT);
  const all = await compare(store, [...BOTH, 'operator'], COUNT, {
    isTracked: true,
    more: async (trial) =>
      BOTH.includes(trial.contender) && {
        ...(await trial.catchUp(EVENTS)),
        cpuPerLaterEventMs: (await trial.catchUp(EVENTS)).cpuPerEventMs,
        ...(await trial.delays(WRITES)),
      },
  });
  reportSync(`${fixed(COUNT)} pods, 20 to a Deployment`, all, {
    seconds: 0.42,
    peakMiB: 0.18,
    operator: 0.14,
  });
  reportWatch(all, EVENTS);
  // More often, since two runs of one contender differ by more than this target.
  reportHistory(await compare(store, ['library', 'without-history'], COUNT, { times: 3 * RUNS }));
  await store.put(COUNT, MANY);
  reportGrowth(SIZES, [few, all.library, await tracked(MANY)]);
}

const measureVaried =
  (what, kind, objectAt, limits = {}) =>
  async (store) => {
    progress(`Filling the cluster with ${what}`);
    await store.putEach(kind, COUNT, objectAt);
    const both = await compare(store, BOTH, COUNT, { kind: kind === Pod ? undefined : kind });
    reportSync(`${fixed(COUNT)} ${what}`, both, limits);
  };

async function main() {
  const limits = { seconds: 0.55, peakMiB: 0.25 };
  for (const measure of [
    measureSiblings,
    measureVaried('pods that all differ', Pod, variedPod, limits),
    measureVaried('custom resources, 20 to a template', Application, (i) => application(i, 20), limits),
    measureVaried('custom resources that all differ', Application, (i) => application(i, 1)),
  ])
    await withCluster({ crds: [Application.crd()] }, async (cluster) =>
      measure(await PodStore.open(cluster)),
    );
}

void main();
