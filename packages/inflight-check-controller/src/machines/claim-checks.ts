import { type Cache, isConditionTrue } from '@evenkeel/runtime';
import { firstFailed, quote } from '../check/conditions';
import type { NodeClaim } from '../cluster/karpenter';
import { nodesByProviderId } from '../cluster/nodes';
import { claimsAccount } from '../termination/stall';
import { launchOf, type LaunchOptions } from './launch';
import type { MachineKind } from './nodeless-checks';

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

export function claimKind(options: LaunchOptions = {}): MachineKind<NodeClaim> {
  return {
    nodes: nodesByProviderId,
    hasNode,
    isLate: launchOf(options).claimIsLate,
    steps: ['Launched', 'Registered'],
    launchFailure,
    account: claimsAccount,
    deletionAdvice:
      "Its instance may still be running: check that Karpenter is running, and read its log for the provider's error.",
  };
}
