import { type Cache, isConditionTrue } from '@evenkeel/runtime';
import type { Check } from '../check/check';
import { firstFailed, quote } from '../check/conditions';
import { formatAge } from '../check/wording';
import type { NodeClaim } from '../cluster/karpenter';
import { nodesByProviderId } from '../cluster/nodes';
import { claimsAccount } from '../termination/stall';
import { deletionStalled, overdueSince } from './deletion';
import { launchOf, type LaunchOptions, startOf } from './launch';

export function hasNode({ status }: NodeClaim, cache: Cache): boolean {
  return status?.providerID !== undefined && cache.has(nodesByProviderId, status.providerID);
}

/** What has kept a claim from becoming a node, and where to look. */
export function launchFailure(claim: NodeClaim): { cause: string; advice: string } {
  const failed = firstFailed(claim, ['Launched', 'Registered']);
  if (isConditionTrue(claim, 'Registered'))
    return { cause: 'its Node is gone', advice: 'Its instance may still be running: delete the NodeClaim.' };
  if (failed?.type === 'Launched')
    return {
      cause: quote(failed),
      advice:
        "No instance was started: check the node class, and the provider's quotas, capacity and permissions.",
    };
  if (failed ?? claim.status?.providerID)
    return {
      cause: failed ? quote(failed) : 'its instance has not registered',
      advice:
        "Karpenter deletes it after 15 minutes: read the instance's boot and kubelet logs, and check its credentials and its route to the API server.",
    };
  return {
    cause: 'Karpenter has not tried to launch it',
    advice: 'Check that Karpenter is running, and read its log.',
  };
}

/** A claim that has no Node. One that has is explained there. */
export function claimLaunchCheck(options: LaunchOptions = {}): Check<NodeClaim> {
  const { claimIsLate } = launchOf(options);
  return {
    name: 'initialization',
    reads: [nodesByProviderId],
    *run(claim, context) {
      if (claim.metadata.deletionTimestamp || hasNode(claim, context.cache) || !claimIsLate(claim, context))
        return;
      const { cause, advice } = launchFailure(claim);
      const since = startOf(claim);
      const detail = `${formatAge(context.now - since)} old`;
      // A new cause is news: the claim may be gone before its finding is repeated.
      const subject = firstFailed(claim, ['Launched', 'Registered'])?.reason;
      yield { reason: 'NoNode', subject, message: `NodeClaim has no node: ${cause}`, detail, advice, since };
    },
  };
}

export function claimDeletionCheck(timeoutMs: number): Check<NodeClaim> {
  const advice =
    "Its instance may still be running: check that Karpenter is running, and read its log for the provider's error.";
  return {
    name: 'termination',
    reads: [nodesByProviderId],
    *run(claim, context) {
      const since = overdueSince(claim, timeoutMs, context);
      if (since === undefined || hasNode(claim, context.cache)) return;
      yield deletionStalled(claim, { since, account: claimsAccount(claim), advice }, context);
    },
  };
}
