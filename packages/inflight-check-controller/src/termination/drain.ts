import type { CheckContext } from '../check/check';
import { durationOf, timeOf } from '../check/time';
import { isClusterApis, type SlimMachine } from '../cluster/cluster-api';
import { DISRUPTED_TAINT, isKarpenters, type NodeClaim } from '../cluster/karpenter';
import { type CheckedNode, createdAt, findTaint } from '../cluster/nodes';
import type { DrainerName } from './drainers';

const AUTOSCALER_TAINT = 'ToBeDeletedByClusterAutoscaler';
const CORDON_TAINT = 'node.kubernetes.io/unschedulable';
const DEADLINE_ANNOTATION = 'karpenter.sh/nodeclaim-termination-timestamp';

/** A node with the objects that manage it. */
export interface ManagedNode {
  readonly node: CheckedNode;
  readonly claim: NodeClaim | undefined;
  readonly machine: SlimMachine | undefined;
}

/** Who is emptying a node, and since when if that is on record. */
export interface Drain {
  readonly by: DrainerName | 'unknown';
  readonly since?: number;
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
  const disrupted = findTaint(node, DISRUPTED_TAINT);
  if (disrupted || (deletedAt !== undefined && isKarpenters(node, claim)))
    return { by: 'karpenter', since: deletedAt ?? timeOf(disrupted?.timeAdded) };

  const machineDeletedAt = timeOf(machine?.metadata.deletionTimestamp);
  if (machineDeletedAt !== undefined) return { by: 'cluster-api', since: machineDeletedAt };

  const scaleDown = findTaint(node, AUTOSCALER_TAINT);
  if (scaleDown) {
    const isUnixTime = /^\d{1,11}$/.test(scaleDown.value ?? '');
    return { by: 'cluster-autoscaler', since: isUnixTime ? Number(scaleDown.value) * 1000 : deletedAt };
  }
  if (deletedAt !== undefined) return { by: 'unknown', since: deletedAt };

  if (!node.spec?.unschedulable) return undefined;
  const since = cordonTime(node);
  if (!context.hasPassed(since + cordonedForMs)) return undefined;
  // A Machine that is in sight and not being deleted shows that the cordon is someone else's.
  return { by: isClusterApis(node) && !machine ? 'cluster-api' : 'kubectl', since };
}

/** When Karpenter stops waiting. Node repair may bring the annotation forward, so it outranks the sum. */
export function deadlineOf({ node, claim }: ManagedNode): number | undefined {
  const recorded = [claim, node].map((object) => timeOf(object?.metadata.annotations?.[DEADLINE_ANNOTATION]));
  const deletedAt = timeOf(claim?.metadata.deletionTimestamp);
  const period = durationOf(claim?.spec?.terminationGracePeriod);
  const computed = deletedAt === undefined || period === undefined ? undefined : deletedAt + period;
  return [...recorded, computed].find(
    (time) => time !== undefined && !Number.isNaN(new Date(time).getTime()),
  );
}
