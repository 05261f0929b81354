import { Node } from '@evenkeel/runtime';
import { cordon, minutesAgo, NODE, ownedBy, READY, setUp } from '../cluster.fixture';
import { NodePool, Provisioner } from '../cluster/karpenter';

const taint = (key: string, more = {}) => ({ key, effect: 'NoSchedule', ...more });
const ready = (status: string, minutes: number, more = {}) => ({
  conditions: [{ type: 'Ready', status, lastTransitionTime: minutesAgo(minutes), ...more }],
});
const startupTaints = [taint('my.startup.taint'), taint('second')];
const STARTUP = 'Startup taint "my.startup.taint:NoSchedule" is still on the node';

test('a node that never became Ready is explained after an hour, with its age', async () => {
  const { cluster, node, events } = setUp();
  node(
    { status: ready('False', 50, { reason: 'KubeletNotReady', message: 'cni plugin not initialized' }) },
    '50m',
  );
  await cluster.advance('9m59s');
  expect(events()).toEqual([]);
  await cluster.advance('1s');
  expect(events()).toEqual([
    expect.stringContaining(
      'Node status is NotReady: KubeletNotReady: cni plugin not initialized (uninitialized for 1h)',
    ),
  ]);
});

test('each taint and each requested resource is named, but no device that nobody asked for', async () => {
  const { node, claim, messages } = setUp();
  const taints = [...startupTaints, taint('karpenter.sh/unregistered'), taint('dedicated')];
  node({ spec: { taints }, status: { allocatable: { cpu: '4', 'fake.com/vendor-b': '0' } } });
  const requests = { cpu: '1', 'fake.com/vendor-a': '1', 'fake.com/vendor-b': 1, 'fake.com/none': '0' };
  claim({
    spec: { startupTaints, resources: { requests } },
    status: { capacity: { 'fake.com/unasked': '1' } },
  });
  expect(await messages()).toEqual([
    STARTUP,
    'Startup taint "second:NoSchedule" is still on the node',
    'Temporary taint "karpenter.sh/unregistered:NoSchedule" is still on the node',
    'Expected resource "fake.com/vendor-a" didn\'t register on the node',
    'Expected resource "fake.com/vendor-b" didn\'t register on the node',
  ]);
});

test.each([
  [NodePool, 'karpenter.sh/nodepool', { template: { spec: { startupTaints } } }],
  [Provisioner, 'karpenter.sh/provisioner-name', { startupTaints }],
])(
  'with no claim, startup taints come from the template and requests from pods (%#)',
  async (kind, label, spec) => {
    const { node, pod, seed, messages } = setUp();
    seed(kind, 'pool', { spec });
    const taints = [startupTaints[0], taint('second', { effect: 'NoExecute' })];
    node({ metadata: { labels: { [label]: 'pool' } }, spec: { taints } });
    pod('trainer', {
      spec: { containers: [{ name: 'c', resources: { requests: { 'fake.com/vendor-a': '1' } } }] },
    });
    expect(await messages()).toEqual([
      STARTUP,
      'Expected resource "fake.com/vendor-a" didn\'t register on the node',
    ]);
  },
);

test('a missing instance type hides nothing and is no finding', async () => {
  const { node, reasons } = setUp({ shape: { instanceTypes: { large: { cpu: '4' } } } });
  node({ metadata: { labels: { 'karpenter.sh/provisioner-name': 'gone' } }, status: { conditions: [] } });
  expect(await reasons()).toEqual(['NotReady']);
});

test("where the Node shows no cause, Karpenter's is passed on", async () => {
  const { node, claim, messages } = setUp();
  node();
  const message = 'DRA driver "gpu.example" has not published a complete resource pool';
  claim({ status: { conditions: [{ type: 'Initialized', status: 'Unknown', message }] } });
  expect(await messages()).toEqual([
    `Karpenter has not marked the node initialized: Initialized=Unknown: ${message}`,
  ]);
});

