import { isConditionTrue, type Taint } from '@evenkeel/runtime';
import { blindSpots } from '../check/blind-spots';
import type { CheckContext, Finding, NodeCheck } from '../check/check';
import { firstFailed } from '../check/conditions';
import { formatAge } from '../check/wording';
import {
  claimOf,
  claimsByProviderId,
  claimsView,
  isKarpenters,
  type NodeClaim,
  nodePoolsView,
  provisionersView,
  startupTaintsOf,
} from '../cluster/karpenter';
import { type CheckedNode, createdAt, readinessChangedAt, taintTime } from '../cluster/nodes';
import { podsByNode } from '../cluster/pods';
import { launchOf, type LaunchOptions, timeoutOf } from '../machines/launch';
import { karpentersCause, notReady, remainingTaints, unregisteredResources } from './causes';
import { isUninitialized, mayNeverHaveStarted } from './progress';
import { classify, startupTaints, type TemporaryTaint, WELL_KNOWN_TAINTS } from './temporary-taints';

/** Settings of the check for nodes that never became ready. */
export interface InitializationOptions extends LaunchOptions {
  /** The keys of further taints that an agent removes once the node has started. One that ends in `/` is a prefix. */
  readonly startupTaints?: readonly string[];
}

export function isDeleting(node: CheckedNode, claim: NodeClaim | undefined): boolean {
  return (node.metadata.deletionTimestamp ?? claim?.metadata.deletionTimestamp) !== undefined;
}

/** Tells a node that is still starting. Karpenter records that itself, so this reads nothing from the cache. */
export function startingTest(
  options: InitializationOptions = {},
): (node: CheckedNode, claim: NodeClaim | undefined, context: CheckContext) => boolean {
  const temporaryTaints = [...WELL_KNOWN_TAINTS, ...startupTaints([], options.startupTaints ?? [])];
  const timeoutMs = timeoutOf(options);
  return (node, claim, context) => isUninitialized(node, claim, temporaryTaints, timeoutMs, context);
}

/** An agent can lose a race and see its taint come back, and a node can recover and keep the taint of its outage. */
function lastingTaints(
  node: CheckedNode,
  kinds: readonly TemporaryTaint[],
  timeoutMs: number,
  { hasPassed }: CheckContext,
): Taint[] {
  const readyAt = isConditionTrue(node, 'Ready') ? readinessChangedAt(node) : Infinity;
  return (node.spec?.taints ?? []).filter((taint) => {
    const kind = classify(taint, kinds);
    return kind && hasPassed(Math.max(taintTime(node, taint), kind.recurs ? readyAt : 0) + timeoutMs);
  });
}

/** Why a node never finished starting. */
export function initializationCheck(options: InitializationOptions = {}): NodeCheck {
  const timeoutMs = timeoutOf(options);
  const isStarting = startingTest(options);
  const launch = launchOf(options);
  return {
    name: 'initialization',
    reads: [claimsByProviderId, nodePoolsView, provisionersView, podsByNode],
    run(node, context) {
      const { cache, now, hasPassed } = context;
      const claim = claimOf(node, cache);
      if (isDeleting(node, claim)) return [];
      const since = createdAt(node);
      const taints = node.spec?.taints ?? [];
      const kinds = [
        ...startupTaints(
          taints.length > 0 ? startupTaintsOf(node, claim, cache) : [],
          options.startupTaints ?? [],
        ),
        ...WELL_KNOWN_TAINTS,
      ];
      // Karpenter ends a node that it cannot register long before the timeout.
      const isUnregistered =
        claim !== undefined &&
        firstFailed(claim, ['Registered']) !== undefined &&
        launch.claimIsLate(claim, context);
      const isKarpenter = isKarpenters(node, claim);
      const isLate = isUnregistered || (isStarting(node, claim, context) && hasPassed(since + timeoutMs));
      if (!isLate && (isKarpenter || !mayNeverHaveStarted(node, timeoutMs, context)))
        return remainingTaints(lastingTaints(node, kinds, timeoutMs, context), kinds);

      const causes: Finding[] = [
        ...notReady(node),
        ...remainingTaints(taints, kinds),
        ...unregisteredResources(node, claim, cache),
      ];
      const templates = isKarpenter ? [claimsView, nodePoolsView, provisionersView] : [];
      const unseen = claim ? [] : blindSpots([podsByNode.view, ...templates], cache);
      if (isKarpenter) causes.push(...karpentersCause(claim, causes.length + unseen.length > 0));
      const age = formatAge(now - since);
      const doubt = unseen.length > 0 ? '' : ', with no sign that it was ever Ready';
      const state = isLate ? `uninitialized for ${age}` : `${age} old${doubt}`;
      return [...causes, ...unseen].map((cause) => ({
        ...cause,
        detail: [state, cause.detail].filter(Boolean).join('; '),
        since,
      }));
    },
  };
}
