import { listAt, stringAt } from '../object/json';
import { locationOf } from './paths';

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

/** Someone else made or controls the object, and applying would take it from them. */
export class AlreadyOwnedError extends Error {
  override readonly name = 'AlreadyOwnedError';
}

const MAX_MESSAGE_LENGTH = 4096;

interface Asked {
  readonly method: string;
  readonly path: string;
}

/** A proxy may answer with a `Status` too, and the server does for a path that it does not know. */
function reportsAbsence(status: unknown, { method, path }: Asked): boolean {
  const [name, kind, group = ''] = ['name', 'kind', 'group'].map((key) => stringAt(status, 'details', key));
  if (stringAt(status, 'reason') !== 'NotFound' || !name) return false;
  const asked = locationOf(path);
  // What a new object needs is absent, such as its namespace or the Role that it binds.
  if (method === 'POST' && asked.name === undefined) return true;
  if (kind === 'namespaces' && name === asked.namespace) return true;
  // An aggregated server may name the core object behind its own, such as the pod of some metrics.
  const names = [asked.name, `${asked.namespace ?? ''}/${asked.name ?? ''}`];
  return names.includes(name) && [asked.group, ''].includes(group);
}

function errorClass(code: number, status: unknown, asked: Asked): typeof ApiError {
  if (code === 404) return reportsAbsence(status, asked) ? NotFoundError : ApiError;
  if (code === 409)
    return stringAt(status, 'reason') === 'AlreadyExists' ? AlreadyExistsError : ConflictError;
  return { 403: ForbiddenError, 422: InvalidError }[code] ?? ApiError;
}

/** Classifies a failure. Only a `Status` says something about an object, so any other body gives a plain ApiError. */
export function errorFromStatus(code: number, body: unknown, asked: Asked): ApiError {
  const summary = `${asked.method} ${asked.path} got status ${code}`;
  const message = stringAt(body, 'message')?.slice(0, MAX_MESSAGE_LENGTH);
  if (stringAt(body, 'kind') !== 'Status')
    return new ApiError(
      `${summary} without a Status, perhaps from a proxy${message ? `: ${message}` : ''}`,
      code,
    );
  const causes = listAt(body, 'details', 'causes').map((cause) => ({
    reason: stringAt(cause, 'reason'),
    field: stringAt(cause, 'field'),
    message: stringAt(cause, 'message'),
  }));
  return new (errorClass(code, body, asked))(message ?? summary, code, stringAt(body, 'reason'), causes);
}

/** A 404 that says nothing about the object or its kind. It may pass, as an outage does. */
export function isStray404(error: unknown): boolean {
  return hasCode(error, 404) && !(error instanceof NotFoundError);
}

/** The server quotes the values that it cannot decode, at times the whole object. A Secret's must not reach a log. */
export function withoutValues(error: ApiError): ApiError {
  if (![400, 422, 500].includes(error.code)) return error;
  const causes = error.causes.map(({ reason, field }) => ({ reason, field }));
  const fields = causes.map(({ field = '', reason = '' }) => `; ${field}: ${reason}`).join('');
  const message = `the server refused the Secret with ${error.code} ${error.reason}${fields} (its message may quote data, and is withheld)`;
  return new (error instanceof InvalidError ? InvalidError : ApiError)(
    message,
    error.code,
    error.reason,
    causes,
  );
}

export function hasCode(error: unknown, ...codes: readonly number[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}
