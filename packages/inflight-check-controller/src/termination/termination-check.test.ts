import { Namespace, Node, PersistentVolumeClaim } from '@evenkeel/runtime';
import {
  annotated,
  condition,
  cordon,
  deleted,
  DISRUPTED,
  minutesAgo,
  NODE,
  OF_MACHINE,
  ownedBy,
  SCALE_DOWN,
  scaleDown,
  setUp,
} from '../cluster.fixture';
import { Machine } from '../cluster/cluster-api';
import { MachineDrainRule } from '../cluster/drain-rules';

const BLOCKED = "Can't drain node, PDB shop/db is blocking evictions";

const DRAINS = {
  karpenter: { spec: { taints: [DISRUPTED] } },
  provisioner: {
    metadata: { ...deleted('karpenter.sh/termination'), labels: { 'karpenter.sh/provisioner-name': 'p' } },
  },
  autoscaler: { spec: { taints: [SCALE_DOWN] } },
  kubectl: { spec: cordon(31) },
  clusterApi: { metadata: OF_MACHINE, spec: cordon(31) },
  unknown: { metadata: deleted('example.dev/drain') },
};

describe('budgets', () => {
  test.each(Object.entries(DRAINS))('block a drain by %s', async (_, drain) => {
    const { node, pod, budget, findings } = setUp();
    node(drain);
    pod('db-0');
    budget('db', { spec: { maxUnavailable: 0 } });
    expect(await findings()).toMatchObject([
      { message: BLOCKED, detail: 'pod shop/db-0; it never allows a disruption' },
    ]);
  });

  test('every one is named, and overlapping ones with their pod though each allows a disruption', async () => {
    const { node, pod, budget, messages } = setUp();
    node(DRAINS.karpenter);
    for (const app of ['db', 'queue', 'web']) pod(app, { metadata: { labels: { app } } });
    const of = (app: string) => ({ selector: { matchLabels: { app } } });
    budget('db');
    budget('queue', { spec: of('queue') });
    for (const name of ['web-a', 'web-b'])
      budget(name, { spec: of('web'), status: { disruptionsAllowed: 1 } });
    expect(await messages()).toEqual([
      BLOCKED,
      "Can't drain node, PDB shop/queue is blocking evictions",
      "Can't drain node, PDBs shop/web-a, shop/web-b overlap on pod shop/web",
    ]);
  });

  const unready = { status: { conditions: [] } };
  const backlog = Object.fromEntries(
    Array.from({ length: 2001 }, (_, index) => [`p${index}`, minutesAgo(0)]),
  );
  test.each([
    ['another namespace', {}, { metadata: { namespace: 'other' } }, false],
    ['no selector', {}, { spec: { selector: undefined } }, false],
    ['an empty selector', { metadata: { labels: undefined } }, { spec: { selector: {} } }, true],
    ['an invalid selector', {}, { spec: { selector: { matchLabels: { app: 'a b' } } } }, false],
    ['a pending pod', { status: { phase: 'Pending' } }, {}, false],
    ['an unready pod, the rest healthy', unready, {}, false],
    ['an unready pod, too few healthy', unready, { status: { currentHealthy: 0 } }, true],
    [
      'AlwaysAllow',
      unready,
      { spec: { unhealthyPodEvictionPolicy: 'AlwaysAllow' }, status: { currentHealthy: 0 } },
      false,
    ],
    ['a stale status', {}, { status: { observedGeneration: 0, disruptionsAllowed: 1 } }, true],
    ['a backlog', {}, { status: { disruptedPods: backlog, disruptionsAllowed: 1 } }, true],
  ])('with %s', async (_, podParts, budgetParts, blocks) => {
    const { node, pod, budget, messages } = setUp();
    node(DRAINS.karpenter);
    pod('db-0', podParts);
    budget('db', budgetParts);
    expect(await messages()).toEqual(blocks ? [BLOCKED] : []);
  });

  test.each([
    ['karpenter', 'pod shop/daemon'],
    ['provisioner', 'pod shop/tolerant'],
    ['kubectl', 'pod shop/tolerant'],
  ])('apply only to the pods that %s evicts', async (drainer, expected) => {
    const { node, pod, budget, findings } = setUp();
    node(DRAINS[drainer]);
    budget('db');
    pod('daemon', { metadata: { ownerReferences: ownedBy('DaemonSet') } });
    pod('tolerant', { spec: { tolerations: [{ operator: 'Exists' }] } });
    pod('static', { metadata: { ownerReferences: [], annotations: { 'kubernetes.io/config.mirror': 'x' } } });
    pod('done', { status: { phase: 'Succeeded' } });
    pod('elsewhere', { spec: { nodeName: 'other' } });
    expect(await findings()).toMatchObject([{ detail: `${expected}; 1 healthy, 1 required` }]);
  });
});

