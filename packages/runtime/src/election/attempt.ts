import { TimeoutError } from '../errors';
import { AbortScope } from '../time/scope';
import type { Candidate } from './lease-record';

/** Gives work on Leases half the renew deadline, so that one request that hangs leaves time for another. */
export async function attempt(
  { clock, settings }: Candidate,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const scope = new AbortScope(parent).abortAfter(
    clock,
    settings.renewDeadlineMs / 2,
    () => new TimeoutError('the request timed out'),
  );
  try {
    await work(scope.signal);
  } finally {
    scope.close();
  }
}
