import { findCondition, isConditionTrue } from '@evenkeel/runtime';
import type { CheckContext } from '../check/check';
import { timeOf } from '../cluster/time';
import { isKarpenters, type NodeClaim } from '../cluster/karpenter';
import {
  AUTOSCALER_TAINT,
  type CheckedNode,
  createdAt,
  findTaint,
  readinessChangedAt,
} from '../cluster/nodes';
import { belongsToNode, podsOn } from '../cluster/pods';
import { classify, type TemporaryTaint } from './temporary-taints';

/** What happens this soon after a Node's creation is part of its registration. */
const REGISTRATION_MS = 60_000;
/** A node that has not been Ready since this soon after its creation did not get through its start. */
const FALSE_START_MS = 900_000;
/** A reboot takes less. */
const OUTAGE_MS = 600_000;

/** Whether the Node itself shows that it never finished starting. In doubt, it does not. */
function looksUnstarted(node: CheckedNode, kinds: readonly TemporaryTaint[], timeoutMs: number): boolean {
  const isWithin = (limitMs: number, timestamp: string | undefined): boolean =>
    (timeOf(timestamp) ?? 0) <= createdAt(node) + limitMs;
  const ready = findCondition(node, 'Ready');
  const isReady = ready?.status === 'True';
  // A kubelet that falls silent erases whether it was ever Ready.
  const windowMs = ready?.status === 'Unknown' ? Math.max(timeoutMs, FALSE_START_MS) : FALSE_START_MS;
  if (
    !isReady &&
    (ready?.reason === 'NodeStatusNeverUpdated' || isWithin(windowMs, ready?.lastTransitionTime))
  )
    return true;

  return (node.spec?.taints ?? []).some((taint) => {
    const kind = classify(taint, kinds);
    if (!kind) return false;
    return kind.recurs
      ? isReady && isWithin(REGISTRATION_MS, taint.timeAdded)
      : isWithin(timeoutMs, taint.timeAdded);
  });
}

/** Whether the node has yet to finish starting. One that started and broke later has not. */
export function isUninitialized(
  node: CheckedNode,
  claim: NodeClaim | undefined,
  temporaryTaints: readonly TemporaryTaint[],
  timeoutMs: number,
  { hasEver }: CheckContext,
): boolean {
  if (isKarpenters(node, claim))
    return (
      node.metadata.labels?.['karpenter.sh/initialized'] !== 'true' && !isConditionTrue(claim, 'Initialized')
    );

  // Nobody records it for other nodes. What was seen earlier settles what the Node leaves in doubt.
  const isUnstarted = looksUnstarted(node, temporaryTaints, timeoutMs);
  const hasStarted = hasEver('started', !isUnstarted && isConditionTrue(node, 'Ready'));
  return hasEver('unstarted', isUnstarted) && !hasStarted;
}

/**
 * Whether the node is down and nothing shows that it was ever up. A kubelet that falls silent, or comes back,
 * erases since when it has not been Ready. What is left is a pod that needed a Ready node and has run there.
 */
export function mayNeverHaveStarted(
  node: CheckedNode,
  timeoutMs: number,
  { cache, hasEver, hasPassed }: CheckContext,
): boolean {
  if (isConditionTrue(node, 'Ready') || hasEver('started', false)) return false;
  // A drain takes that evidence away, and has a finding of its own if it lasts.
  if (node.spec?.unschedulable || findTaint(node, AUTOSCALER_TAINT)) return false;
  if (!hasPassed(Math.max(createdAt(node) + timeoutMs, readinessChangedAt(node) + OUTAGE_MS))) return false;
  return podsOn(node, cache).every(
    (pod) => belongsToNode(pod) || pod.toleratesNotReady || pod.phase === 'Pending',
  );
}