const tainted = (...taints: object[]) => ({ spec: { taints } });
const late = { timeAdded: minutesAgo(5) };
const initialized = { 'karpenter.sh/nodepool': 'p', 'karpenter.sh/initialized': 'true' };
test.each([
  [
    'never posted a status',
    { status: ready('Unknown', 100, { reason: 'NodeStatusNeverUpdated' }) },
    ['NotReady'],
  ],
  [
    'awaits its cloud provider',
    tainted(taint('node.cloudprovider.kubernetes.io/uninitialized')),
    ['TemporaryTaint'],
  ],
  ['awaits a readiness rule', tainted(taint('readiness.k8s.io/network')), ['TemporaryTaint']],
  [
    "has the autoscaler's startup taint",
    tainted(taint('startup-taint.cluster-autoscaler.kubernetes.io/x')),
    ['StartupTaint'],
  ],
  ['has a configured startup taint', tainted(taint('agent.example/starting')), ['StartupTaint']],
  [
    "has a CNI's or CSI driver's startup taint",
    tainted(taint('node.cilium.io/agent-not-ready')),
    ['StartupTaint'],
  ],
  [
    'Karpenter initialized, but whose startup taint came back',
    { metadata: { labels: initialized }, ...tainted(taint('ebs.csi.aws.com/agent-not-ready')) },
    ['StartupTaint'],
  ],
  ['fell silent while starting', { status: ready('Unknown', 80) }, ['NotReady']],
  ['has a permanent taint', tainted(taint('dedicated')), []],
  ['got a startup taint much later', tainted(taint('agent.example/starting', late)), []],
  ['was drained and switched off', { spec: cordon(20), status: ready('Unknown', 15) }, []],
  ['is rebooting', { status: ready('Unknown', 9), ...tainted(taint('node.kubernetes.io/unreachable')) }, []],
  [
    'is Ready, but has had no route since some minutes into its start',
    tainted(taint('node.kubernetes.io/network-unavailable', { timeAdded: minutesAgo(115) })),
    ['TemporaryTaint'],
  ],
  [
    'has just come back from a long outage',
    {
      status: ready('True', 0),
      ...tainted(taint('node.kubernetes.io/unreachable', { timeAdded: minutesAgo(90) })),
    },
    [],
  ],
  ['has just recovered', tainted(taint('node.kubernetes.io/unreachable', late)), []],
  ['Karpenter initialized', { metadata: { labels: initialized }, status: ready('False', 120) }, []],
  [
    'is being deleted',
    { metadata: { deletionTimestamp: minutesAgo(0), finalizers: ['a/b'] }, status: ready('False', 120) },
    [],
  ],
])('a node that %s', async (_, parts, expected) => {
  const { node, reasons } = setUp({ initialization: { startupTaints: ['agent.example/'] } });
  node(parts);
  expect(await reasons()).toEqual(expected);
});

describe.each(['Unknown', 'False'])('a node that turned Ready=%s long after its creation', (status) => {
  test.each([
    ['a DaemonSet', { metadata: { ownerReferences: ownedBy('DaemonSet') } }],
    ['a pod that tolerates all', { spec: { tolerations: [{ operator: 'Exists' }] } }],
    ['a pod that never ran', { status: { phase: 'Pending' } }],
  ])('is reported if it has only %s', async (_, parts) => {
    const { cluster, node, pod, events } = setUp();
    node({ status: ready(status, 9) }, '5h');
    pod('p', parts);
    await cluster.advance('59s');
    expect(events()).toEqual([]);
    await cluster.advance('1s');
    expect(events()).toEqual([
      expect.stringContaining('NotReady (5h1m old, with no sign that it was ever Ready)'),
    ]);
  });

  test('broke later if a workload has run on it', async () => {
    const { node, pod, reasons } = setUp();
    node({ status: ready(status, 90), ...tainted(taint('node.kubernetes.io/not-ready')) }, '5h');
    pod('p', {
      spec: {
        tolerations: [{ key: 'node.kubernetes.io/not-ready', operator: 'Exists', effect: 'NoExecute' }],
      },
    });
    expect(await reasons()).toEqual([]);
  });
});

test('a node that was seen healthy is never uninitialized, however soon it broke', async () => {
  const { cluster, node, events } = setUp();
  node({ status: { conditions: READY } }, '0s');
  await cluster.settle();
  cluster.setStatus(Node, NODE, ready('False', 0));
  await cluster.advance('2h');
  expect(events()).toEqual([]);
});

test('a node that was seen starting has not recovered by falling silent', async () => {
  const { cluster, node, gauge } = setUp();
  node({ status: ready('False', 120) });
  await cluster.settle();
  cluster.setStatus(Node, NODE, ready('Unknown', 0));
  await cluster.settle();
  expect(await gauge()).toEqual({ 'initialization/NotReady': 1 });
});
