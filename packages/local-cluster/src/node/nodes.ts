import {
  type Controller,
  defineController,
  defineView,
  type Labels,
  Lease,
  type Manifest,
  Node,
  ownerReference,
  type StatusOf,
  type Taint,
  withCondition,
} from '@evenkeel/runtime';
import { KUBERNETES_VERSION } from '../binaries/versions';

/** `true` on a Node has it simulated. `false` on a pod leaves its status for a test to write. */
export const SIMULATED = 'evenkeel.dev/simulated';
export const NODE_ADDRESS = '127.0.0.1';

const DEFAULT_CAPACITY = { cpu: '64', memory: '256Gi', 'ephemeral-storage': '1Ti', pods: '1000' };
const HEARTBEAT_MS = 10_000;
const HEALTHY = [
  { type: 'MemoryPressure', status: 'False', reason: 'KubeletHasSufficientMemory' },
  { type: 'DiskPressure', status: 'False', reason: 'KubeletHasNoDiskPressure' },
  { type: 'PIDPressure', status: 'False', reason: 'KubeletHasSufficientPID' },
  { type: 'Ready', status: 'True', reason: 'KubeletReady', message: 'simulated: no container really runs' },
];

/** A node whose kubelet is simulated: its pods get a status, and no container runs. */
export interface SimulatedNodeOptions {
  /** Default: `simulated-node`. */
  readonly name?: string;
  readonly labels?: Labels;
  readonly taints?: readonly Taint[];
  /** Laid over 64 CPUs, 256Gi of memory and 1000 pods. */
  readonly capacity?: Readonly<Record<string, string>>;
}

export const simulatedNodes = defineView(Node, { labels: { [SIMULATED]: 'true' } });

export function nodeManifest(options: SimulatedNodeOptions): Manifest<Node> {
  const { name = 'simulated-node', labels, taints, capacity } = options;
  const wellKnown = { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux' };
  return Node.manifest({
    metadata: { name, labels: { ...wellKnown, ...labels, [SIMULATED]: 'true' } },
    spec: { taints },
    status: { capacity: { ...DEFAULT_CAPACITY, ...capacity } },
  });
}

function readyStatus({ metadata, status }: Node, now: number): StatusOf<Node> {
  const capacity = { ...DEFAULT_CAPACITY, ...status?.capacity };
  return {
    ...status,
    capacity,
    allocatable: { ...capacity, ...status?.allocatable },
    conditions: HEALTHY.reduce((list, next) => withCondition(list, next, now), status?.conditions),
    addresses: [
      { type: 'InternalIP', address: NODE_ADDRESS },
      { type: 'Hostname', address: metadata.name },
    ],
    nodeInfo: status?.nodeInfo && { ...status.nodeInfo, kubeletVersion: `v${KUBERNETES_VERSION}-simulated` },
  };
}

/** Keeps nodes Ready as a kubelet does: by their status, and by renewing a Lease. */
export function nodeController(): Controller {
  return defineController({
    name: 'simulated-node',
    for: simulatedNodes,
    access: [{ kind: Lease, verbs: ['create', 'patch'] }],
    async reconcile(node, { client, clock }) {
      const { name } = node.metadata;
      const renewTime = new Date(clock.now()).toISOString().replace('Z', '000Z');
      await client.apply(
        Lease.manifest({
          metadata: { name, namespace: 'kube-node-lease', ownerReferences: [ownerReference(node)] },
          spec: { holderIdentity: name, leaseDurationSeconds: 40, renewTime },
        }),
      );
      return { status: readyStatus(node, clock.now()), requeueAfter: HEARTBEAT_MS };
    },
  });
}
