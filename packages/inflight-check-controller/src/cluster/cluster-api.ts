import {
  type Cache,
  type Condition,
  declareKind,
  defineIndex,
  defineView,
  isConditionTrue,
  type KubeObject,
  type ObjectOf,
} from '@evenkeel/runtime';
import { durationOf } from './time';
import { type CheckedNode, nodesView } from './nodes';

const MACHINE_ANNOTATION = 'cluster.x-k8s.io/machine';
const NAMESPACE_ANNOTATION = 'cluster.x-k8s.io/cluster-namespace';
const SKIP_DRAIN = 'machine.cluster.x-k8s.io/exclude-node-draining';
const SKIP_VOLUMES = 'machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach';
const HOOK = /^pre-(drain|terminate)\.delete\.hook\.machine\.cluster\.x-k8s\.io/;

export const CLUSTER_API = {
  group: 'cluster.x-k8s.io',
  version: 'v1beta1',
  scope: 'Namespaced',
  anyVersion: true,
} as const;

interface Failure {
  failureReason?: string;
  failureMessage?: string;
}

/** With the fields of v1beta1 and before, and where v1beta2 has moved them. */
export const Machine = declareKind<{
  spec?: {
    clusterName?: string;
    nodeDrainTimeout?: string;
    nodeVolumeDetachTimeout?: string;
    deletion?: { nodeDrainTimeoutSeconds?: number; nodeVolumeDetachTimeoutSeconds?: number };
  };
  status?: Failure & {
    phase?: string;
    nodeRef?: { name?: string };
    conditions?: Condition[];
    deletion?: { nodeDrainStartTime?: string; waitForNodeVolumeDetachStartTime?: string };
    deprecated?: { v1beta1?: Failure };
  };
}>({ ...CLUSTER_API, kind: 'Machine', plural: 'machines' });

/** One of the things that a Machine's deletion waits for. */
export interface Wait {
  readonly isSkipped: boolean;
  readonly startedAt: string | undefined;
  /** Zero for none. */
  readonly limitMs: number;
}

interface MachineFacts {
  readonly clusterName: string | undefined;
  readonly nodeName: string | undefined;
  readonly phase: string | undefined;
  /** An error that Cluster API does not try to recover from. */
  readonly failure: string | undefined;
  readonly isPaused: boolean;
  readonly hooks: readonly string[];
  readonly drain: Wait;
  readonly detach: Wait;
  readonly status: { readonly conditions?: readonly Condition[] };
}

export type SlimMachine = KubeObject & MachineFacts;

function slimMachine(
  machine: ObjectOf<typeof Machine>,
): MachineFacts & { metadata: Partial<KubeObject['metadata']> } {
  const { metadata, spec, status } = machine;
  const { labels, annotations = {} } = metadata;
  const { failureReason, failureMessage } = status?.deprecated?.v1beta1 ?? status ?? {};
  const limitOf = (text: string | undefined, seconds = 0): number => durationOf(text) ?? seconds * 1000;
  return {
    metadata: { labels },
    clusterName: spec?.clusterName,
    nodeName: status?.nodeRef?.name,
    phase: status?.phase,
    failure: [failureReason, failureMessage].filter(Boolean).join(': ') || undefined,
    isPaused: 'cluster.x-k8s.io/paused' in annotations || isConditionTrue(machine, 'Paused'),
    hooks: Object.keys(annotations).filter((key) => HOOK.test(key)),
    drain: {
      isSkipped: SKIP_DRAIN in annotations,
      startedAt: status?.deletion?.nodeDrainStartTime,
      limitMs: limitOf(spec?.nodeDrainTimeout, spec?.deletion?.nodeDrainTimeoutSeconds),
    },
    detach: {
      isSkipped: SKIP_VOLUMES in annotations,
      startedAt: status?.deletion?.waitForNodeVolumeDetachStartTime,
      limitMs: limitOf(spec?.nodeVolumeDetachTimeout, spec?.deletion?.nodeVolumeDetachTimeoutSeconds),
    },
    status: { conditions: status?.conditions },
  };
}

export const machinesView = defineView(Machine, {
  optional: true,
  wherePermitted: true,
  project: slimMachine,
});

/** The key of the Machine that a node names. */
function machineKeyOf({ metadata }: CheckedNode): string | undefined {
  const { [MACHINE_ANNOTATION]: name, [NAMESPACE_ANNOTATION]: namespace } = metadata.annotations ?? {};
  return name && namespace ? `${namespace}/${name}` : undefined;
}

export const nodesByMachine = defineIndex(nodesView, machineKeyOf);

export function isClusterApis({ metadata }: CheckedNode): boolean {
  return metadata.annotations?.[MACHINE_ANNOTATION] !== undefined;
}

/** Undefined too when the Machine lives in a management cluster. */
export function machineOf({ metadata }: CheckedNode, cache: Cache): SlimMachine | undefined {
  const { [MACHINE_ANNOTATION]: name, [NAMESPACE_ANNOTATION]: namespace } = metadata.annotations ?? {};
  if (!name || !namespace || !cache.sees(machinesView, namespace)) return undefined;
  return cache.get(machinesView, { name, namespace });
}
