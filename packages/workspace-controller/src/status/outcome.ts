import { DevfileError } from '@evenkeel/devfile';
import type { FailureReason } from '@evenkeel/devworkspace-api';
import type { Duration } from '@evenkeel/runtime';
import { isRejection } from '../cluster/apply';
import type { Step } from './steps';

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
