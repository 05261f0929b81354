import { Event, Node, Pod, PodDisruptionBudget, VolumeAttachment } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { Machine } from './cluster/cluster-api';
import { MachineDrainRule } from './cluster/drain-rules';
import { NodeClaim, NodePool, Provisioner } from './cluster/karpenter';
import { checkNodes, type CheckNodesOptions, inflightCheckController } from './index';

const START = Date.parse('2030-01-01T00:00:00Z');
export const minutesAgo = (minutes: number) =>
  new Date(START - minutes * 60_000).toISOString().replace('.000', '');

export const NODE = { name: 'n' };
export const DISRUPTED = { key: 'karpenter.sh/disrupted', effect: 'NoSchedule', timeAdded: minutesAgo(0) };
export const SCALE_DOWN = {
  key: 'ToBeDeletedByClusterAutoscaler',
  value: `${START / 1000 - 300}`,
  effect: 'NoSchedule',
};
export const READY = [{ type: 'Ready', status: 'True' }];
export const ownedBy = (kind: string) => [
  { apiVersion: 'apps/v1', kind, name: 'o', uid: 'o', controller: true },
];

export const deleted = (finalizer: string, minutes = 0) => ({
  deletionTimestamp: minutesAgo(minutes),
  finalizers: [finalizer],
});
export const cordon = (minutes: number) => ({
  unschedulable: true,
  taints: [{ key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule', timeAdded: minutesAgo(minutes) }],
});
export const scaleDown = (minutes: number) => ({ ...SCALE_DOWN, value: `${START / 1000 - minutes * 60}` });
export const annotated = (key: string, value = 'true') => ({ metadata: { annotations: { [key]: value } } });
export const OF_MACHINE = {
  annotations: { 'cluster.x-k8s.io/machine': 'm', 'cluster.x-k8s.io/cluster-namespace': 'shop' },
};
/** From `Type=Status`, with a reason and a message. */
export const condition = (state: string, reason?: string, message?: string) => {
  const [type, status] = state.split('=');
  return { type, status, reason, message };
};

type Parts = { metadata?: object; spec?: object; status?: object };

/** A cluster with the controller, and short ways to put the node `n` and its surroundings in it. */
export function setUp(options: CheckNodesOptions = {}, cluster = clusterWith(options)) {
  const seed = (kind, name: string, defaults: Parts, { metadata, spec, status }: Parts = {}, age = '2h') => {
    const namespace = kind.scope === 'Cluster' ? undefined : 'shop';
    const manifest = kind.manifest({
      metadata: { name, namespace, ...defaults.metadata, ...metadata },
      spec: { ...defaults.spec, ...spec },
      status: { ...defaults.status, ...status },
    });
    return cluster.seed(manifest, { age });
  };
  const findings = async (more: CheckNodesOptions = {}) => {
    const report = await checkNodes(cluster.client, { ...options, now: cluster.clock.now(), ...more });
    expect(report.errors).toEqual([]);
    return report.findings;
  };
  return {
    cluster,
    seed,
    findings,
    messages: async (more?: CheckNodesOptions) => (await findings(more)).map(({ message }) => message),
    reasons: async (more?: CheckNodesOptions) => (await findings(more)).map(({ reason }) => reason),
    node: (parts?: Parts, age?: string) =>
      seed(Node, 'n', { spec: { providerID: 'example://n' }, status: { conditions: READY } }, parts, age),
    claim: (parts?: Parts, age?: string) =>
      seed(NodeClaim, 'claim', { status: { providerID: 'example://n' } }, parts, age),
    machine: (parts?: Parts, age?: string) => seed(Machine, 'm', {}, parts, age),
    pod: (name: string, parts?: Parts) => {
      const metadata = { labels: { app: 'db' }, ownerReferences: ownedBy('ReplicaSet') };
      const spec = { nodeName: 'n', containers: [{ name: 'c', image: 'i' }] };
      return seed(Pod, name, { metadata, spec, status: { phase: 'Running', conditions: READY } }, parts);
    },
    budget: (name: string, parts?: Parts) => {
      const status = { observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1 };
      const spec = { selector: { matchLabels: { app: 'db' } } };
      return seed(PodDisruptionBudget, name, { metadata: { generation: 1 }, spec, status }, parts);
    },
    attachment: (volume: string, status = {}, metadata = {}) => {
      const spec = { nodeName: 'n', attacher: 'disk.example', source: { persistentVolumeName: volume } };
      return seed(VolumeAttachment, `csi-${volume}`, { metadata, spec, status });
    },
    /** The message of each Event, once for each time that it was recorded. */
    events: () =>
      cluster.list(Event).flatMap(({ message = '', count = 1 }) => Array<string>(count).fill(message)),
    gauge: async () => {
      const { values = [] } =
        (await cluster.registry.getSingleMetric('evenkeel_inflight_findings')?.get()) ?? {};
      return Object.fromEntries(
        values.map(({ labels, value }) => [`${labels.check}/${labels.reason}`, value]),
      );
    },
  };
}

function clusterWith(options: CheckNodesOptions) {
  const kinds = [NodeClaim, NodePool, Provisioner, Machine, MachineDrainRule];
  return createTestCluster({ controllers: () => [inflightCheckController(options)], kinds });
}
