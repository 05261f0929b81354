/** One field that the server objected to. */
export interface ErrorCause {
  readonly reason?: string;
  readonly field?: string;
  readonly message?: string;
}

/** The API server answered with a failure. `message` is its own. */
export class ApiError extends Error {
  constructor(
    message: string,
    /** The HTTP status. */
    readonly code: number,
    /** The server's one-word reason, such as `NotFound`; empty when a proxy answered. */
    readonly reason = '',
    readonly causes: readonly ErrorCause[] = [],
  ) {
    super(message);
  }

  override readonly name: string = 'ApiError';
}

/** The server says that the object, its namespace or its kind does not exist. Any other 404 is a plain ApiError. */
export class NotFoundError extends ApiError {
  override readonly name = 'NotFoundError';
}

/** 409 on create: the name is taken. */
export class AlreadyExistsError extends ApiError {
  override readonly name = 'AlreadyExistsError';
}

/** 409: the object has changed since it was read, or a precondition failed. */
export class ConflictError extends ApiError {
  override readonly name = 'ConflictError';
}

/** The object failed validation, or has a field that its kind does not. Sending it again will not help. */
export class InvalidError extends ApiError {
  override readonly name = 'InvalidError';
}

/** The write would change a field that is fixed once the object exists. */
export class ImmutableFieldError extends InvalidError {}

/** 403: RBAC, a quota or an admission rule refused. */
export class ForbiddenError extends ApiError {
  override readonly name = 'ForbiddenError';
}

/** A PodDisruptionBudget allows no eviction now. The message names it. */
export class EvictionRefusedError extends ApiError {
  override readonly name = 'EvictionRefusedError';
}

/** No complete answer came. A write may or may not have happened. */
export class ConnectionError extends Error {
  override readonly name: string = 'ConnectionError';
}

/** The server was silent for too long. A write may or may not have happened. */
export class TimeoutError extends ConnectionError {
  override readonly name = 'TimeoutError';
}

/** Someone else made or controls the object, and applying would take it from them. */
export class AlreadyOwnedError extends Error {
  override readonly name = 'AlreadyOwnedError';
}

/** Throw it when trying again cannot help. It is logged, and the object waits for its next change. */
export class TerminalError extends Error {
  override readonly name: string = 'TerminalError';
}

/** Why a reconcile's signal aborted, unless it was the deadline: a stop, a lost lease, or a kind that went away. */
export class InterruptedError extends Error {
  override readonly name = 'InterruptedError';
}

/** A reconcile ran past its controller's `timeout`. */
export class DeadlineError extends Error {
  override readonly name = 'DeadlineError';
}

export function hasCode(error: unknown, ...codes: readonly number[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}

/** A 404 that says nothing about the object or its kind. It may pass, as an outage does. */
export function isStray404(error: unknown): boolean {
  return hasCode(error, 404) && !(error instanceof NotFoundError);
}
