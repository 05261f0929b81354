import { PersistentVolumeClaim } from '@evenkeel/runtime';
import fc from 'fast-check';
import {
  condition,
  cordon,
  deleted,
  DISRUPTED,
  minutesAgo,
  OF_MACHINE,
  ownedBy,
  scaleDown,
  setUp,
} from './cluster.fixture';

type World = ReturnType<typeof setUp>;

const RUNS = { seed: Number(process.env.SEED ?? 20221117), numRuns: 60 };
const INITIALIZED = { 'karpenter.sh/nodepool': 'pool', 'karpenter.sh/initialized': 'true' };
const KCP_HOOK = { 'pre-terminate.delete.hook.machine.cluster.x-k8s.io/kcp-cleanup': '' };
const taint = (key: string) => ({ key, effect: 'NoSchedule' });
const ready = (status: string, minutes: number) => ({
  conditions: [{ type: 'Ready', status, lastTransitionTime: minutesAgo(minutes) }],
});

/** Each way to begin a drain, that many minutes ago. */
const DRAINS: Record<string, (world: World, minutes: number, status?: object) => void> = {
  kubectl: ({ node }, minutes, status) => node({ spec: cordon(minutes), status }, '720h'),
  autoscaler: ({ node }, minutes, status) => node({ spec: { taints: [scaleDown(minutes)] }, status }, '720h'),
  deletion: ({ node }, minutes, status) =>
    node({ metadata: deleted('example.dev/drain', minutes), status }, '720h'),
  disruption: ({ node }, minutes, status) =>
    node(
      {
        metadata: { labels: INITIALIZED },
        spec: { taints: [{ ...DISRUPTED, timeAdded: minutesAgo(minutes) }] },
        status,
      },
      '720h',
    ),
  claim({ node, claim }, minutes, status) {
    node({ metadata: { labels: INITIALIZED }, status }, '720h');
    claim({ metadata: deleted('karpenter.sh/termination', minutes), spec: { terminationGracePeriod: '1h' } });
  },
  machine({ node, machine }, minutes, status) {
    node({ metadata: OF_MACHINE, spec: cordon(minutes), status }, '720h');
    machine({ metadata: { ...deleted('machine.cluster.x-k8s.io', minutes), annotations: KCP_HOOK } });
  },
  remoteMachine: ({ node }, minutes, status) =>
    node({ metadata: OF_MACHINE, spec: cordon(minutes), status }, '720h'),
};

/** Each way not to finish starting, for a node that many minutes old. */
const STARTS: Record<string, (world: World, minutes: number) => void> = {
  noStatus: ({ node }, minutes) => node({ status: { conditions: [] } }, `${minutes}m`),
  notReady: ({ node }, minutes) => node({ status: ready('False', minutes) }, `${minutes}m`),
  silent: ({ node }, minutes) => node({ status: ready('Unknown', Math.max(0, minutes - 20)) }, `${minutes}m`),
  cloud: ({ node }, minutes) =>
    node({ spec: { taints: [taint('node.cloudprovider.kubernetes.io/uninitialized')] } }, `${minutes}m`),
  agent: ({ node }, minutes) =>
    node({ spec: { taints: [taint('node.cilium.io/agent-not-ready')] } }, `${minutes}m`),
  unmarked: ({ node }, minutes) =>
    node({ metadata: { labels: { 'karpenter.sh/nodepool': 'pool' } } }, `${minutes}m`),
  claim: ({ claim }, minutes) =>
    claim(
      {
        status: { conditions: [condition('Launched=True'), condition('Registered=Unknown', 'NodeNotFound')] },
      },
      `${minutes}m`,
    ),
  machine: ({ machine }, minutes) =>
    machine(
      { status: { conditions: [condition('BootstrapReady=False', 'WaitingForControlPlaneAvailable')] } },
      `${minutes}m`,
    ),
};

