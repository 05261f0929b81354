import { formatTime, keyOf } from '@evenkeel/runtime';
import type { CheckContext, Finding } from '../check/check';
import { timeOf } from '../check/time';
import { formatAge, named } from '../check/wording';
import { hasFinished, type SlimPod } from '../cluster/pods';
import { budgetBlockers } from './budget-blockers';
import type { Drainer } from './drainers';

/** A pod's deletionTimestamp is the end of its grace period. Karpenter waits this much longer. */
const STUCK_AFTER_MS = 60_000;

function stuckTerminating(pod: SlimPod, drainer: Drainer, { now, hasPassed }: CheckContext): Finding[] {
  const { deletionTimestamp, finalizers = [] } = pod.metadata;
  const since = timeOf(deletionTimestamp);
  if (since === undefined || !hasPassed(since + STUCK_AFTER_MS)) return [];

  const subject = keyOf(pod);
  const [holder, cure] =
    finalizers.length > 0
      ? [`held by ${named('finalizer', finalizers)}`, 'check the controller behind each finalizer']
      : ['the kubelet has not confirmed its end', "check the node's kubelet and container runtime"];
  const [opening, impact] = drainer.abandonsStuckPods
    ? ['Pod', 'The drain goes on without it, but it may hold back its replacement']
    : ["Can't drain node, pod", 'The drain waits until it is gone'];
  return [
    {
      reason: 'PodStuckTerminating',
      subject,
      message: `${opening} ${subject} is stuck terminating`,
      detail: `${formatAge(now - since)} overdue; ${holder}`,
      advice: `${impact}: ${cure}.`,
      since,
    },
  ];
}

/** Everything about a node's pods that holds this drainer up. Budgets come first: no flag overrides them. */
export function podBlockers(pods: readonly SlimPod[], drainer: Drainer, context: CheckContext): Finding[] {
  const toRemove = pods.filter((pod) => !drainer.leaves(pod));
  const running = toRemove.filter((pod) => !pod.metadata.deletionTimestamp && !hasFinished(pod));
  const toEvict = running.filter((pod) => !drainer.waitsOut?.some((objects) => objects(pod, context)));
  return [
    ...budgetBlockers(toEvict, context.cache),
    ...toRemove.flatMap((pod) => stuckTerminating(pod, drainer, context)),
    ...running.flatMap((pod) => drainer.objections.flatMap((objects) => objects(pod, context) ?? [])),
  ];
}

/** The pods that the drainer waits for while they use their grace period. Ask only when none is stuck. */
export function podsShuttingDown(pods: readonly SlimPod[], drainer: Drainer): Finding[] {
  return pods.flatMap((pod) => {
    const endsAt = timeOf(pod.metadata.deletionTimestamp);
    if (endsAt === undefined || drainer.leaves(pod)) return [];
    const subject = keyOf(pod);
    return {
      reason: 'PodShuttingDown',
      subject,
      message: `Node is deleted but waits for pod ${subject} to shut down`,
      detail: `its grace period ends at ${formatTime(endsAt)}`,
      advice: 'The drain goes on by then: wait, or delete the pod with a shorter grace period.',
    };
  });
}
