// One replica against three, with a reconciler that waits on I/O.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const { join } = require('node:path');
const { withCluster } = require('./harness/cluster');
const { delay, now, until } = require('./harness/flow');
const { end, usageOf } = require('./harness/processes');
const { fixed, medians, progress, RUNS, scaled, table, target } = require('./harness/report');
const { PodStore } = require('./pods/pod-store');

const PODS = scaled(20_000);
const SHARDS = 12;
const WORKERS = 16;
const SERVICE_MS = 100;
const WINDOW_MS = 4000;
/** The last shows what more workers alone would do, where one process may have them. */
const SETUPS = [
  { count: 1, workers: WORKERS },
  { count: 3, workers: WORKERS },
  { count: 1, workers: 3 * WORKERS },
];

const sum = (items, figure) => items.reduce((total, item) => total + item[figure], 0);

async function ask(replica, message = {}) {
  replica.send(message);
  return (await once(replica, 'message'))[0];
}

async function measure({ kubeconfigPath }, service, { count, workers }, run) {
  // A Lease of its own, so that no run waits for the one before.
  const leaderElection = { namespace: 'default', name: `bench-${count}-${workers}-${run}`, shards: SHARDS };
  const settings = { kubeconfigPath, port: service.address().port, workers, leaderElection };
  const replicas = Array.from({ length: count }, () =>
    fork(join(__dirname, 'shards/replica.js'), [JSON.stringify(settings)], { execArgv: ['--expose-gc'] }),
  );
  const states = (message) => Promise.all(replicas.map((replica) => ask(replica, message)));
  try {
    await Promise.all(replicas.map((replica) => once(replica, 'message')));
    await until(async () => {
      const all = await states();
      return all.every(({ shards }) => shards === SHARDS / count) && sum(all, 'pods') === PODS;
    });
    const [startedAt, before] = [now(), service.answered];
    await delay(WINDOW_MS);
    const perSecond = (service.answered - before) / ((now() - startedAt) / 1000);
    const usage = replicas.map(usageOf);
    const all = await states({ collect: true });
    const most = (items, figure) => Math.max(...items.map((item) => item[figure]));
    progress(`${count} with ${workers} workers: ${fixed(perSecond)} reconciles a second`);
    return {
      perSecond,
      pods: most(all, 'pods'),
      liveHeapMiB: most(all, 'liveHeapMiB'),
      peakMiB: most(usage, 'peakMiB'),
    };
  } finally {
    await Promise.all(replicas.map(end));
  }
}

async function compare(cluster, service) {
  const store = await PodStore.open(cluster);
  await store.clear();
  await store.put(0, PODS);
  const runs = SETUPS.map(() => []);
  for (let run = 0; run < RUNS; run++)
    for (const [index, setup] of SETUPS.entries())
      runs[index].push(await measure(cluster, service, setup, run));

  const [one, three, wider] = runs.map(medians);
  const ratio = (figure) => three[figure] / one[figure];
  const row = (label, figure, unit = '') => [
    label,
    ...[one, three].map((figures) => `${fixed(figures[figure])}${unit}`),
    `${fixed(ratio(figure), 2)}×`,
    `${fixed(wider[figure])}${unit}`,
  ];
  table(
    `${fixed(PODS)} pods in ${SHARDS} shards; ${WORKERS} workers that wait ${SERVICE_MS} ms each`,
    ['Figure', 'One replica', 'Three', 'Ratio', `One with ${3 * WORKERS} workers`, 'Target'],
    [
      [...row('Reconciles a second', 'perSecond'), target('≥ 2.5×', ratio('perSecond') >= 2.5)],
      row('Pods in the fullest replica', 'pods'),
      row('Its live heap', 'liveHeapMiB', ' MiB'),
      row('Highest peak resident memory', 'peakMiB', ' MiB'),
    ],
  );
}

async function main() {
  const service = http.createServer((_, response) =>
    setTimeout(() => {
      service.answered++;
      response.end();
    }, SERVICE_MS),
  );
  service.answered = 0;
  await once(service.listen(0, '127.0.0.1'), 'listening');
  try {
    await withCluster({}, (cluster) => compare(cluster, service));
  } finally {
    service.close();
  }
}

void main();