const oneOf = (table: object) => fc.constantFrom(...Object.keys(table));
const ordinaryPod = fc.record({
  owner: fc.constantFrom('ReplicaSet', 'StatefulSet', 'Job', 'DaemonSet', 'Node'),
  phase: fc.constantFrom('Running', 'Running', 'Pending', 'Succeeded'),
  deletedMinutesAgo: fc.constantFrom(undefined, undefined, 0, -5),
  volume: fc.constantFrom('none', 'mounted', 'released', 'detaching'),
  budget: fc.constantFrom('none', 'open', 'pacing'),
});
const anyPod = fc.record({
  owner: fc.constantFrom('ReplicaSet', 'DaemonSet', 'Node', 'Custom', undefined),
  phase: fc.constantFrom('Running', 'Pending', 'Succeeded', 'Failed'),
  deletedMinutesAgo: fc.constantFrom(undefined, undefined, 0, -500, 20),
  volume: fc.constantFrom('none', 'none', 'mounted', 'released', 'detaching'),
  budget: fc.constantFrom('none', 'none', 'open', 'pacing', 'shut'),
  annotations: fc.constantFrom(
    {},
    {},
    { 'karpenter.sh/do-not-disrupt': 'true' },
    { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' },
  ),
  tolerations: fc.constantFrom([], [{ operator: 'Exists' }]),
});
const few = <T>(pod: fc.Arbitrary<T>) => fc.array(pod, { maxLength: 4 });

function populate({ pod, budget, seed, attachment }: World, pods: readonly Record<string, unknown>[]) {
  for (const [index, traits] of pods.entries()) {
    const { owner, phase, deletedMinutesAgo, volume, annotations, tolerations } = traits;
    const name = `p${index}`;
    const labels = { app: name };
    const ending = deletedMinutesAgo !== undefined && deleted('example.dev/pod', Number(deletedMinutesAgo));
    const volumes = volume === 'mounted' ? [{ name: 'v', persistentVolumeClaim: { claimName: name } }] : [];
    pod(name, {
      metadata: { labels, annotations, ownerReferences: owner ? ownedBy(String(owner)) : [], ...ending },
      spec: { volumes, tolerations },
      status: { phase },
    });
    if (volume !== 'none') {
      seed(PersistentVolumeClaim, name, { spec: { volumeName: name } });
      attachment(name, {}, volume === 'detaching' ? deleted('example.dev/attacher') : {});
    }
    if (traits.budget === 'none') continue;
    const conditions = [
      { ...condition('DisruptionAllowed=False', 'InsufficientPods'), lastTransitionTime: minutesAgo(1) },
    ];
    const status = {
      open: { disruptionsAllowed: 1 },
      pacing: { expectedPods: 2, conditions },
      shut: { expectedPods: 1 },
    };
    budget(name, {
      spec: { selector: { matchLabels: labels }, minAvailable: 1 },
      status: status[String(traits.budget)],
    });
  }
}

/** The reasons that `check nodes` gives, once the controller has been seen to count as many. */
async function reasonsFor(pods: readonly Record<string, unknown>[], build: (world: World) => void) {
  const world = setUp();
  build(world);
  populate(world, pods);
  await world.cluster.settle();
  const reasons = await world.reasons();
  expect(Object.values<number>(await world.gauge()).reduce((sum, count) => sum + count, 0)).toBe(
    reasons.length,
  );
  return reasons;
}

const holds = (property: fc.IAsyncProperty<unknown>) => () => fc.assert(property, RUNS);
const LONG = 60_000;

test(
  'a node that has been draining for too long always gets a finding',
  holds(
    fc.asyncProperty(
      oneOf(DRAINS),
      fc.integer({ min: 30, max: 10_000 }),
      few(anyPod),
      fc.constantFrom('True', 'False', 'Unknown'),
      async (drain, minutes, pods, status) => {
        expect(
          await reasonsFor(pods, (world) => DRAINS[drain](world, minutes, ready(status, 5))),
        ).not.toEqual([]);
      },
    ),
  ),
  LONG,
);

test(
  'a machine that has been starting for too long always gets a finding',
  holds(
    fc.asyncProperty(
      oneOf(STARTS),
      fc.integer({ min: 60, max: 10_000 }),
      few(anyPod),
      async (start, minutes, pods) => {
        expect(await reasonsFor(pods, (world) => STARTS[start](world, minutes))).not.toEqual([]);
      },
    ),
  ),
  LONG,
);

test(
  'an ordinary drain gets none',
  holds(
    fc.asyncProperty(oneOf(DRAINS), fc.nat(9), few(ordinaryPod), async (drain, minutes, pods) => {
      expect(await reasonsFor(pods, (world) => DRAINS[drain](world, minutes))).toEqual([]);
    }),
  ),
  LONG,
);

test(
  'a healthy node, or one that has just begun to start, gets none, whatever runs on it',
  holds(
    fc.asyncProperty(
      fc.option(oneOf(STARTS), { freq: 2 }),
      fc.nat(4),
      few(anyPod),
      async (start, minutes, pods) => {
        const healthy = ({ node }: World) =>
          node(
            { spec: { taints: [taint('dedicated'), taint('DeletionCandidateOfClusterAutoscaler')] } },
            `${minutes * 1000}m`,
          );
        expect(
          await reasonsFor(pods, (world) => (start ? STARTS[start](world, minutes) : healthy(world))),
        ).toEqual([]);
      },
    ),
  ),
  LONG,
);
