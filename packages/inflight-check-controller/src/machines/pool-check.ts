import { findCondition } from '@evenkeel/runtime';
import type { Check, CheckContext, Memory } from '../check/check';
import { quote } from '../check/conditions';
import { timeOf } from '../cluster/time';
import { claimsByPool, type NodeClaim, type SlimPool } from '../cluster/karpenter';
import { nodesByProviderId } from '../cluster/nodes';
import { hasNode, launchFailure } from './claim-checks';
import { launchOf, type LaunchOptions } from './launch';

/** One or two failures are the ordinary luck of asking for capacity. */
const FAILURES = 3;
const REMEMBER_MS = 3_600_000;
/** A new pool is not ready until its node class has been resolved. */
const SETTLE_MS = 300_000;

function isUnregistered(claim: NodeClaim, { cache }: CheckContext): boolean {
  const registered = findCondition(claim, 'Registered');
  return registered ? registered.status !== 'True' : !hasNode(claim, cache);
}

/**
 * Why each claim failed that has gone unregistered since the pool's last success. Karpenter deletes such
 * claims, some within seconds, so only the memory of them shows a pattern.
 */
function lostClaims(claims: readonly NodeClaim[], memory: Memory, context: CheckContext): string[] {
  const { now, hasPassed } = context;
  const live = new Set(claims.map(({ metadata }) => metadata.uid));
  const hasSucceeded = claims.some(
    (claim) => memory.has(claim.metadata.uid) && !isUnregistered(claim, context),
  );
  if (hasSucceeded) memory.clear();
  for (const claim of claims)
    if (isUnregistered(claim, context))
      memory.set(claim.metadata.uid, { note: launchFailure(claim).cause, at: now });
  for (const [uid, { at }] of memory) if (!live.has(uid) && hasPassed(at + REMEMBER_MS)) memory.delete(uid);
  return [...memory].flatMap(([uid, { note }]) => (live.has(uid) ? [] : note));
}

/** A NodePool that gives no nodes. */
export function poolCheck(options: LaunchOptions = {}): Check<SlimPool> {
  const { claimIsLate } = launchOf(options);
  return {
    name: 'initialization',
    reads: [claimsByPool, nodesByProviderId],
    *run(pool, context) {
      const { cache, memory, hasPassed } = context;
      if (pool.metadata.deletionTimestamp) return;
      const unready = ['ValidationSucceeded', 'NodeClassReady', 'Ready']
        .map((type) => findCondition(pool, type))
        .find((condition) => condition?.status === 'False');
      const unreadySince = timeOf(unready?.lastTransitionTime);
      if (unready && hasPassed((unreadySince ?? 0) + SETTLE_MS)) {
        const advice = 'Karpenter launches nothing from it: correct the pool or its node class.';
        yield {
          reason: 'PoolNotReady',
          message: `NodePool is not ready: ${quote(unready)}`,
          advice,
          since: unreadySince,
        };
      }

      const claims = cache.sees(claimsByPool.view) ? cache.lookup(claimsByPool, pool.metadata.name) : [];
      const late = claims.filter((claim) => isUnregistered(claim, context) && claimIsLate(claim, context));
      const causes = [
        ...lostClaims(claims, memory, context),
        ...late.map((claim) => launchFailure(claim).cause),
      ];
      const health = findCondition(pool, 'NodeRegistrationHealthy');
      const verdict = health?.status === 'False' ? health : undefined;
      if (!verdict && causes.length < FAILURES) return;
      const latest = causes.slice(-1).map((cause) => `${causes.length} failed, the last with: ${cause}`);
      yield {
        reason: 'PoolFailing',
        message: "NodePool's claims keep failing to become nodes",
        detail: [...(verdict ? [quote(verdict)] : []), ...latest].join('; '),
        advice:
          "Pods that need it stay pending: check its node class (image, role, subnets, user data) and the provider's quotas.",
        since: timeOf(verdict?.lastTransitionTime),
      };
    },
  };
}
