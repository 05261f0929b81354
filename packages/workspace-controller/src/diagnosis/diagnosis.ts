import type { FailureReason } from '@evenkeel/devworkspace-api';
import type { PersistentVolumeClaim } from '@evenkeel/runtime';
import type { EventThresholds, PodEvent } from '../cluster/pod-events';
import type { WorkspacePod } from '../cluster/pods';

/** The pod can never start. */
export interface Fatal {
  readonly verdict: 'fatal';
  readonly cause: string;
  readonly reason: FailureReason;
}

/** The pod may still start. */
export interface Patience {
  readonly verdict: 'wait';
  /** Completes the sentence "Waiting for ...". */
  readonly waitingFor: string;
  /** When the verdict changes by itself, in epoch milliseconds. Without it, the progress timeout decides. */
  readonly until?: number;
}

export type Diagnosis = Fatal | Patience;

/** A claim that a pod mounts. */
export interface MountedClaim {
  /** The pod's name for it. */
  readonly volume: string;
  readonly name: string;
  /** Undefined when it does not exist or is being deleted. */
  readonly claim?: PersistentVolumeClaim;
  /** The other workspaces whose pods have it. */
  readonly holders: readonly string[];
}

/** Everything known about one pod. */
export interface Evidence {
  readonly pod: WorkspacePod;
  readonly events: readonly PodEvent[];
  readonly claims: readonly MountedClaim[];
}

export interface Policy {
  readonly thresholds: EventThresholds;
  /** Event reasons and container states that never fail a workspace. */
  readonly ignored: readonly string[];
  readonly schedulingGraceMs: number;
  readonly now: number;
}

const BLAME: ReadonlyMap<string, FailureReason> = new Map([
  ['CrashLoopBackOff', 'BadRequest'],
  ['ImagePullBackOff', 'BadRequest'],
  ['CreateContainerError', 'InfrastructureFailure'],
  ['RunContainerError', 'InfrastructureFailure'],
  ['FailedScheduling', 'InfrastructureFailure'],
  ['FailedMount', 'InfrastructureFailure'],
]);

/** `signal` is the Event's reason or the container's state. */
export function fatal(signal: string, cause: string): Fatal {
  return { verdict: 'fatal', cause, reason: BLAME.get(signal) ?? 'Unknown' };
}

export function waitFor(waitingFor: string, until?: number): Patience {
  return { verdict: 'wait', waitingFor, until };
}

/** Fatal once the Event has reached its threshold, unless its reason is ignored. */
export function judgeByCount({ reason, count, message }: PodEvent, policy: Policy): Fatal | undefined {
  const threshold = Object.hasOwn(policy.thresholds, reason) ? policy.thresholds[reason] : undefined;
  if (count < (threshold ?? Infinity) || policy.ignored.includes(reason)) return undefined;
  const times = count > 1 ? ` ${count} times` : '';
  return fatal(reason, `Detected unrecoverable event ${reason}${times}: ${message}`);
}

export function waitForClaim({ name, holders }: MountedClaim, problem: string): Patience {
  return waitFor(
    holders.length > 0
      ? `claim ${name}, which is in use by workspace ${holders.join(', ')}`
      : `claim ${name} to be mounted: ${problem}`,
  );
}
