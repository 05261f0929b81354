import type { Duration } from '@evenkeel/runtime';
import type { CheckContext, NodeCheck } from '../check/check';
import { durationOption } from '../check/time';
import { formatAge } from '../check/wording';
import {
  claimOf,
  claimsByProviderId,
  isKarpenters,
  type NodeClaim,
  nodePoolsView,
  provisionersView,
  startupTaintsOf,
} from '../cluster/karpenter';
import { type CheckedNode, createdAt } from '../cluster/nodes';
import { podsByNode } from '../cluster/pods';
import { karpentersCause, notReady, remainingTaints, unregisteredResources } from './causes';
import { isUninitialized } from './progress';
import { startupTaints, WELL_KNOWN_TAINTS } from './temporary-taints';

/** Settings of the check for nodes that never became ready. */
export interface InitializationOptions {
  /** How long a node may take to start. Default: 1 hour. */
  readonly timeout?: Duration;
  /** The keys of further taints that an agent removes once the node has started. One that ends in `/` is a prefix. */
  readonly startupTaints?: readonly string[];
}

export function isDeleting(node: CheckedNode, claim: NodeClaim | undefined): boolean {
  return (node.metadata.deletionTimestamp ?? claim?.metadata.deletionTimestamp) !== undefined;
}

export function timeoutOf({ timeout = '1h' }: InitializationOptions): number {
  return durationOption('initialization.timeout', timeout);
}

/** Tells a node that is still starting. Karpenter records that itself, so this reads nothing from the cache. */
export function startingTest(
  options: InitializationOptions = {},
): (node: CheckedNode, claim: NodeClaim | undefined, context: CheckContext) => boolean {
  const temporaryTaints = [...WELL_KNOWN_TAINTS, ...startupTaints([], options.startupTaints ?? [])];
  const rules = { temporaryTaints, timeoutMs: timeoutOf(options) };
  return (node, claim, context) => isUninitialized(node, claim, rules, context);
}

/** Why a node never finished starting. */
export function initializationCheck(options: InitializationOptions = {}): NodeCheck {
  const timeoutMs = timeoutOf(options);
  const isStarting = startingTest(options);
  return {
    name: 'initialization',
    reads: [claimsByProviderId, nodePoolsView, provisionersView, podsByNode],
    run(node, context) {
      const { cache, now, hasPassed } = context;
      const claim = claimOf(node, cache);
      const since = createdAt(node);
      if (isDeleting(node, claim) || !isStarting(node, claim, context) || !hasPassed(since + timeoutMs))
        return [];

      const ownTaints = startupTaints(startupTaintsOf(node, claim, cache), options.startupTaints ?? []);
      const causes = [
        ...notReady(node),
        ...remainingTaints(node, [...ownTaints, ...WELL_KNOWN_TAINTS]),
        ...unregisteredResources(node, claim, cache),
      ];
      if (isKarpenters(node, claim)) causes.push(...karpentersCause(claim, causes.length > 0));
      return causes.map((cause) => ({
        ...cause,
        detail: `uninitialized for ${formatAge(now - since)}`,
        since,
      }));
    },
  };
}