test.each([
  ['karpenter', ['pod shop/new has do not disrupt annotation', 'pod shop/old has do not evict annotation']],
  [
    'autoscaler',
    [
      'pod shop/bare is not owned',
      'pod shop/scratch has local storage',
      'pod shop/unsafe is marked not safe to evict',
    ],
  ],
  [
    'kubectl',
    [
      'pod shop/bare is not owned',
      'pod shop/bare-safe is not owned',
      'pod shop/scratch has an emptyDir volume',
    ],
  ],
  ['clusterApi', ['pod shop/waited must complete first']],
  ['unknown', []],
])('%s is held only by its own rules', async (drainer, expected) => {
  const { node, pod, messages } = setUp();
  node(DRAINS[drainer]);
  const safeToEvict = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
  pod('bare', { metadata: { ownerReferences: [] } });
  pod('bare-safe', { metadata: { ownerReferences: [], annotations: { [safeToEvict]: 'true' } } });
  pod('new', annotated('karpenter.sh/do-not-disrupt'));
  pod('old', annotated('karpenter.sh/do-not-evict'));
  pod('scratch', { spec: { volumes: [{ name: 'v', emptyDir: {} }] } });
  pod('unsafe', annotated(safeToEvict, 'false'));
  pod('waited', { metadata: { labels: { 'cluster.x-k8s.io/drain': 'wait-completed' } } });
  expect(await messages()).toEqual(expected.map((text) => `Can't drain node, ${text}`));
});

test('the autoscaler is held by local storage, system pods and custom controllers, unless its flags say no', async () => {
  const { node, pod, findings } = setUp();
  node(DRAINS.autoscaler);
  const spec = { volumes: [{ name: 'v', emptyDir: {} }] };
  pod('disk', { spec });
  pod('expendable', {
    spec,
    ...annotated('cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes', 'v'),
  });
  pod('memory', { spec: { volumes: [{ name: 'v', emptyDir: { medium: 'Memory' } }] } });
  pod('dns', { metadata: { namespace: 'kube-system' } });
  pod('kafka', { metadata: { ownerReferences: ownedBy('StrimziPodSet') } });
  pod('filler', { spec: { ...spec, priority: -11 } });
  pod('agent', { spec, ...annotated('cluster-autoscaler.kubernetes.io/daemonset-pod') });
  expect(await findings()).toMatchObject([
    { reason: 'SystemPod', subject: 'kube-system/dns', age: '5m' },
    { reason: 'LocalStorage', subject: 'shop/disk' },
    { reason: 'CustomController', subject: 'shop/kafka' },
  ]);
  const autoscaler = {
    skipNodesWithLocalStorage: false,
    skipNodesWithSystemPods: false,
    skipNodesWithCustomControllerPods: false,
  };
  expect(await findings({ termination: { autoscaler } })).toEqual([]);
});

describe('do-not-disrupt with a duration', () => {
  test('ends by itself', async () => {
    const { cluster, node, pod, events } = setUp();
    node(DRAINS.karpenter);
    pod('job', {
      ...annotated('karpenter.sh/do-not-disrupt', '1h5m'),
      status: { startTime: minutesAgo(60) },
    });
    await cluster.advance('4m59s');
    expect(events()).toEqual([
      expect.stringContaining('do not disrupt annotation (until 2030-01-01T00:05:00Z)'),
    ]);
    await cluster.advance('1s');
    expect(cluster).toHaveEvent({ reason: 'PassedInflightCheck' });
  });

  test.each([
    ['5m', 1],
    ['false', 0],
    ['-5m', 0],
    ['0', 0],
    ['1d', 0],
    ['99999999999999h', 0],
  ])('%j on a pod that has not started', async (value, count) => {
    const { node, pod, findings } = setUp();
    node(DRAINS.karpenter);
    pod('job', annotated('karpenter.sh/do-not-disrupt', value));
    expect(await findings()).toHaveLength(count);
  });
});

