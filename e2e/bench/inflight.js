// Runs `evenkeel run --controllers inflight-check` against a real API server with 500 nodes and 20,000 pods.
// It reads /proc, so it needs Linux. Filling the cluster takes minutes.
// Run: npx pnpm build && node e2e/bench/inflight.js
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: delay } = require('node:timers/promises');
const { startLocalCluster } = require('@evenkeel/local-cluster');
const { Event, Namespace, Node, Pod, PodDisruptionBudget } = require('@evenkeel/runtime');

const NODES = 500;
const PODS = 20_000;
const NAMESPACES = 50;
const POD_UPDATES = 1000;
const TARGET_MIB = 180;
const BINARY = join(__dirname, '../../apps/manager/bin/evenkeel.js');

async function times(count, action) {
  let next = 0;
  const worker = async () => {
    while (next < count) await action(next++);
  };
  await Promise.all(Array.from({ length: 16 }, worker));
}

async function until(condition) {
  const startedAt = performance.now();
  while (!(await condition())) {
    if (performance.now() - startedAt > 300_000) throw new Error(`Gave up waiting for ${condition}`);
    await delay(100);
  }
  return ((performance.now() - startedAt) / 1000).toFixed(1);
}

function nodeAt(index) {
  const name = `node-${index}`;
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

function podAt(index) {
  const app = `service-${index % 1000}`;
  const owner = { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: app, uid: app, controller: true };
  return Pod.manifest({
    metadata: {
      name: `${app}-7d9c6b5f48-${index}`,
      namespace: `team-${index % NAMESPACES}`,
      labels: {
        app,
        'app.kubernetes.io/part-of': 'storefront',
        version: 'v1',
        'pod-template-hash': '7d9c6b5f48',
      },
      annotations: { 'example.test/config': 'x'.repeat(500) },
      ownerReferences: [owner],
    },
    spec: {
      nodeName: `node-${index % NODES}`,
      volumes: [{ name: 'scratch', emptyDir: {} }],
      containers: [
        {
          name: 'main',
          image: `example.test/${app}:1`,
          env: Array.from({ length: 10 }, (_, variable) => ({ name: `SETTING_${variable}`, value: app })),
          resources: { requests: { cpu: '100m', memory: '128Mi' } },
        },
      ],
    },
  });
}

async function fill({ client }) {
  await times(NODES, (index) => client.create(nodeAt(index)));
  await times(NAMESPACES, async (index) => {
    const namespace = `team-${index}`;
    await client.create(Namespace.manifest({ metadata: { name: namespace } }));
    const spec = { maxUnavailable: 0, selector: { matchLabels: { app: `service-${index}` } } };
    await client.create(PodDisruptionBudget.manifest({ metadata: { name: 'budget', namespace }, spec }));
  });
  await times(PODS, (index) => client.create(podAt(index)));
}

function startManager({ kubeconfigPath }) {
  const flags = ['--controllers=inflight-check', '--metrics-bind-address=127.0.0.1:0', '--log-format=json'];
  const child = spawn(process.execPath, [BINARY, 'run', `--kubeconfig=${kubeconfigPath}`, ...flags]);
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const port = () => /"port":(\d+)/.exec(log)?.[1];
  const metric = async (pattern) => {
    const lines = (await (await fetch(`http://127.0.0.1:${port()}/metrics`)).text()).split('\n');
    return lines
      .filter((line) => pattern.test(line))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  };
  const memory = (field) => {
    const [, kibibytes] = new RegExp(`${field}:\\s+(\\d+)`).exec(
      readFileSync(`/proc/${child.pid}/status`, 'utf8'),
    );
    return Math.round(kibibytes / 1024);
  };
  return { child, port, metric, memory };
}

async function measure(cluster) {
  const { client } = cluster;
  const { child, port, metric, memory } = startManager(cluster);
  const checks = () => metric(/^controller_runtime_reconcile_total/);
  try {
    const secondsToCheckAll = await until(async () => port() && (await checks()) >= NODES);
    const residentMiBAtStart = memory('VmRSS');

    const label = { metadata: { labels: { touched: String(Date.now()) } } };
    await times(POD_UPDATES, (index) => client.patch(Pod, podAt(index), label));
    const writesWhileHealthy = await metric(/^rest_client_requests_total.*method="(PUT|PATCH|DELETE)"/);
    const eventsWhileHealthy = (await client.list(Event, { fields: 'reportingComponent=inflight-check' }))
      .length;
    const checksAfterUpdates = (await checks()) - NODES;

    const taints = [{ key: 'karpenter.sh/disrupted', effect: 'NoSchedule' }];
    await client.patch(Node, { name: 'node-0' }, { spec: { taints } });
    await client.patch(Pod, podAt(0), {
      metadata: { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } },
    });
    const fields = 'reason=FailedInflightCheck';
    const secondsToReport = await until(async () => (await client.list(Event, { fields })).length > 0);

    const peakResidentMiB = memory('VmHWM');
    const figures = {
      secondsToCheckAll,
      residentMiBAtStart,
      residentMiBAtEnd: memory('VmRSS'),
      peakResidentMiB,
    };
    console.table({
      ...figures,
      writesWhileHealthy,
      eventsWhileHealthy,
      checksAfterUpdates,
      secondsToReport,
    });
    if (peakResidentMiB >= TARGET_MIB || writesWhileHealthy + eventsWhileHealthy + checksAfterUpdates > 0) {
      console.error(`Missed the target: under ${TARGET_MIB} MiB, and no write or check while all is healthy`);
      process.exitCode = 1;
    }
  } finally {
    if (child.kill()) await once(child, 'exit');
  }
}

async function main() {
  // No controller manager runs, so nothing would make service accounts or lift a new node's taint.
  const flags = { 'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition' };
  const cluster = await startLocalCluster({ apiServer: { flags } });
  try {
    await fill(cluster);
    await measure(cluster);
  } finally {
    await cluster.stop();
  }
}

void main();
