import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Node, Pod, VolumeAttachment } from '@evenkeel/runtime';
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
  READY,
  scaleDown,
  setUp,
} from './cluster.fixture';
import { Machine } from './cluster/cluster-api';
import { NodeClaim, NodePool } from './cluster/karpenter';

type World = ReturnType<typeof setUp>;
/** Makes the trouble, and returns what a reader of the advice, or the component that it names, then does. */
type Case = [reason: string, advice: string, trouble: (world: World) => () => unknown];

/** These need the real controller manager or real RBAC, and are followed in e2e/inflight. */
const ON_A_REAL_SERVER = ['BudgetBlocksEviction', 'OverlappingBudgets', 'CannotSee'];

const POD = { namespace: 'shop', name: 'p' };
const SAFE = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const KARPENTER = {
  metadata: { labels: { 'karpenter.sh/initialized': 'true' } },
  spec: { taints: [DISRUPTED] },
};
const AUTOSCALER = { spec: { taints: [scaleDown(1)] } };
const LEAVING = deleted('machine.cluster.x-k8s.io');
const HOOK = 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup';
const NO_FINALIZERS = { metadata: { finalizers: null } };
const NO_TAINTS = { spec: { taints: null, unschedulable: null } };
const without = (key: string) => ({ metadata: { annotations: { [key]: null } } });
const tainted = (key: string) => ({ spec: { taints: [{ key, effect: 'NoSchedule' }] } });

const onPod =
  (node: object, pod: object, patch: object): Case[2] =>
  (world) => {
    world.node(node);
    world.pod('p', pod);
    return () => world.cluster.patch(Pod, POD, patch);
  };
const onNode =
  (node: object, patch: object): Case[2] =>
  (world) => {
    world.node(node);
    return () => world.cluster.patch(Node, NODE, patch);
  };
const onStatus =
  (node: object, claim: object | undefined, status: object): Case[2] =>
  (world) => {
    world.node(node);
    if (claim) world.claim(claim);
    return () => world.cluster.setStatus(Node, NODE, status);
  };
const onPool =
  (type: string): Case[2] =>
  ({ cluster, seed }) => {
    const pool = seed(NodePool, 'pool', { status: { conditions: [condition(`${type}=False`)] } });
    return () => cluster.setStatus(NodePool, pool, { conditions: [condition(`${type}=True`)] });
  };
const sized = (capacity: object) => ({
  spec: { resources: { requests: capacity } },
  status: { capacity, conditions: [condition('Initialized=True')] },
});

