import { formatTime, keyOf } from '@evenkeel/runtime';
import type { CheckContext, Finding } from '../check/check';
import { durationOf, timeOf } from '../cluster/time';
import { budgetsView } from '../cluster/budgets';
import type { SlimMachine } from '../cluster/cluster-api';
import { DRAIN_LABEL, drainBehaviorOf } from '../cluster/drain-rules';
import { DO_NOT_DISRUPT, DO_NOT_EVICT, SAFE_TO_EVICT, SAFE_VOLUMES, type SlimPod } from '../cluster/pods';
import { covers } from './eviction';

/** The controllers that the cluster autoscaler trusts to make a pod again. */
const BUILT_IN_CONTROLLERS = ['ReplicaSet', 'ReplicationController', 'StatefulSet', 'Job'];

/** A drainer's own reason not to evict a pod, if it has one. */
export type Objection = (pod: SlimPod, context: CheckContext) => Finding | undefined;

function objection(pod: SlimPod, reason: string, predicate: string, advice: string): Finding {
  const subject = keyOf(pod);
  return { reason, subject, message: `Can't drain node, pod ${subject} ${predicate}`, advice };
}

function removeAnnotation(key: string): string {
  return `The drain waits for the pod to end: let it finish, or remove its annotation ${key}.`;
}

export const doNotEvict: Objection = (pod) =>
  pod.metadata.annotations?.[DO_NOT_EVICT] === 'true'
    ? objection(pod, 'DoNotEvict', 'has do not evict annotation', removeAnnotation(DO_NOT_EVICT))
    : undefined;

/** A NodePool's node does not show whether its Karpenter still honours the annotation. */
export const retiredDoNotEvict: Objection = (pod, context) => {
  const finding = doNotEvict(pod, context);
  return finding && { ...finding, detail: 'only Karpenter before 1.0 honours it' };
};

export const doNotDisrupt: Objection = (pod, { hasPassed }) => {
  const value = pod.metadata.annotations?.[DO_NOT_DISRUPT];
  const finding = objection(
    pod,
    'DoNotDisrupt',
    'has do not disrupt annotation',
    removeAnnotation(DO_NOT_DISRUPT),
  );
  if (value === 'true') return finding;
  const duration = durationOf(value) ?? 0;
  // Go's durations end at 2^63 nanoseconds, and Karpenter ignores what it cannot parse.
  if (duration <= 0 || duration >= 2 ** 63 / 1e6) return undefined;
  const startedAt = timeOf(pod.startTime);
  if (startedAt === undefined) return { ...finding, detail: 'its time runs once the pod has started' };
  const endsAt = startedAt + duration;
  return hasPassed(endsAt) ? undefined : { ...finding, detail: `until ${formatTime(endsAt)}` };
};

export function notOwned(cure: string): Objection {
  const advice = `Nothing would recreate the pod: delete it if it can be lost, or ${cure}.`;
  return (pod) => (pod.ownerKind ? undefined : objection(pod, 'PodNotOwned', 'is not owned', advice));
}

export const customController: Objection = (pod) => {
  const { ownerKind } = pod;
  if (!ownerKind || BUILT_IN_CONTROLLERS.includes(ownerKind)) return undefined;
  const advice = `The autoscaler cannot tell that it would be recreated: if so, annotate it ${SAFE_TO_EVICT}=true.`;
  return objection(pod, 'CustomController', `is owned by a custom controller, ${ownerKind}`, advice);
};

export const emptyDir: Objection = (pod) => {
  const advice = 'Its data would be lost: save it, then pass --delete-emptydir-data to kubectl drain.';
  return pod.hasEmptyDir ? objection(pod, 'LocalStorage', 'has an emptyDir volume', advice) : undefined;
};

export const notSafeToEvict: Objection = (pod) =>
  pod.metadata.annotations?.[SAFE_TO_EVICT] === 'false'
    ? objection(pod, 'NotSafeToEvict', 'is marked not safe to evict', removeAnnotation(SAFE_TO_EVICT))
    : undefined;

export const localStorage: Objection = (pod) => {
  const advice = `Its data would be lost: if that is fine, list the volumes in its annotation ${SAFE_VOLUMES}.`;
  return pod.hasLocalStorage ? objection(pod, 'LocalStorage', 'has local storage', advice) : undefined;
};

export const systemPod: Objection = (pod, { cache }) => {
  const { namespace } = pod.metadata;
  if (namespace !== 'kube-system' || !cache.sees(budgetsView, namespace)) return undefined;
  if (cache.list(budgetsView, { namespace }).some((budget) => covers(budget, pod))) return undefined;
  const advice =
    'The autoscaler keeps the node for it (from 1.33, for its first hour): give the pod a budget that allows a disruption.';
  return objection(pod, 'SystemPod', 'is a system pod with no PDB', advice);
};

export function waitCompleted(machine: SlimMachine | undefined): Objection {
  return (pod, { cache }) => {
    const { behavior, rule } = drainBehaviorOf(pod, machine, cache);
    if (behavior !== 'WaitCompleted') return undefined;
    const cure = rule ? `change the MachineDrainRule ${rule}` : `remove its label ${DRAIN_LABEL}`;
    const advice = `The drain waits for the pod to end: let it finish, or ${cure}.`;
    return objection(pod, 'WaitCompleted', 'must complete first', advice);
  };
}

/** The objection, for pods that have not told the cluster autoscaler that they may go. */
export function unlessSafeToEvict(objects: Objection): Objection {
  return (pod, context) =>
    pod.metadata.annotations?.[SAFE_TO_EVICT] === 'true' ? undefined : objects(pod, context);
}