test('a cordon counts after the configured time', async () => {
  const { cluster, node, pod, budget, events } = setUp({ termination: { cordonedFor: '15m' } });
  node({ spec: cordon(10) });
  pod('db-0');
  budget('db');
  await cluster.advance('4m59s');
  expect(events()).toEqual([]);
  await cluster.advance('1s');
  expect(events()).toEqual([expect.stringContaining(BLOCKED)]);
});

test.each([
  [
    'unknown',
    "Can't drain node, pod shop/held is stuck terminating (1m overdue; held by finalizer example.dev/backup)",
  ],
  [
    'karpenter',
    'Pod shop/held is stuck terminating (1m overdue; held by finalizer example.dev/backup). The drain goes on',
  ],
])('a pod is stuck a minute after its grace period, under %s', async (drainer, text) => {
  const { cluster, node, pod, budget, events } = setUp();
  node(DRAINS[drainer]);
  budget('db');
  pod('held', { metadata: deleted('example.dev/backup') });
  await cluster.advance('59s');
  expect(events()).toEqual([]);
  await cluster.advance('1s');
  expect(events()).toEqual([expect.stringContaining(text)]);
});

test('a volume is named once no pod needs it', async () => {
  const { node, pod, seed, attachment, findings } = setUp();
  node(DRAINS.karpenter);
  pod('db-0', { spec: { volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }] } });
  seed(PersistentVolumeClaim, 'data', { spec: { volumeName: 'used' } });
  attachment('used');
  attachment('left', { detachError: { message: 'disk\nis busy' } });
  expect(await findings()).toMatchObject([
    {
      message: 'Volume left is still attached to the node',
      detail: 'VolumeAttachment csi-left: disk is busy',
    },
  ]);
});

test('the deadline is named, can be brought forward, and ends the wait for volumes', async () => {
  const { cluster, node, claim, attachment, messages } = setUp();
  node();
  const stored = claim({
    metadata: deleted('karpenter.sh/termination', 10),
    spec: { terminationGracePeriod: '1h' },
  });
  attachment('left');
  expect(await messages()).toEqual([
    'Drain deadline is 2030-01-01T00:50:00Z',
    expect.stringContaining('Volume left'),
  ]);
  const annotations = { 'karpenter.sh/nodeclaim-termination-timestamp': minutesAgo(1) };
  await cluster.update({ ...stored, metadata: { ...stored.metadata, annotations } });
  expect(await messages()).toEqual([]);
});

test("a deleted Machine's hooks are named", async () => {
  const { node, seed, messages } = setUp();
  node({ metadata: OF_MACHINE });
  const hook = 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup';
  seed(Machine, 'm', { metadata: { ...deleted('machine.cluster.x-k8s.io'), annotations: { [hook]: 'x' } } });
  expect(await messages()).toEqual([`Can't remove node, Machine shop/m has hook ${hook}`]);
});

test("with nothing else to blame, the node's finalizer is named after ten minutes", async () => {
  const { cluster, node, events } = setUp();
  node(DRAINS.unknown);
  await cluster.advance('9m59s');
  expect(events()).toEqual([]);
  await cluster.advance('1s');
  expect(events()).toEqual([
    expect.stringContaining('Node is deleted but held by finalizer example.dev/drain'),
  ]);
});

test("a pod's long grace period is named, and not blamed on the node's finalizer", async () => {
  const { node, pod, findings } = setUp();
  node({ metadata: deleted('example.dev/drain', 20) });
  pod('slow', { metadata: deleted('example.dev/pod', -40) });
  pod('agent', { metadata: { ...deleted('example.dev/pod', -40), ownerReferences: ownedBy('DaemonSet') } });
  expect(await findings()).toMatchObject([
    {
      reason: 'PodShuttingDown',
      subject: 'shop/slow',
      detail: `its grace period ends at ${minutesAgo(-40)}`,
    },
  ]);
});

test.each([
  ['provisioner', ['DoNotEvict']],
  ['karpenter', ['BudgetBlocksEviction', 'DoNotEvict']],
])('do-not-evict hides a budget only where it is surely honoured: %s', async (drainer, expected) => {
  const { node, pod, budget, reasons } = setUp();
  node(DRAINS[drainer]);
  pod('old', annotated('karpenter.sh/do-not-evict'));
  budget('db');
  expect(await reasons()).toEqual(expected);
});

