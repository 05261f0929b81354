import { findCondition } from '@evenkeel/runtime';
import type { CheckContext } from '../check/check';
import { timeOf } from '../cluster/time';
import { isClusterApis } from '../cluster/cluster-api';
import { DISRUPTED_TAINT, isKarpenters, OLD_DISRUPTED_TAINT } from '../cluster/karpenter';
import type { ManagedNode } from '../cluster/managed-node';
import {
  AUTOSCALER_TAINT,
  type CheckedNode,
  CORDON_TAINT,
  createdAt,
  findTaint,
  taintTime,
} from '../cluster/nodes';
import type { DrainerName } from './drainers';

/** Who is emptying a node, and since when. */
export interface Drain {
  readonly by: DrainerName | 'unknown';
  readonly since: number;
}

/** The tool that would drain this node in the ordinary course of things. */
export function usualDrainer({ node, claim }: ManagedNode): DrainerName {
  if (isKarpenters(node, claim)) return 'karpenter';
  return isClusterApis(node) ? 'cluster-api' : 'kubectl';
}

/** A cordon has no time of its own. With no trace of a later one, the node was made cordoned. */
function cordonTime(node: CheckedNode): number {
  return timeOf(findTaint(node, CORDON_TAINT)?.timeAdded) ?? timeOf(node.cordonedAt) ?? createdAt(node);
}

/** The drain that is under way, if one is. */
export function drainOf(
  managed: ManagedNode,
  cordonedForMs: number,
  context: CheckContext,
): Drain | undefined {
  const { node, claim, machine } = managed;
  const deletedAt = timeOf(claim?.metadata.deletionTimestamp ?? node.metadata.deletionTimestamp);
  const disrupted = findTaint(node, DISRUPTED_TAINT) ?? findTaint(node, OLD_DISRUPTED_TAINT);
  if (deletedAt !== undefined && (disrupted || isKarpenters(node, claim)))
    return { by: 'karpenter', since: deletedAt };
  if (disrupted) {
    const decidedAt = timeOf(findCondition(claim, 'DisruptionReason')?.lastTransitionTime);
    return { by: 'karpenter', since: decidedAt ?? taintTime(node, disrupted) };
  }

  const machineDeletedAt = timeOf(machine?.metadata.deletionTimestamp);
  if (machineDeletedAt !== undefined) return { by: 'cluster-api', since: machineDeletedAt };

  const scaleDown = findTaint(node, AUTOSCALER_TAINT);
  if (scaleDown) {
    const isUnixTime = /^\d{1,11}$/.test(scaleDown.value ?? '');
    return {
      by: 'cluster-autoscaler',
      since: isUnixTime ? Number(scaleDown.value) * 1000 : taintTime(node, scaleDown),
    };
  }
  if (deletedAt !== undefined) return { by: 'unknown', since: deletedAt };

  if (!node.spec?.unschedulable) return undefined;
  const since = cordonTime(node);
  if (!context.hasPassed(since + cordonedForMs)) return undefined;
  // A Machine that is in sight and not being deleted shows that the cordon is someone else's.
  return { by: isClusterApis(node) && !machine ? 'cluster-api' : 'kubectl', since };
}

/** How far along a drain is. One that is only assumed has no `since`, and is never overdue. */
export interface Progress {
  readonly since?: number;
  /** It has taken too long, so even what an ordinary drain waits for is worth naming. */
  readonly isOverdue: boolean;
}
