import {
  type Cache,
  controllerOf,
  defineIndex,
  defineView,
  type Index,
  isConditionTrue,
  type KubeObject,
  type Labels,
  Pod,
  Quantity,
} from '@evenkeel/runtime';
import { DISRUPTED_TAINT, OLD_DISRUPTED_TAINT } from './karpenter';
import { AUTOSCALER_TAINT, type CheckedNode, CORDON_TAINT, NOT_READY_TAINT } from './nodes';

export const DO_NOT_EVICT = 'karpenter.sh/do-not-evict';
export const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
export const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
export const SAFE_VOLUMES = 'cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes';
export const DAEMON_POD = 'cluster-autoscaler.kubernetes.io/daemonset-pod';
const MIRROR = 'kubernetes.io/config.mirror';
const KEPT_ANNOTATIONS = [DO_NOT_EVICT, DO_NOT_DISRUPT, SAFE_TO_EVICT, SAFE_VOLUMES, DAEMON_POD];

interface PodFacts {
  readonly nodeName: string | undefined;
  readonly phase: string | undefined;
  readonly isReady: boolean;
  /** The kind of its controller. `Node` for a static pod. */
  readonly ownerKind: string | undefined;
  /** Only on a pod with Karpenter's do-not-disrupt annotation. */
  readonly startTime: string | undefined;
  readonly priority: number;
  /** Whether it tolerates the taint that Karpenter, the autoscaler or a cordon puts on a node. */
  readonly toleratesDisruption: boolean;
  readonly toleratesOldDisruption: boolean;
  readonly toleratesScaleDown: boolean;
  readonly toleratesCordon: boolean;
  /** Whether the scheduler would put it on a node that is not Ready. */
  readonly toleratesNotReady: boolean;
  readonly hasEmptyDir: boolean;
  /** Whether it keeps data on the node's disk that it has not told the cluster autoscaler it can lose. */
  readonly hasLocalStorage: boolean;
  /** The PersistentVolumeClaims that it mounts. */
  readonly claims: readonly string[] | undefined;
  /** The extended resources that it requests, such as `nvidia.com/gpu`. */
  readonly devices: readonly string[] | undefined;
}

/** What the checks keep of a pod. Its metadata has the labels, the finalizers and the drainers' annotations. */
export type SlimPod = KubeObject & PodFacts;

function unlessEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  // A copy has no spare capacity, which adds up over every pod of a cluster.
  return items.length > 0 ? items.slice() : undefined;
}

function keptAnnotations(annotations: Labels = {}): Labels | undefined {
  const kept = Object.entries(annotations).filter(([key]) => KEPT_ANNOTATIONS.includes(key));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function tolerates({ spec }: Pod, taint: string, taintValue = ''): boolean {
  return (spec?.tolerations ?? []).some(({ key, operator, value = '', effect }) => {
    if (effect && effect !== 'NoSchedule') return false;
    return operator === 'Exists' ? !key || key === taint : key === taint && value === taintValue;
  });
}

function devicesOf({ spec }: Pod): string[] {
  const names = [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])]
    .flatMap(({ resources }) => Object.entries(resources?.requests ?? {}))
    .filter(([name, amount]) => name.includes('/') && !Quantity.tryParse(amount)?.isZero())
    .map(([name]) => name);
  return [...new Set(names)];
}

function slimPod(pod: Pod): PodFacts & { metadata: Partial<Pod['metadata']> } {
  const { metadata, spec, status } = pod;
  const { name, labels, finalizers, annotations } = metadata;
  const volumes = spec?.volumes ?? [];
  const expendable = annotations?.[SAFE_VOLUMES]?.split(',') ?? [];
  return {
    metadata: { labels, finalizers, annotations: keptAnnotations(annotations) },
    nodeName: spec?.nodeName,
    phase: status?.phase,
    isReady: isConditionTrue(pod, 'Ready'),
    ownerKind: annotations?.[MIRROR] === undefined ? controllerOf(pod)?.kind : 'Node',
    startTime: annotations?.[DO_NOT_DISRUPT] ? status?.startTime : undefined,
    priority: spec?.priority ?? 0,
    toleratesDisruption: tolerates(pod, DISRUPTED_TAINT),
    toleratesOldDisruption: tolerates(pod, OLD_DISRUPTED_TAINT, 'disrupting'),
    toleratesScaleDown: tolerates(pod, AUTOSCALER_TAINT),
    toleratesCordon: tolerates(pod, CORDON_TAINT),
    toleratesNotReady: tolerates(pod, NOT_READY_TAINT),
    hasEmptyDir: volumes.some(({ emptyDir }) => emptyDir),
    hasLocalStorage: volumes
      .filter((volume) => !expendable.includes(volume.name))
      .some(({ emptyDir, hostPath }) => hostPath ?? (emptyDir && emptyDir.medium !== 'Memory')),
    claims: unlessEmpty(
      volumes.flatMap((volume) =>
        volume.ephemeral ? `${name}-${volume.name}` : (volume.persistentVolumeClaim?.claimName ?? []),
      ),
    ),
    devices: unlessEmpty(devicesOf(pod)),
  };
}

const podsView = defineView(Pod, { fields: 'spec.nodeName!=', wherePermitted: true, project: slimPod });

/** The pods on a node, by its name. Look them up only for a node in trouble: each change to one runs the check again. */
export const podsByNode: Index<SlimPod> = defineIndex(podsView, (pod) => pod.nodeName);

/** Leaves out what the cache still holds from before a right was taken away. */
export function podsOn({ metadata }: CheckedNode, cache: Cache): SlimPod[] {
  const pods = cache.lookup(podsByNode, metadata.name);
  return pods.filter((pod) => cache.sees(podsView, pod.metadata.namespace));
}

export function belongsToNode({ ownerKind }: SlimPod): boolean {
  return ownerKind === 'Node' || ownerKind === 'DaemonSet';
}

export function hasFinished({ phase }: SlimPod): boolean {
  return phase === 'Succeeded' || phase === 'Failed';
}
