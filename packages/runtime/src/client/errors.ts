import { listAt, stringAt } from '../object/json';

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

/** 404: the object, its namespace or its kind does not exist. */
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

/** 422: the object failed validation. Sending it again will not help. */
export class InvalidError extends ApiError {
  override readonly name = 'InvalidError';
}

/** 403: RBAC, a quota or an admission rule refused. */
export class ForbiddenError extends ApiError {
  override readonly name = 'ForbiddenError';
}

/** No complete answer came. A write may or may not have happened. */
export class ConnectionError extends Error {
  override readonly name: string = 'ConnectionError';
}

/** The server was silent for too long. A write may or may not have happened. */
export class TimeoutError extends ConnectionError {
  override readonly name = 'TimeoutError';
}

/** The object is controlled by another owner, and applying would take it from them. */
export class AlreadyOwnedError extends Error {
  override readonly name = 'AlreadyOwnedError';
}

const MAX_MESSAGE_LENGTH = 4096;

function errorClass(code: number, reason: string): typeof ApiError {
  if (code === 409) return reason === 'AlreadyExists' ? AlreadyExistsError : ConflictError;
  return { 403: ForbiddenError, 404: NotFoundError, 422: InvalidError }[code] ?? ApiError;
}

/** Builds the error for a `Status` body; `fallback` serves when the body is something else. */
export function errorFromStatus(code: number, status: unknown, fallback: string): ApiError {
  const reason = stringAt(status, 'reason') ?? '';
  const causes = listAt(status, 'details', 'causes').map((cause) => ({
    reason: stringAt(cause, 'reason'),
    field: stringAt(cause, 'field'),
    message: stringAt(cause, 'message'),
  }));
  const message = (stringAt(status, 'message') ?? fallback).slice(0, MAX_MESSAGE_LENGTH);
  return new (errorClass(code, reason))(message, code, reason, causes);
}

/** The server quotes the values that it cannot decode, at times the whole object. A Secret's must not reach a log. */
export function withoutValues(error: ApiError): ApiError {
  if (![400, 422, 500].includes(error.code)) return error;
  const causes = error.causes.map(({ reason, field }) => ({ reason, field }));
  const fields = causes.map(({ field = '', reason = '' }) => `; ${field}: ${reason}`).join('');
  const message = `the server refused the Secret with ${error.code} ${error.reason}${fields} (its message may quote data, and is withheld)`;
  return new (errorClass(error.code, error.reason))(message, error.code, error.reason, causes);
}

export function hasCode(error: unknown, ...codes: readonly number[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}
