// Runs `evenkeel run --controllers inflight-check` and `evenkeel check nodes` against a real API server with 500 nodes and 20,000 pods.
const { spawnSync } = require('node:child_process');
const { Event, Node, Pod, PodDisruptionBudget } = require('@evenkeel/runtime');
const { withCluster } = require('./harness/cluster');
const { times, until } = require('./harness/flow');
const { BINARY, withManager } = require('./harness/processes');
const { fixed, progress, scaled, table, target } = require('./harness/report');
const { PodStore } = require('./pods/pod-store');
const { appName, nameOf, NAMESPACES, namespaceName, nodeName, NODES, traitsOf } = require('./pods/template');

const PODS = scaled(20_000);
const POD_UPDATES = scaled(1000);
const TARGET_MIB = 180;

function nodeAt(index) {
  const name = nodeName(index);
  const capacity = { cpu: '16', memory: '64Gi', pods: '110' };
  const images = Array.from({ length: 50 }, (_, image) => ({
    names: [`example.test/image-${image}@sha256:${'0'.repeat(64)}`, `example.test/image-${image}:1`],
  }));
  return Node.manifest({
    metadata: { name, labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux' } },
    spec: { providerID: `example://${name}` },
    status: { capacity, images, conditions: [{ type: 'Ready', status: 'True' }] },
  });
}

function budgetAt(index) {
  return PodDisruptionBudget.manifest({
    metadata: { name: 'budget', namespace: namespaceName(index) },
    spec: { maxUnavailable: 0, selector: { matchLabels: { app: appName(index) } } },
  });
}

async function measure(client, { metric, usage }, launchedAt) {
  const checks = () => metric(/^controller_runtime_reconcile_total/);
  await until(async () => (await checks()) >= NODES, 250);
  const secondsToCheckAll = (performance.now() - launchedAt) / 1000;

  const label = { metadata: { labels: { touched: 'true' } } };
  await times(POD_UPDATES, (index) => client.patch(Pod, nameOf(traitsOf(index)), label));
  const eventsWhere = async (fields) => (await client.list(Event, { fields })).length;
  const noise =
    (await metric(/^rest_client_requests_total.*method="(PUT|PATCH|DELETE)"/)) +
    (await eventsWhere('reportingComponent=inflight-check'));
  const extraChecks = (await checks()) - NODES;

  const taints = [{ key: 'karpenter.sh/disrupted', effect: 'NoSchedule' }];
  await client.patch(Node, { name: nodeName(0) }, { spec: { taints } });
  const annotations = { 'karpenter.sh/do-not-disrupt': 'true' };
  await client.patch(Pod, nameOf(traitsOf(0)), { metadata: { annotations } });
  const secondsToReport = await until(async () => (await eventsWhere('reason=FailedInflightCheck')) > 0);

  const { peakMiB, residentMiB } = usage();
  table(
    `${NODES} nodes and ${fixed(PODS)} pods, run once`,
    ['Figure', 'evenkeel', 'Target'],
    [
      ['Peak resident memory', `${fixed(peakMiB)} MiB`, target(`< ${TARGET_MIB} MiB`, peakMiB < TARGET_MIB)],
      ['Resident memory at the end', `${fixed(residentMiB)} MiB`],
      ['Writes and Events while all nodes are healthy', noise, target('0', noise === 0)],
      [`Checks caused by changing ${fixed(POD_UPDATES)} pods`, extraChecks, target('0', extraChecks === 0)],
      ['From launch until every node is checked', `${fixed(secondsToCheckAll, 1)} s`],
      ['From a pod becoming a blocker until its Event', `${fixed(secondsToReport, 1)} s`],
    ],
  );
}

/** Runs the binary in a process that prints its own peak as it exits. */
function measureCheck({ kubeconfigPath }, flags) {
  const peak = `process.on('exit', () => console.error(/VmHWM:.*/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[0]))`;
  const preload = `--import=data:text/javascript,${encodeURIComponent(`import fs from 'node:fs'; ${peak}`)}`;
  const args = [preload, BINARY, 'check', 'nodes', `--kubeconfig=${kubeconfigPath}`, ...flags];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0 && status !== 1) throw new Error(`check nodes failed:\n${stderr}`);
  const peakMiB = /VmHWM:\s+(\d+)/.exec(stderr)[1] / 1024;
  const command = `\`${['check nodes', ...flags].join(' ')}\``;
  return [command, `${fixed(peakMiB)} MiB`, target(`< ${TARGET_MIB} MiB`, peakMiB < TARGET_MIB)];
}

void withCluster({}, async (cluster) => {
  const { client } = cluster;
  progress('Filling the cluster');
  const store = await PodStore.open(cluster);
  await store.put(0, PODS);
  await times(NODES, (index) => client.create(nodeAt(index)));
  await times(NAMESPACES, (index) => client.create(budgetAt(index)));
  const launchedAt = performance.now();
  await withManager(cluster, ['--controllers=inflight-check'], (manager) =>
    measure(client, manager, launchedAt),
  );
  table(
    'The same cluster, checked once',
    ['Command', 'Peak resident memory', 'Target'],
    [[], ['--assume-drain']].map((flags) => measureCheck(cluster, flags)),
  );
});
