import {
  AlreadyExistsError,
  ApiError,
  ConflictError,
  EvictionRefusedError,
  ForbiddenError,
  ImmutableFieldError,
  InvalidError,
  NotFoundError,
} from '../errors';
import { listAt, stringAt } from '../object/json';
import { locationOf } from './paths';

const MAX_MESSAGE_LENGTH = 4096;
const IMMUTABLE = /immutable|(cannot|may not) change/;
/** Server-side apply answers an unknown field or a wrong type with a 500. */
const MISTYPED_APPLY = 'failed to create typed patch object';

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
  // Only its wording tells these apart, so this is the one place that reads it.
  const message = stringAt(status, 'message') ?? '';
  if (code === 422) return IMMUTABLE.test(message) ? ImmutableFieldError : InvalidError;
  if (code === 500 && message.includes(MISTYPED_APPLY)) return InvalidError;
  return code === 403 ? ForbiddenError : ApiError;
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
  const budget = code === 429 && causes.find(({ reason }) => reason === 'DisruptionBudget');
  if (budget)
    return new EvictionRefusedError(
      `${message ?? summary} ${budget.message ?? ''}`,
      code,
      stringAt(body, 'reason'),
      causes,
    );
  return new (errorClass(code, body, asked))(message ?? summary, code, stringAt(body, 'reason'), causes);
}

/** The server quotes the values that it cannot decode, at times the whole object. A Secret's must not reach a log. */
export function withoutValues(error: ApiError): ApiError {
  if (![400, 422, 500].includes(error.code)) return error;
  const causes = error.causes.map(({ reason, field }) => ({ reason, field }));
  const fields = causes.map(({ field = '', reason = '' }) => `; ${field}: ${reason}`).join('');
  const message = `the server refused the Secret with ${error.code} ${error.reason}${fields} (its message may quote data, and is withheld)`;
  const sameClass = [ImmutableFieldError, InvalidError].find((candidate) => error instanceof candidate);
  return new (sameClass ?? ApiError)(message, error.code, error.reason, causes);
}
