import { type Cache, findCondition, Quantity, type Taint } from '@evenkeel/runtime';
import type { Finding } from '../check/check';
import { firstFailed, quote } from '../check/conditions';
import { excerpt } from '../check/wording';
import { LAUNCH_STEPS, type NodeClaim } from '../cluster/karpenter';
import { type CheckedNode, formatTaint } from '../cluster/nodes';
import { hasFinished, podsOn } from '../cluster/pods';
import { classify, type TemporaryTaint, WELL_KNOWN_TAINTS } from './temporary-taints';

function isNone(amount: string | number = 0): boolean {
  return Quantity.tryParse(amount)?.isZero() ?? true;
}

export function notReady(node: CheckedNode): Finding[] {
  const ready = findCondition(node, 'Ready');
  if (ready?.status === 'True') return [];
  const why = ready
    ? [ready.reason, ready.message].filter(Boolean).join(': ')
    : 'the kubelet has posted no status';
  return [
    {
      reason: 'NotReady',
      message: `Node status is NotReady${why && `: ${excerpt(why)}`}`,
      advice: "It runs no workloads: read the kubelet's log, and check the network plugin.",
    },
  ];
}

export function remainingTaints(taints: readonly Taint[], kinds: readonly TemporaryTaint[]): Finding[] {
  return taints.flatMap((taint) => {
    const kind = classify(taint, kinds);
    if (!kind) return [];
    const adjective = WELL_KNOWN_TAINTS.includes(kind) ? 'Temporary' : 'Startup';
    return {
      reason: `${adjective}Taint`,
      subject: `${taint.key}:${taint.effect}`,
      message: `${adjective} taint "${formatTaint(taint)}" is still on the node`,
      advice: `It keeps pods off the node: find out why ${kind.remover} has not removed it.`,
    };
  });
}

/** A device that the machine has but that nobody asked for holds nothing up. */
export function unregisteredResources(
  node: CheckedNode,
  claim: NodeClaim | undefined,
  cache: Cache,
): Finding[] {
  const requested = claim
    ? Object.entries(claim.spec?.resources?.requests ?? {}).flatMap(([name, amount]) =>
        isNone(amount) ? [] : name,
      )
    : podsOn(node, cache).flatMap((pod) => (hasFinished(pod) ? [] : (pod.devices ?? [])));
  return [...new Set(requested)]
    .filter((name) => isNone(node.status?.allocatable?.[name]))
    .map((name) => ({
      reason: 'ResourceNotRegistered',
      subject: name,
      message: `Expected resource "${name}" didn't register on the node`,
      advice: 'Pods that request it cannot start: check its device plugin on the node.',
    }));
}

/** Karpenter's own account, where it knows of a cause that the Node does not show. */
export function karpentersCause(claim: NodeClaim | undefined, isOtherwiseExplained: boolean): Finding[] {
  const failed = firstFailed(claim, LAUNCH_STEPS);
  const isNews = failed && (failed.type !== 'Initialized' || failed.reason === 'DRADriverPoolsNotPublished');
  if (isOtherwiseExplained && !isNews) return [];
  return [
    {
      reason: 'NotInitialized',
      message: `Karpenter has not marked the node initialized${failed ? `: ${quote(failed)}` : ', and no known cause fits'}`,
      detail: isOtherwiseExplained ? undefined : 'ruled out: readiness, taints, requested resources',
      advice: 'Karpenter will not consolidate it: check that Karpenter is running, and read its log.',
    },
  ];
}
