import type { Client } from '../client/client';
import type { Environment } from '../environment';
import { hasCode, TimeoutError } from '../errors';
import { messageOf } from '../log/error-message';
import type { Logger } from '../log/logger';
import { keyOf } from '../object/object';
import { Subject } from '../libraries/rx';
import type { Clock } from '../time/clock';
import { AbortScope } from '../time/scope';
import type { LeaseSettings } from './lease-settings';

export type Outcome = 'done' | 'conflict' | 'failed';

/** A replica that competes for Leases: for the main one, or for those of the shards. */
export abstract class Candidate {
  readonly changes = new Subject<void>();
  readonly clock: Clock;
  protected readonly log: Logger;
  /** Why the last attempt failed, if it did. */
  protected failure: string | undefined;

  constructor(
    readonly settings: LeaseSettings,
    readonly client: Client,
    env: Environment,
  ) {
    this.clock = env.clock;
    this.log = env.log.child({ lease: keyOf(settings.lease) });
  }

  /** Gives work on Leases half the renew deadline, so that one request that hangs leaves time for another. */
  protected async attempt(
    complaint: string,
    parent: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<Outcome> {
    const scope = new AbortScope(parent).abortAfter(
      this.clock,
      this.settings.renewDeadlineMs / 2,
      () => new TimeoutError('the request timed out'),
    );
    try {
      await work(scope.signal);
      this.failure = undefined;
      return 'done';
    } catch (error) {
      if (hasCode(error, 409)) return 'conflict';
      if (!parent?.aborted && this.failure !== messageOf(error)) this.log.error(complaint, { error });
      this.failure = messageOf(error);
      return 'failed';
    } finally {
      scope.close();
    }
  }
}