test("assumeDrain takes the node's own drainer, or the one named", async () => {
  const { node, claim, pod, attachment, reasons } = setUp();
  node({ metadata: { labels: { 'karpenter.sh/initialized': 'true' } } });
  pod('bare', { metadata: { ownerReferences: [], annotations: { 'karpenter.sh/do-not-disrupt': 'true' } } });
  attachment('any');
  expect(await reasons()).toEqual([]);
  expect(await reasons({ assumeDrain: true })).toEqual(['PodNotOwned']);
  claim();
  expect(await reasons({ assumeDrain: true })).toEqual(['DoNotDisrupt']);
  expect(await reasons({ assumeDrain: 'kubectl' })).toEqual(['PodNotOwned']);
});

test('a cordon with no taint is timed by its write, not by the age of the node', async () => {
  const { cluster, node, pod, budget, events } = setUp();
  node();
  pod('db-0');
  budget('db');
  await cluster.patch(Node, NODE, { spec: { unschedulable: true } });
  await cluster.advance('29m');
  expect(events()).toEqual([]);
  await cluster.advance('1m');
  expect(events()).toEqual([expect.stringContaining(BLOCKED)]);
});

test('a drain that takes too long says what was ruled out, and where to look', async () => {
  const { cluster, node, pod, events } = setUp();
  node({ spec: { taints: [scaleDown(29)] } });
  pod('db-0');
  await cluster.advance('59s');
  expect(events()).toEqual([]);
  await cluster.advance('1s');
  expect(events()).toEqual([
    expect.stringMatching(
      /drained by cluster-autoscaler, and no known cause fits \(for 30m; ruled out: budgets.*not evicted: shop\/db-0\)\. Read the autoscaler's log.*admission webhook/,
    ),
  ]);
});

test("a pod that Karpenter has abandoned explains no stall, and the claim's condition is quoted", async () => {
  const { node, claim, pod, findings } = setUp();
  node();
  const conditions = [
    condition('Drained=True'),
    condition('VolumesDetached=Unknown', 'AwaitingVolumeDetachment'),
  ];
  claim({ metadata: deleted('karpenter.sh/termination', 40), status: { conditions } });
  pod('held', { metadata: deleted('example.dev/backup', 30) });
  expect(await findings()).toMatchObject([
    {
      reason: 'DrainStalled',
      detail: expect.stringContaining('VolumesDetached=Unknown: AwaitingVolumeDetachment'),
    },
    { reason: 'PodStuckTerminating' },
  ]);
});

test('a taint with no time is timed by its write, not by the age of the node', async () => {
  const { cluster, node, events } = setUp();
  node();
  await cluster.patch(Node, NODE, { spec: { taints: [{ ...DISRUPTED, timeAdded: undefined }] } });
  await cluster.advance('29m');
  expect(events()).toEqual([]);
  await cluster.advance('1m');
  expect(events()).toEqual([expect.stringContaining('drained by karpenter')]);
});

test("a budget that waits for an evicted pod's replacement is named after five minutes", async () => {
  const { cluster, node, pod, budget, events } = setUp();
  node(DRAINS.karpenter);
  pod('db-0');
  budget('db', { spec: { maxUnavailable: 1 }, status: { expectedPods: 2 } });
  await cluster.advance('4m59s');
  expect(events()).toEqual([]);
  await cluster.advance('1s');
  expect(events()).toEqual([expect.stringContaining("waits for the workload's unhealthy pods")]);
});

