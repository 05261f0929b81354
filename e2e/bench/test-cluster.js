// Times whole tests on the test cluster: a new cluster each time, a controller at work, and an assertion.
const assert = require('node:assert/strict');
const { DevWorkspace } = require('@evenkeel/devworkspace-api');
const { defineController, defineKind, Deployment, Event, Type } = require('@evenkeel/runtime');
const { checkRaces, createTestCluster } = require('@evenkeel/testing');
const { workspaceController } = require('@evenkeel/workspace-controller');
const { fixed, percentile, table, target } = require('./harness/report');

const RUNS = 200;
const TYPICAL_LIMIT_MS = 20;
const RACES_LIMIT_S = 10;

const Website = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Website',
  schema: Type.Object({
    spec: Type.Object({ image: Type.String() }),
    status: Type.Object({ ready: Type.Boolean() }),
  }),
});

const websiteController = () =>
  defineController({
    name: 'website',
    for: Website,
    owns: [Deployment],
    async reconcile(site, { client, clock, events }) {
      const { name, namespace, creationTimestamp } = site.metadata;
      const labels = { site: name };
      const template = { metadata: { labels }, spec: { containers: [{ name, image: site.spec.image }] } };
      const { status } = await client.apply(
        Deployment.manifest({
          metadata: { name, namespace },
          spec: { selector: { matchLabels: labels }, template },
        }),
      );
      const ready = Boolean(status.readyReplicas);
      const remaining = Date.parse(creationTimestamp) + 600_000 - clock.now();
      if (!ready && remaining <= 0) events.warning(site, 'TooSlow', 'Not ready after 10m');
      return { status: { ready }, requeueAfter: remaining > 0 ? remaining : undefined };
    },
  });

async function typicalTest() {
  const cluster = createTestCluster({ controllers: [websiteController()] });
  const site = await cluster.create(
    Website.manifest({ metadata: { name: 'blog' }, spec: { image: 'nginx:1' } }),
  );
  await cluster.settle();
  await cluster.advance('10m');
  assert.equal(cluster.list(Event).length, 1);
  cluster.markReady(Deployment, site);
  await cluster.settle();
  assert.equal(cluster.get(Website, site).status.ready, true);
}

async function workspaceTest() {
  const cluster = createTestCluster({ controllers: workspaceController() });
  const template = { components: [{ name: 'tools', container: { image: 'tools:1' } }] };
  const workspace = await cluster.create(
    DevWorkspace.manifest({ metadata: { name: 'mine' }, spec: { started: true, template } }),
  );
  await cluster.settle();
  cluster.markReady(Deployment, cluster.list(Deployment)[0]);
  await cluster.settle();
  assert.equal(cluster.get(DevWorkspace, workspace).status.phase, 'Running');
}

/** Ten writes of the test, each settled. It reads nothing between them, which leaves the most orders to try. */
async function tenWrites({ createCluster }) {
  const cluster = createCluster({ controllers: () => [websiteController()] });
  const site = Website.manifest({ metadata: { name: 'blog' }, spec: { image: 'nginx:1' } });
  const edit = (image) => () => cluster.patch(Website, site, { spec: { image } });
  const create = () => cluster.create(site);
  const ready = () => cluster.markReady(Deployment, site);
  const remove = (kind) => () => cluster.delete(kind, site);
  const firstLife = [create, ready, edit('nginx:2'), edit('nginx:3'), remove(Deployment), ready];
  for (const write of [...firstLife, remove(Website), create, edit('nginx:4'), ready]) {
    await write();
    await cluster.settle();
  }
}

async function measureRaces() {
  const [startedAt, usage] = [performance.now(), process.cpuUsage()];
  const { summary } = await checkRaces(tenWrites);
  const { user, system } = process.cpuUsage(usage);
  const [cpu, elapsed] = [(user + system) / 1e6, (performance.now() - startedAt) / 1000];
  const verdict = target(`< ${RACES_LIMIT_S} s`, Math.min(cpu, elapsed) < RACES_LIMIT_S);
  table(
    'checkRaces, with the default budget',
    ['Scenario', 'CPU', 'Elapsed', 'Explored', 'Target'],
    [['Ten writes', `${fixed(cpu)} s`, `${fixed(elapsed)} s`, summary, verdict]],
  );
}

/** A test never waits, so its CPU time is what it takes on a machine that does nothing else, or a little more. */
async function measure(test) {
  const [wall, cpu] = [[], []];
  for (let run = 0; run <= RUNS; run++) {
    const [startedAt, usage] = [performance.now(), process.cpuUsage()];
    await test();
    const { user, system } = process.cpuUsage(usage);
    wall.push(performance.now() - startedAt);
    cpu.push((user + system) / 1000);
  }
  const [first, ...later] = cpu;
  return [first, percentile(later, 0.5), percentile(later, 0.95), percentile(wall.slice(1), 0.5)];
}

async function main() {
  const [typical, workspace] = [await measure(typicalTest), await measure(workspaceTest)];
  const cells = (times) => times.map((ms) => `${fixed(ms)} ms`);
  const [, median] = typical;
  table(
    'One test',
    ['Test', 'First, CPU', 'Median, CPU', 'p95, CPU', 'Median, elapsed', 'Target'],
    [
      ['Typical', ...cells(typical), target(`median < ${TYPICAL_LIMIT_MS} ms`, median < TYPICAL_LIMIT_MS)],
      ['A workspace to Running', ...cells(workspace)],
    ],
  );
  await measureRaces();
}

void main();
