import type { CheckContext } from '../check/check';
import { timeOf } from '../cluster/time';
import type { Wait } from '../cluster/cluster-api';
import { drainBehaviorOf } from '../cluster/drain-rules';
import { isFromProvisioner, OLD_DISRUPTED_TAINT } from '../cluster/karpenter';
import { deadlineOf, type ManagedNode } from '../cluster/managed-node';
import { type CheckedNode, findTaint, isUnreachable } from '../cluster/nodes';
import { belongsToNode, DAEMON_POD, hasFinished, type SlimPod } from '../cluster/pods';
import {
  customController,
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

/** The cluster autoscaler's flags of these names, which cannot be read from the cluster. Default: true, as there. */
export interface AutoscalerFlags {
  readonly skipNodesWithLocalStorage?: boolean;
  readonly skipNodesWithSystemPods?: boolean;
  readonly skipNodesWithCustomControllerPods?: boolean;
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
  /** It has stopped waiting for volumes, or never began. */
  readonly ignoresVolumes?: boolean;
  /** Whether the scheduler may put the pod back on the node that this tool has closed. */
  readonly readmits?: (pod: SlimPod) => boolean;
  /** Where to look when nothing is found. */
  readonly nextStep: string;
}

/** The autoscaler ends pods of a lower priority with the node. */
const EXPENDABLE_BELOW = -10;

const toleratesCordon = (pod: SlimPod): boolean => pod.toleratesCordon;

function karpenter(node: CheckedNode, isPastDeadline: boolean): Drainer {
  const isOld = isFromProvisioner(node);
  const tolerates = findTaint(node, OLD_DISRUPTED_TAINT) ? 'toleratesOldDisruption' : 'toleratesDisruption';
  const leaves = isOld ? belongsToNode : (pod: SlimPod) => pod.ownerKind === 'Node' || pod[tolerates];
  return {
    leaves: (pod) => hasFinished(pod) || leaves(pod),
    objections: [isOld ? doNotEvict : retiredDoNotEvict, doNotDisrupt],
    waitsOut: isOld ? [doNotEvict, doNotDisrupt] : [doNotDisrupt],
    abandonsStuckPods: true,
    ignoresVolumes: isPastDeadline,
    nextStep:
      "Check that Karpenter is running, and read its log and the NodeClaim's Events: it may be waiting for a replacement node or for the cloud provider.",
  };
}

function autoscaler(flags: AutoscalerFlags): Drainer {
  const waivable = [
    notOwned('annotate it as safe to evict'),
    ...(flags.skipNodesWithCustomControllerPods === false ? [] : [customController]),
    ...(flags.skipNodesWithLocalStorage === false ? [] : [localStorage]),
    ...(flags.skipNodesWithSystemPods === false ? [] : [systemPod]),
  ];
  return {
    leaves: (pod) =>
      belongsToNode(pod) ||
      pod.metadata.annotations?.[DAEMON_POD] === 'true' ||
      pod.priority < EXPENDABLE_BELOW,
    objections: [notSafeToEvict, ...waivable.map(unlessSafeToEvict)],
    abandonsStuckPods: true,
    readmits: (pod) => pod.toleratesScaleDown,
    nextStep:
      "Read the autoscaler's log and the ConfigMap cluster-autoscaler-status, and check that the pods fit on other nodes. If it has given up on the node, remove the taint ToBeDeletedByClusterAutoscaler.",
  };
}

function clusterApi({ node, machine }: ManagedNode, { cache, hasPassed }: CheckContext): Drainer {
  const isOver = (wait: Wait | undefined): boolean => {
    if (!wait || wait.isSkipped) return wait !== undefined;
    const startedAt = timeOf(wait.startedAt ?? machine?.metadata.deletionTimestamp);
    return wait.limitMs > 0 && hasPassed((startedAt ?? Infinity) + wait.limitMs);
  };
  const skipsDrain = isOver(machine?.drain);
  const objections = [waitCompleted(machine)];
  return {
    leaves: (pod) =>
      skipsDrain || belongsToNode(pod) || drainBehaviorOf(pod, machine, cache).behavior === 'Skip',
    objections,
    waitsOut: objections,
    abandonsStuckPods: isUnreachable(node),
    ignoresVolumes: isOver(machine?.detach),
    readmits: toleratesCordon,
    nextStep: machine
      ? "Read the Machine's conditions, and the logs of Cluster API and its infrastructure provider."
      : "Read its Machine's conditions in the management cluster. If that is not being deleted, uncordon the node.",
  };
}

export function drainerFor(
  name: DrainerName | 'unknown',
  managed: ManagedNode,
  flags: AutoscalerFlags,
  context: CheckContext,
): Drainer {
  switch (name) {
    case 'karpenter':
      return karpenter(managed.node, context.hasPassed(deadlineOf(managed) ?? Infinity));
    case 'cluster-autoscaler':
      return autoscaler(flags);
    case 'cluster-api':
      return clusterApi(managed, context);
    case 'kubectl':
      return {
        leaves: belongsToNode,
        objections: [notOwned('pass --force to kubectl drain'), emptyDir],
        nextStep: 'It takes no new pods: finish the drain and remove the node, or uncordon it.',
      };
    case 'unknown':
      return {
        leaves: belongsToNode,
        objections: [],
        nextStep: 'Check the controller behind each of its finalizers.',
      };
  }
}
