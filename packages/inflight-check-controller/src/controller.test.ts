import { defineController, Node, Pod, PodDisruptionBudget, rbacFor } from '@evenkeel/runtime';
import { checkCrashSafety, createTestCluster } from '@evenkeel/testing';
import { DISRUPTED, NODE, setUp } from './cluster.fixture';
import { NodeClaim } from './cluster/karpenter';
import { inflightCheckController, type NodeCheck } from './index';

const BLOCKED = "Can't drain node, PDB shop/db is blocking evictions";
const RECOVERED = 'Inflight checks pass again';
const PINNED = { metadata: { labels: {}, annotations: { 'karpenter.sh/do-not-disrupt': 'true' } } };
const DB = { namespace: 'shop', name: 'db' };

function stuck(world = setUp()) {
  world.node({ spec: { taints: [DISRUPTED] } });
  world.pod('db-0');
  world.budget('db');
  const allow = (disruptionsAllowed: number) => {
    world.cluster.setStatus(PodDisruptionBudget, DB, { disruptionsAllowed });
    return world.cluster.advance('1s');
  };
  return { ...world, allow };
}

test('a finding that exists at start is reported at once: an Event with advice, a log line and the gauge', async () => {
  const { cluster, gauge } = stuck();
  await cluster.settle();
  expect(cluster).toHaveEvent({
    type: 'Warning',
    reason: 'FailedInflightCheck',
    object: cluster.get(Node, NODE),
    message: `${BLOCKED} (pod shop/db-0; 1 healthy, 1 required). The drain waits for a spare replica: scale the workload up to 2 healthy pods, or relax the budget.`,
  });
  expect(cluster).toHaveLogged({ level: 'info', message: `Inflight check failed for node n, ${BLOCKED}` });
  expect(await gauge()).toEqual({ 'termination/BudgetBlocksEviction': 1 });
  expect(cluster).not.toHaveWritten();
});

