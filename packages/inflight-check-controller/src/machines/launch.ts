import { type Duration, findCondition, type KubeObject } from '@evenkeel/runtime';
import type { CheckContext } from '../check/check';
import { firstFailed, type HasConditions } from '../check/conditions';
import { durationOption, timeOf } from '../cluster/time';
import type { SlimMachine } from '../cluster/cluster-api';
import type { NodeClaim } from '../cluster/karpenter';

/** Karpenter deletes a claim that is not launched after 5 minutes, or not registered after 15. */
const LAUNCH_MS = 180_000;
const CLAIM_MS = 300_000;
/** What a MachineHealthCheck allows by default. */
const MACHINE_MS = 600_000;

/** How long machines may take to start. */
export interface LaunchOptions {
  /** How long a node may take to start. Default: 1 hour. */
  readonly timeout?: Duration;
  /** How long a machine may take to become a Node. Default: 5 minutes for a NodeClaim, 10 for a Machine. */
  readonly registrationTimeout?: Duration;
}

interface Launch {
  /** Whether a claim that is not registered has failed, or should have been by now. */
  readonly claimIsLate: (claim: NodeClaim, context: CheckContext) => boolean;
  readonly machineIsLate: (machine: SlimMachine, context: CheckContext) => boolean;
}

/** A restore from a backup makes an object anew, but keeps the times of its conditions. */
export function startOf(object: KubeObject & HasConditions): number {
  const times = object.status?.conditions?.flatMap(
    ({ lastTransitionTime }) => timeOf(lastTransitionTime) ?? [],
  );
  return Math.min(Date.parse(object.metadata.creationTimestamp), ...(times ?? []));
}

export function timeoutOf({ timeout = '1h' }: LaunchOptions = {}): number {
  return durationOption('initialization.timeout', timeout);
}

export function launchOf(options: LaunchOptions): Launch {
  const { registrationTimeout } = options;
  const limit = (usualMs: number): number =>
    registrationTimeout === undefined
      ? Math.min(usualMs, timeoutOf(options))
      : durationOption('initialization.registrationTimeout', registrationTimeout);
  const [claimMs, machineMs] = [limit(CLAIM_MS), limit(MACHINE_MS)];
  return {
    claimIsLate(claim, { hasPassed }) {
      const failed = firstFailed(claim, ['Launched', 'Registered']);
      // Every claim has no Node for a while. Any other reason is an error.
      if (
        failed?.reason &&
        failed.reason !== 'NodeNotFound' &&
        (failed.type === 'Launched' || failed.status === 'False')
      )
        return true;
      const isLaunched =
        claim.status?.providerID !== undefined || findCondition(claim, 'Launched')?.status === 'True';
      return hasPassed(startOf(claim) + (isLaunched ? claimMs : Math.min(claimMs, LAUNCH_MS)));
    },
    machineIsLate: (machine, { hasPassed }) =>
      machine.failure !== undefined || machine.phase === 'Failed' || hasPassed(startOf(machine) + machineMs),
  };
}