describe('Cluster API', () => {
  const leaving = deleted('machine.cluster.x-k8s.io', 5);
  test.each([
    [{}, {}, ['BudgetBlocksEviction', 'VolumeAttached']],
    [{ 'machine.cluster.x-k8s.io/exclude-node-draining': '' }, {}, ['VolumeAttached']],
    [{ 'machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach': '' }, {}, ['BudgetBlocksEviction']],
    [{}, { nodeDrainTimeout: '4m', nodeVolumeDetachTimeout: '0s' }, ['VolumeAttached']],
    [
      {},
      { deletion: { nodeDrainTimeoutSeconds: 600, nodeVolumeDetachTimeoutSeconds: 60 } },
      ['BudgetBlocksEviction'],
    ],
  ])('waits as its Machine says: %j %j', async (annotations, spec, expected) => {
    const { node, machine, pod, budget, attachment, reasons } = setUp();
    node({ metadata: OF_MACHINE });
    machine({ metadata: { ...leaving, annotations }, spec });
    pod('db-0');
    budget('db');
    attachment('left', { detachError: { message: 'busy' } });
    expect(await reasons()).toEqual(expected);
  });

  test('follows the first MachineDrainRule that selects the Machine and the pod', async () => {
    const { node, machine, pod, budget, seed, findings } = setUp();
    node({ metadata: OF_MACHINE });
    machine({ metadata: leaving });
    seed(Namespace, 'batch', { metadata: { labels: { team: 'data' } } });
    pod('db-0');
    budget('db');
    pod('job', { metadata: { namespace: 'batch' } });
    const rule = (name: string, behavior: string, spec: object) =>
      seed(MachineDrainRule, name, { spec: { drain: { behavior }, ...spec } });
    rule('a', 'Drain', { machines: [{ selector: { matchLabels: { other: 'machine' } } }] });
    rule('b', 'WaitCompleted', { pods: [{ namespaceSelector: { matchLabels: { team: 'data' } } }] });
    rule('c', 'Skip', {});
    expect(await findings()).toMatchObject([
      {
        reason: 'WaitCompleted',
        subject: 'batch/job',
        advice: expect.stringContaining('MachineDrainRule b'),
      },
    ]);
  });
});

test('a node that the autoscaler has marked, and whose pod fits nowhere else, is reported', async () => {
  const { node, pod, findings } = setUp();
  node({ metadata: { labels: { disk: 'rare' } }, spec: { taints: [scaleDown(180)] } });
  pod('pinned', { spec: { nodeSelector: { disk: 'rare' } } });
  expect(await findings()).toMatchObject([
    {
      reason: 'DrainStalled',
      detail: expect.stringContaining('not evicted: shop/pinned'),
      advice: expect.stringContaining('fit on other nodes'),
    },
  ]);
});

describe('Karpenter', () => {
  const labels = { 'karpenter.sh/nodepool': 'p', 'karpenter.sh/initialized': 'true' };

  test.each([
    [{}, ['DoNotDisrupt']],
    [deleted('karpenter.sh/termination'), []],
  ])("heeds the node's own do-not-disrupt only before a drain: %j", async (metadata, expected) => {
    const { node, reasons } = setUp();
    node({ metadata: { labels, annotations: { 'karpenter.sh/do-not-disrupt': 'true' }, ...metadata } });
    expect(await reasons({ assumeDrain: true })).toEqual(expected);
  });

  test('before 1.0 leaves the pods that tolerate its taint of that time', async () => {
    const { node, pod, budget, findings } = setUp();
    const old = { key: 'karpenter.sh/disruption', value: 'disrupting' };
    node({ spec: { taints: [{ ...DISRUPTED, ...old }] } });
    pod('old', { spec: { tolerations: [old] } });
    pod('new', { spec: { tolerations: [{ key: DISRUPTED.key, operator: 'Exists' }] } });
    budget('db');
    expect(await findings()).toMatchObject([{ detail: expect.stringMatching(/^pod shop\/new;/) }]);
  });

  test('has the whole timeout to drain a Node that it has deleted', async () => {
    const { node, pod, reasons } = setUp();
    node({ metadata: { labels, ...deleted('karpenter.sh/termination', 40) } });
    pod('slow', { metadata: deleted('example.dev/pod', -20) });
    expect(await reasons()).toEqual(['PodShuttingDown']);
    expect(await reasons({ termination: { timeout: '2h' } })).toEqual([]);
  });

  test.each([
    [9, []],
    [10, ['NodeFinalizer']],
  ])('has ten minutes from the end of the drain to end the instance: %d', async (minutes, expected) => {
    const { node, claim, reasons } = setUp();
    const metadata = deleted('karpenter.sh/termination', 20);
    const drained = { ...condition('Drained=True'), lastTransitionTime: minutesAgo(minutes) };
    node({ metadata });
    claim({ metadata, status: { conditions: [drained] } });
    expect(await reasons()).toEqual(expected);
  });
});
