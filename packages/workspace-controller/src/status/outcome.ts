import { DevfileError } from '@evenkeel/devfile';
import type { FailureReason } from '@evenkeel/devworkspace-api';
import type { Duration } from '@evenkeel/runtime';
import { isRejection } from '../cluster/apply';

// A step that cannot complete throws one of these, so that the steps read as a plain list.

/** The workspace cannot start. The message is the one for its status. */
export class Failure extends Error {
  override readonly name = 'Failure';

  constructor(
    message: string,
    readonly reason: FailureReason = 'InfrastructureFailure',
  ) {
    super(message);
  }
}

export interface WaitDetails {
  /** Completes "Waiting for ..." in `status.message`. Unlike the condition, it may change without restarting the timeout. */
  readonly waitingFor?: string;
  /** Only for waits that no change in the cache will end. */
  readonly retryAfter?: Duration;
  /** The progress timeout does not apply. */
  readonly isOpenEnded?: boolean;
  /** What would have failed the workspace, had the configuration not said to ignore it. */
  readonly ignored?: { readonly cause: string; readonly reason: FailureReason };
}

/** A step is not done yet. The message is the one for its condition. */
export class Waiting extends Error {
  override readonly name = 'Waiting';

  constructor(
    readonly step: Step,
    message: string,
    readonly details: WaitDetails = {},
  ) {
    super(message);
  }
}

/** Turns the API server's refusal of a write into the workspace's failure. Other errors are retried. */
export async function failingAs<T>(prefix: string, writes: () => Promise<T>): Promise<T> {
  try {
    return await writes();
  } catch (error) {
    throw isRejection(error) ? new Failure(`${prefix}: ${error.message}`) : error;
  }
}

/** For a `catch`: why a step has failed. Any other error is thrown on. */
export function asFailure(error: unknown): Failure | DevfileError {
  if (error instanceof Failure || error instanceof DevfileError) return error;
  throw error;
}

export function failureOf(step: Promise<unknown>): Promise<Error | undefined> {
  return step.then(() => undefined, asFailure);
}

/** The condition of each step of starting, in order, with its message once it is complete. */
export const STEPS = {
  Started: 'DevWorkspace is starting',
  DevWorkspaceResolved: 'Resolved plugins and parents from DevWorkspace',
  StorageReady: 'Storage ready',
  RoutingReady: 'Networking ready',
  ServiceAccountReady: 'DevWorkspace serviceaccount ready',
  PullSecretsReady: 'DevWorkspace secrets ready',
  KubernetesComponentsProvisioned: 'Kubernetes components ready',
  DeploymentReady: 'DevWorkspace deployment ready',
  Ready: undefined,
} as const;

export type Step = keyof typeof STEPS;

/** What one reconcile has found out, on its way through the steps. */
export class Progress {
  readonly completed = new Map<Step, string | undefined>();
  readonly warnings = new Set<string>();
  /** The workspace's pod was made under settings that have changed since. */
  isOutdated = false;
  /** The pod has the only copy of the workspace's files, so no obstacle may fail the workspace. */
  keepsPod = false;
  /** Undefined until the routing has answered; empty when there is no main endpoint. */
  mainUrl: string | undefined;
  /** Set by work that went wrong without stopping the reconcile. */
  retryAfterMs: number | undefined;

  complete(step: Step, message: string | undefined = STEPS[step]): void {
    this.completed.set(step, message);
  }

  warn(...warnings: readonly string[]): void {
    for (const warning of warnings) this.warnings.add(warning);
  }
}