describe('the rate limit', () => {
  test('a lasting finding repeats every ten minutes, however its counts change', async () => {
    const { cluster, pod, events } = stuck();
    await cluster.advance('5m');
    pod('db-1');
    cluster.setStatus(PodDisruptionBudget, DB, { currentHealthy: 2, desiredHealthy: 2 });
    await cluster.advance('4m59s');
    expect(events()).toHaveLength(1);
    await cluster.advance('1s');
    expect(events()).toEqual([
      expect.anything(),
      expect.stringContaining('pods shop/db-0, shop/db-1; 2 healthy'),
    ]);
    await cluster.advance('30m');
    expect(events()).toHaveLength(5);
  });

  test('a new finding does not wait, and findings of different ages repeat together', async () => {
    const { cluster, pod, events } = stuck();
    await cluster.advance('9m');
    pod('job', PINNED);
    await cluster.settle();
    expect(events()).toHaveLength(2);
    await cluster.advance('10m59s');
    expect(events().filter((text) => text.includes('shop/job'))).toHaveLength(1);
    await cluster.advance('1s');
    expect(events()).toHaveLength(4);
    expect(events().at(-1)).toContain(
      `${BLOCKED}; Can't drain node, pod shop/job has do not disrupt annotation.`,
    );
  });

  test('Events are capped with a count of the rest, and leave room for news after hours', async () => {
    const { cluster, node, pod, events, gauge } = setUp();
    node({ spec: { taints: [DISRUPTED] } });
    for (let index = 0; index < 30; index++) pod(`job-${index}`, PINNED);
    await cluster.settle();
    pod('late', PINNED);
    await cluster.settle();
    expect(events()).toHaveLength(9);
    expect(events()).toContain(
      'Node has 22 more findings. For each with its cure, run: evenkeel check nodes n',
    );
    expect(await gauge()).toEqual({ 'termination/DoNotDisrupt': 31 });
    expect(cluster).toHaveLogged({ message: /pod shop\/late has/ });

    await cluster.advance('10m');
    expect(events().slice(9)).toEqual([
      expect.stringMatching(/^(Can[^;]+; ){10}21 more findings\. For each .* n$/),
    ]);
    await cluster.advance('5h');
    pod('news', PINNED);
    await cluster.settle();
    expect(cluster).toHaveEvent({ message: /^Can't drain node, pod shop\/news/ });
  });

  test('a finding that flaps while the node stays stuck is not new', async () => {
    const { pod, allow, events } = stuck();
    pod('job', PINNED);
    for (const allowed of [0, 1, 0, 1, 0]) await allow(allowed);
    expect(events()).toHaveLength(2);
  });

  test('a node that flaps is capped too', async () => {
    const { allow, events } = stuck();
    for (let turn = 0; turn < 40; turn++) await allow(turn % 2);
    expect(events()).toHaveLength(18);
  });
});

test('recovery is announced once, and a relapse at once', async () => {
  const { cluster, allow, events, gauge } = stuck(setUp({ termination: { timeout: '1h' } }));
  for (const allowed of [0, 1, 2]) await allow(allowed);
  expect(await gauge()).toEqual({ 'termination/BudgetBlocksEviction': 0 });
  await allow(0);
  expect(events().filter((text) => text.startsWith(BLOCKED))).toHaveLength(2);
  await allow(1);
  await cluster.advance('30m');
  expect(events().filter((text) => text === RECOVERED)).toHaveLength(2);
});

test('a node that goes leaves the gauge, and its successor starts afresh', async () => {
  const { cluster, node, events, gauge } = stuck();
  await cluster.settle();
  await cluster.delete(Node, NODE);
  await cluster.settle();
  expect(await gauge()).toEqual({ 'termination/BudgetBlocksEviction': 0 });
  node({ spec: { taints: [DISRUPTED] } });
  await cluster.settle();
  expect(events()).toEqual([expect.stringContaining(BLOCKED), expect.stringContaining(BLOCKED)]);
});

test('a check that throws hides no other, announces no recovery and is tried again', async () => {
  let state = 'finding';
  const moody: NodeCheck = {
    name: 'moody',
    run() {
      if (state === 'broken') throw new Error('boom');
      return state === 'finding' ? [{ reason: 'Mood', message: 'Node is moody', advice: 'Wait.' }] : [];
    },
  };
  const after: NodeCheck = {
    name: 'after',
    run: () => (state === 'broken' ? [{ reason: 'After', message: 'Still heard', advice: 'Good.' }] : []),
  };
  const { cluster, node, events, gauge } = setUp({ checks: [moody, after] });
  node();
  await cluster.settle();
  state = 'broken';
  await cluster.reconcile(Node, NODE);
  await cluster.settle();
  expect(cluster).toHaveLogged({
    level: 'error',
    message: 'Cannot run an inflight check',
    fields: { check: 'moody' },
  });
  expect(await gauge()).toEqual({ 'moody/Mood': 1, 'after/After': 1 });
  state = 'fine';
  await cluster.advance('1m');
  expect(events()).toEqual(['Node is moody. Wait.', 'Still heard. Good.', RECOVERED]);
});

test('on a healthy node, pods, budgets, heartbeats and time cost no check', async () => {
  const { cluster, node, pod, budget, events } = setUp();
  node();
  await cluster.settle();
  cluster.clearHistory();
  const stored = pod('db-0');
  budget('db');
  await cluster.settle();
  await cluster.delete(Pod, stored);
  const conditions = [{ type: 'Ready', status: 'True', lastHeartbeatTime: '2030-01-01T00:00:00Z' }];
  cluster.setStatus(Node, NODE, { conditions, images: [{ names: ['i'] }] });
  await cluster.advance('24h');
  expect([...cluster.passes, ...events()]).toEqual([]);
});

test('a manager that watches one namespace still finds blockers in the others', async () => {
  const cluster = createTestCluster({ controllers: [inflightCheckController()], watchNamespaces: ['team'] });
  const { events } = stuck(setUp({}, cluster));
  await cluster.settle();
  expect(events()).toEqual([expect.stringContaining(BLOCKED)]);
});

test('NodeClaims are used from when they are served', async () => {
  const cluster = createTestCluster({ controllers: [inflightCheckController()] });
  const { node, claim, events } = setUp({}, cluster);
  node();
  await cluster.settle();
  expect(events()).toEqual([]);
  cluster.addKind(NodeClaim);
  claim({ spec: { resources: { requests: { 'fake.com/gpu': '1' } } } });
  await cluster.advance('1m');
  expect(events()).toEqual([expect.stringContaining('Expected resource "fake.com/gpu"')]);
});

describe('options', () => {
  test('it may write nothing but Events, and a disabled check takes its rights along', () => {
    const { cluster, namespaces } = rbacFor([inflightCheckController()]);
    const others = cluster.filter(({ resources }) => resources?.[0] !== 'events');
    expect(new Set(others.flatMap(({ verbs }) => verbs))).toEqual(new Set(['get', 'list', 'watch']));
    expect(rbacFor([inflightCheckController()], { watchNamespaces: ['team'] })).toEqual({
      cluster,
      namespaces,
    });
    expect(namespaces).toMatchObject({ default: [{ resources: ['events'] }] });
    const narrow = rbacFor([inflightCheckController({ disable: ['termination', 'initialization'] })]);
    expect(narrow.cluster.flatMap(({ resources }) => resources).sort()).toEqual(['nodeclaims', 'nodes']);
  });

  test.each([
    [{ disable: ['shap'] }, 'disable: "shap" is not one of termination, initialization, shape'],
    [{ checks: [{ name: 'shape', run: () => [] }] }, 'Two inflight checks are named "shape"'],
    [{ termination: { cordonedFor: '1 day' } }, 'termination.cordonedFor: invalid duration'],
    [{ initialization: { timeout: -1 } }, 'initialization.timeout: -1 is negative'],
    [{ shape: { threshold: 90 } }, 'shape.threshold: 90 is not above 0 and up to 1'],
    [
      { shape: { instanceTypes: { a: { cpu: 'four' } } } },
      'shape.instanceTypes.a.cpu: "four" is not a quantity',
    ],
  ])('%j is refused', (options, cause) => expect(() => inflightCheckController(options)).toThrow(cause));
});

test('it is idempotent', async () => {
  const { cluster, gauge } = stuck();
  await cluster.checkIdempotence();
  expect(await gauge()).toEqual({ 'termination/BudgetBlocksEviction': 1 });
});

test('a crash at any point of a drain ends in the same findings', async () => {
  // The controller writes only Events, so a drainer in the same manager supplies the points to crash at.
  const drainer = () =>
    defineController({
      name: 'drainer',
      for: Pod,
      access: [{ kind: Pod, verbs: ['delete'] }],
      async reconcile(pod, { client }) {
        if (pod.metadata.annotations) await client.delete(Pod, pod, { gracePeriodSeconds: 0 });
      },
    });
  const { crashPoints } = await checkCrashSafety(async ({ createCluster }) => {
    const cluster = createCluster({ controllers: () => [inflightCheckController(), drainer()] });
    const { pod, gauge } = stuck(setUp({}, cluster));
    for (const name of ['a', 'b']) pod(name, PINNED);
    await cluster.settle();
    expect(cluster).toHaveEvent({ message: new RegExp(BLOCKED) });
    return Object.entries(await gauge()).filter(([, count]) => count !== 0);
  });
  expect(crashPoints).toHaveLength(2);
});
