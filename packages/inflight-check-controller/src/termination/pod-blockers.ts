import { formatTime, keyOf } from '@evenkeel/runtime';
import type { CheckContext, Finding } from '../check/check';
import { timeOf } from '../cluster/time';
import { formatAge, named } from '../check/wording';
import { type CheckedNode, isUnreachable } from '../cluster/nodes';
import { hasFinished, type SlimPod } from '../cluster/pods';
import { budgetBlockers } from './budget-blockers';
import type { Progress } from './drain';
import type { Drainer } from './drainers';

/** A pod's deletionTimestamp is the end of its grace period. Karpenter waits this much longer. */
const STUCK_AFTER_MS = 60_000;

function holderOf(
  { metadata: { finalizers = [] } }: SlimPod,
  node: CheckedNode,
): [holder: string, cure: string] {
  if (finalizers.length > 0)
    return [
      `held by ${named('finalizer', finalizers)}`,
      'check the controller behind each finalizer, and remove any whose controller is gone',
    ];
  return isUnreachable(node)
    ? [
        "the node's kubelet is silent",
        'bring the machine back or, once sure that it is off, delete the pod with --force',
      ]
    : ['the kubelet has not confirmed its end', "check the node's kubelet and container runtime"];
}

export function stuckTerminating(
  pod: SlimPod,
  node: CheckedNode,
  drainer: Drainer,
  { now, hasPassed }: CheckContext,
): Finding[] {
  const since = timeOf(pod.metadata.deletionTimestamp);
  if (since === undefined || !hasPassed(since + STUCK_AFTER_MS)) return [];

  const subject = keyOf(pod);
  const [holder, cure] = holderOf(pod, node);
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

/** Evicting a pod gets a drain nowhere if its successor lands on the same node. */
function returned(pod: SlimPod, drainer: Drainer, { since = Infinity, isOverdue }: Progress): Finding[] {
  if (!isOverdue || !drainer.readmits?.(pod) || Date.parse(pod.metadata.creationTimestamp) <= since)
    return [];
  const subject = keyOf(pod);
  return [
    {
      reason: 'PodReturns',
      subject,
      message: `Can't drain node, pod ${subject} was put on it during the drain`,
      advice:
        "It tolerates the drain's taint, so each eviction can bring it back: narrow its workload's tolerations.",
    },
  ];
}

/** What keeps the drainer from evicting these pods. Budgets come first: no flag overrides them. */
export function podBlockers(
  toRemove: readonly SlimPod[],
  drainer: Drainer,
  progress: Progress,
  context: CheckContext,
): Finding[] {
  const running = toRemove.filter((pod) => !pod.metadata.deletionTimestamp && !hasFinished(pod));
  const toEvict = running.filter((pod) => !drainer.waitsOut?.some((objects) => objects(pod, context)));
  return [
    ...budgetBlockers(toEvict, progress, context),
    ...running.flatMap((pod) => drainer.objections.flatMap((objects) => objects(pod, context) ?? [])),
    ...toEvict.flatMap((pod) => returned(pod, drainer, progress)),
  ];
}

/** The pods that the drainer waits for while they use their grace period. */
export function podsShuttingDown(toRemove: readonly SlimPod[], { hasPassed }: CheckContext): Finding[] {
  return toRemove.flatMap((pod) => {
    const endsAt = timeOf(pod.metadata.deletionTimestamp);
    if (endsAt === undefined || hasPassed(endsAt + STUCK_AFTER_MS)) return [];
    const subject = keyOf(pod);
    return {
      reason: 'PodShuttingDown',
      subject,
      message: `The drain waits for pod ${subject} to shut down`,
      detail: `its grace period ends at ${formatTime(endsAt)}`,
      advice: 'It goes on by then: wait, or delete the pod with a shorter grace period.',
    };
  });
}
