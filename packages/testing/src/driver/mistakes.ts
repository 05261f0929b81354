import { type Explanation, messageOf, stringAt, UndeclaredAccessError } from '@evenkeel/runtime';
import { formatExplanation } from '@evenkeel/runtime/internal';
import { listing } from '../history/listing';
import type { RunningReconcile } from './incarnation';
import { MutationError } from './read-only';

/** Which errors of reconcilers and tasks a test expects: all, or those whose message matches. */
export type AllowedErrors = boolean | RegExp;

/** A reconciler or a task threw. What it threw is the `cause`. */
export class ReconcileError extends Error {
  override readonly name = 'ReconcileError';
}

/** The controllers did not come to rest. */
export class NotSettledError extends Error {
  override readonly name = 'NotSettledError';
}

const FROZEN = /read.only property|object is not extensible|Cannot delete property/;

/** The error to fail the test with, unless this one is allowed. A mistake in the controller never is. */
export function failureFor(
  source: string,
  error: unknown,
  allowed: AllowedErrors,
): ReconcileError | undefined {
  const message = messageOf(error);
  const isMutation = error instanceof MutationError || FROZEN.test(message);
  const isMistake = isMutation || error instanceof UndeclaredAccessError;
  if (!isMistake && (typeof allowed === 'boolean' ? allowed : message.search(allowed) >= 0)) return undefined;

  const advice = isMutation
    ? '\nObjects from the cache and the client are shared and read-only: change a copy.'
    : isMistake
      ? ''
      : '\nIf the test expects this, pass { allowErrors: true }.';
  const failure = new ReconcileError(`${source}: ${message}${advice}`, { cause: error });
  // Where the reconciler threw says more than where the cluster noticed.
  const frames = stringAt(error, 'stack')?.match(/\n\s+at .*/g);
  if (frames) failure.stack = `${failure.name}: ${failure.message}${frames.join('')}`;
  return failure;
}

export function neverSettles(subject: string, explanation: Explanation | undefined): NotSettledError {
  const account = explanation ? formatExplanation(explanation) : '';
  return new NotSettledError(`${subject} with no time passing, and there is no end in sight.\n\n${account}`);
}

export function neverPauses(request: string, times: number): NotSettledError {
  return new NotSettledError(
    `A reconcile or task sent "${request}" ${times} times with no time passing. To wait for a change, return, or sleep on the context's clock.`,
  );
}

export function neverReturns(reconciles: readonly RunningReconcile[]): NotSettledError {
  return new NotSettledError(
    [
      'These reconciles are waiting for something that is neither the cluster nor its clock:',
      listing(reconciles.map(({ controller, key }) => `${controller}: ${key}`)),
      'Stub what they call, or pass { leaveRunning: true } if they are meant to hang.',
    ].join('\n'),
  );
}
