import { isFromProvisioner } from '../cluster/karpenter';
import type { CheckedNode } from '../cluster/nodes';
import { hasFinished, type SlimPod } from '../cluster/pods';
import {
  CLUSTER_API_DRAIN_LABEL,
  doNotDisrupt,
  doNotEvict,
  emptyDir,
  localStorage,
  notOwned,
  notSafeToEvict,
  type Objection,
  retiredDoNotEvict,
  systemPod,
  unlessSafeToEvict,
  waitCompleted,
} from './objections';

/** The tools whose way of draining is known. */
export const DRAINER_NAMES = ['kubectl', 'karpenter', 'cluster-autoscaler', 'cluster-api'] as const;
/** A program that drains nodes. Each has rules of its own about which pods block it. */
export type DrainerName = (typeof DRAINER_NAMES)[number];

/** The cluster autoscaler's flags of these names, which cannot be read from the cluster. Default: false. */
export interface AutoscalerFlags {
  readonly skipNodesWithLocalStorage?: boolean;
  readonly skipNodesWithSystemPods?: boolean;
}

/** How one tool empties a node. */
export interface Drainer {
  /** Whether it leaves the pod in place and does not wait for it. */
  readonly leaves: (pod: SlimPod) => boolean;
  readonly objections: readonly Objection[];
  /** It never asks to evict a pod while one of these objections holds, so no budget applies to it. */
  readonly waitsOut?: readonly Objection[];
  /** It goes on without a pod that is stuck terminating. */
  readonly abandonsStuckPods?: boolean;
}

const belongsToNode = ({ ownerKind }: SlimPod): boolean => ownerKind === 'Node' || ownerKind === 'DaemonSet';

function karpenter(node: CheckedNode): Drainer {
  const isOld = isFromProvisioner(node);
  const leaves = isOld
    ? belongsToNode
    : (pod: SlimPod) => pod.ownerKind === 'Node' || pod.toleratesDisruption;
  return {
    leaves: (pod) => hasFinished(pod) || leaves(pod),
    objections: [isOld ? doNotEvict : retiredDoNotEvict, doNotDisrupt],
    waitsOut: isOld ? [doNotEvict, doNotDisrupt] : [doNotDisrupt],
    abandonsStuckPods: true,
  };
}

function autoscaler(flags: AutoscalerFlags): Drainer {
  const waivable = [
    notOwned('annotate it as safe to evict'),
    ...(flags.skipNodesWithLocalStorage ? [localStorage] : []),
    ...(flags.skipNodesWithSystemPods ? [systemPod] : []),
  ];
  return { leaves: belongsToNode, objections: [notSafeToEvict, ...waivable.map(unlessSafeToEvict)] };
}

export function drainerFor(
  name: DrainerName | 'unknown',
  node: CheckedNode,
  flags: AutoscalerFlags,
): Drainer {
  switch (name) {
    case 'karpenter':
      return karpenter(node);
    case 'cluster-autoscaler':
      return autoscaler(flags);
    case 'cluster-api':
      return {
        leaves: (pod) => belongsToNode(pod) || pod.metadata.labels?.[CLUSTER_API_DRAIN_LABEL] === 'skip',
        objections: [waitCompleted],
        waitsOut: [waitCompleted],
      };
    case 'kubectl':
      return { leaves: belongsToNode, objections: [notOwned('pass --force to kubectl drain'), emptyDir] };
    case 'unknown':
      return { leaves: belongsToNode, objections: [] };
  }
}
