import { durationOf, timeOf } from './time';
import type { SlimMachine } from './cluster-api';
import type { NodeClaim } from './karpenter';
import type { CheckedNode } from './nodes';

const DEADLINE_ANNOTATION = 'karpenter.sh/nodeclaim-termination-timestamp';

/** A node with the objects that manage it. */
export interface ManagedNode {
  readonly node: CheckedNode;
  readonly claim: NodeClaim | undefined;
  readonly machine: SlimMachine | undefined;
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
