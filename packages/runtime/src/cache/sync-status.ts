import { describeMismatch } from '../client/discovery';
import { ForbiddenError, hasCode } from '../errors';
import type { Kind } from '../kind/kind';
import { messageOf } from '../log/error-message';

/** Why listing or watching fails. */
export interface SyncFailure {
  readonly message: string;
  /** On the monotonic clock. */
  readonly since: number;
  readonly forbidden: boolean;
  /** The server offers no watch for the kind. */
  readonly isUnwatchable?: boolean;
}

/** How far one watch's part of a cache can be trusted. */
export interface SyncStatus {
  /** `synced` stays through later failures: the cache is then complete, but may be behind. */
  readonly phase: 'loading' | 'synced' | 'absent';
  readonly failure?: SyncFailure;
  /** Before its first list: the server has answered that the list has several pages. */
  readonly isLong?: boolean;
}

export function failureOf(error: unknown, declared: Kind, served: Kind, since: number): SyncFailure {
  const forbidden = error instanceof ForbiddenError;
  const isUnwatchable = hasCode(error, 405) && error.reason === 'MethodNotAllowed';
  const message = isUnwatchable
    ? `${declared.kind} cannot be watched, so it can have no view: declare it in \`access\`, and read it with the client`
    : [messageOf(error), forbidden && describeMismatch(declared, served)].filter(Boolean).join('. ');
  return { message, since, forbidden, isUnwatchable };
}