const CASES: Case[] = [
  [
    'DoNotEvict',
    'remove its annotation karpenter.sh/do-not-evict',
    onPod(KARPENTER, annotated('karpenter.sh/do-not-evict'), without('karpenter.sh/do-not-evict')),
  ],
  [
    'DoNotDisrupt',
    'remove its annotation karpenter.sh/do-not-disrupt',
    onPod(KARPENTER, annotated('karpenter.sh/do-not-disrupt'), without('karpenter.sh/do-not-disrupt')),
  ],
  [
    'NotSafeToEvict',
    `remove its annotation ${SAFE}`,
    onPod(AUTOSCALER, annotated(SAFE, 'false'), without(SAFE)),
  ],
  [
    'PodNotOwned',
    'annotate it as safe to evict',
    onPod(AUTOSCALER, { metadata: { ownerReferences: [] } }, annotated(SAFE)),
  ],
  [
    'CustomController',
    `annotate it ${SAFE}=true`,
    onPod(AUTOSCALER, { metadata: { ownerReferences: ownedBy('Workflow') } }, annotated(SAFE)),
  ],
  [
    'LocalStorage',
    `list the volumes in its annotation ${SAFE}-local-volumes`,
    onPod(
      AUTOSCALER,
      { spec: { volumes: [{ name: 'v', emptyDir: {} }] } },
      annotated(`${SAFE}-local-volumes`, 'v'),
    ),
  ],
  [
    'PodStuckTerminating',
    'remove any whose controller is gone',
    onPod(KARPENTER, { metadata: deleted('example.dev/gone', 5) }, NO_FINALIZERS),
  ],
  [
    'SystemPod',
    'a budget that allows a disruption',
    ({ node, pod, budget }) => {
      const metadata = { namespace: 'kube-system' };
      node(AUTOSCALER);
      pod('p', { metadata });
      return () => budget('dns', { metadata, status: { disruptionsAllowed: 1 } });
    },
  ],
  [
    'ScaleDownDisabled',
    'remove its annotation',
    onNode(
      { ...AUTOSCALER, ...annotated('cluster-autoscaler.kubernetes.io/scale-down-disabled') },
      without('cluster-autoscaler.kubernetes.io/scale-down-disabled'),
    ),
  ],
  [
    'WaitCompleted',
    'remove its label',
    (world) => {
      world.machine({ metadata: LEAVING });
      const labelled = (value: string | null) => ({
        metadata: { labels: { 'cluster.x-k8s.io/drain': value } },
      });
      return onPod({ metadata: OF_MACHINE }, labelled('wait-completed'), labelled(null))(world);
    },
  ],
  [
    'MachineHook',
    'until the annotation is gone',
    ({ cluster, node, machine }) => {
      node({ metadata: OF_MACHINE });
      const stored = machine({ metadata: { ...LEAVING, annotations: { [HOOK]: '' } } });
      return () => cluster.patch(Machine, stored, without(HOOK));
    },
  ],
  [
    'VolumeAttached',
    'check the driver disk.example',
    ({ cluster, node, attachment }) => {
      node(KARPENTER);
      const stored = attachment('v', { detachError: { message: 'busy' } });
      return () => cluster.delete(VolumeAttachment, stored);
    },
  ],
  [
    'DrainDeadline',
    'Karpenter deletes the remaining pods',
    ({ cluster, node, claim, pod }) => {
      node();
      claim({ metadata: deleted('karpenter.sh/termination'), spec: { terminationGracePeriod: '1h' } });
      pod('p', annotated('karpenter.sh/do-not-disrupt'));
      return () => cluster.delete(Pod, POD, { gracePeriodSeconds: 0 });
    },
  ],
  [
    'PodReturns',
    "narrow its workload's tolerations",
    ({ cluster, node, pod }) => {
      node({ spec: { taints: [scaleDown(180)] } });
      pod('p', { spec: { tolerations: [{ operator: 'Exists' }] } });
      // Its successor goes elsewhere, and the drainer removes the empty node.
      return () => cluster.delete(Pod, POD, { gracePeriodSeconds: 0 }).then(() => cluster.delete(Node, NODE));
    },
  ],
  [
    'PodShuttingDown',
    'delete the pod with a shorter grace period',
    ({ cluster, node, pod }) => {
      node({ metadata: deleted('example.dev/drain', 20) });
      pod('p', { metadata: { deletionTimestamp: minutesAgo(-60), deletionGracePeriodSeconds: 4800 } });
      return () =>
        cluster
          .delete(Pod, POD, { gracePeriodSeconds: 0 })
          .then(() => cluster.patch(Node, NODE, NO_FINALIZERS));
    },
  ],
  [
    'NodeFinalizer',
    'Remove a finalizer',
    onNode({ metadata: deleted('example.dev/gone', 20) }, NO_FINALIZERS),
  ],
  [
    'DrainStalled',
    'remove the taint ToBeDeletedByClusterAutoscaler',
    onNode({ spec: { taints: [scaleDown(180)] } }, NO_TAINTS),
  ],
  ['LeftCordoned', 'uncordon it', onNode({ spec: cordon(60) }, NO_TAINTS)],
  [
    'DeletionStalled',
    'check that Karpenter is running',
    ({ cluster, claim }) => {
      const stored = claim({ metadata: deleted('karpenter.sh/termination', 60) });
      return () => cluster.patch(NodeClaim, stored, NO_FINALIZERS);
    },
  ],
  [
    'NotReady',
    "read the kubelet's log",
    onStatus({ status: { conditions: [] } }, undefined, { conditions: READY }),
  ],
  ['StartupTaint', 'its agent', onNode(tainted('node.cilium.io/agent-not-ready'), NO_TAINTS)],
  [
    'TemporaryTaint',
    'the cloud controller manager',
    onNode(tainted('node.cloudprovider.kubernetes.io/uninitialized'), NO_TAINTS),
  ],
  [
    'NotInitialized',
    'check that Karpenter is running',
    onNode({ metadata: { labels: { 'karpenter.sh/nodepool': 'p' } } }, { metadata: KARPENTER.metadata }),
  ],
  [
    'ResourceNotRegistered',
    'check its device plugin',
    ({ cluster, node, claim }) => {
      node();
      claim({ spec: { resources: { requests: { 'fake.com/gpu': '1' } } } });
      return () => {
        cluster.setStatus(Node, NODE, { allocatable: { 'fake.com/gpu': '1' } });
        return cluster.patch(Node, NODE, { metadata: KARPENTER.metadata });
      };
    },
  ],
  [
    'NoNode',
    'delete the Machine',
    ({ cluster, machine }) => {
      const stored = machine({ status: { failureReason: 'CreateError' } });
      return () => cluster.delete(Machine, stored);
    },
  ],
  ['PoolNotReady', 'correct the pool or its node class', onPool('NodeClassReady')],
  ['PoolFailing', 'check its node class', onPool('NodeRegistrationHealthy')],
  [
    'CapacityTooLow',
    'check its image',
    onStatus({ status: { capacity: { cpu: '1' } } }, sized({ cpu: '4' }), { capacity: { cpu: '4' } }),
  ],
  [
    'ResourceMissing',
    'device plugins',
    onStatus({}, sized({ 'fake.com/gpu': '1' }), { capacity: { 'fake.com/gpu': '1' } }),
  ],
];

test.each(CASES)('%s ends when one follows "%s"', async (reason, advice, trouble) => {
  const world = setUp();
  const follow = trouble(world);
  await world.cluster.settle();
  expect(await world.findings()).toContainEqual(
    expect.objectContaining({ reason, advice: expect.stringContaining(advice) }),
  );
  await follow();
  await world.cluster.settle();
  expect(await world.findings()).toEqual([]);
  expect(Object.values(await world.gauge()).filter(Boolean)).toEqual([]);
});

test('UnknownInstanceType ends when the type is added', async () => {
  const { node, reasons } = setUp();
  const labels = {
    ...KARPENTER.metadata.labels,
    'karpenter.sh/nodepool': 'p',
    'node.kubernetes.io/instance-type': 'new',
  };
  node({ metadata: { labels }, status: { capacity: { cpu: '4' } } });
  expect(await reasons({ shape: { instanceTypes: {} } })).toEqual(['UnknownInstanceType']);
  expect(await reasons({ shape: { instanceTypes: { new: { cpu: '4' } } } })).toEqual([]);
});

test('every reason in the manual is followed', () => {
  const manual = readFileSync(join(__dirname, '../../../docs/inflight-checks.md'), 'utf8');
  const documented = [...manual.matchAll(/^\| `([A-Z]\w+)` +\|/gm)].map(([, reason]) => reason);
  const followed = [...CASES.map(([reason]) => reason), ...ON_A_REAL_SERVER, 'UnknownInstanceType'];
  expect(new Set(documented)).toEqual(new Set(followed));
});
