import type { ErrorCause, JsonRecord, Kind } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';

/** A refusal, which travels to the client as a `Status`. */
export class StatusError extends Error {
  override readonly name = 'StatusError';
  /** Asks the client to send the request again after this long. */
  retryAfterSeconds?: number;
  /** The object that a 404 is about. A client believes no other. */
  subject?: { readonly kind: Kind; readonly name: string | undefined };

  constructor(
    readonly code: number,
    readonly reason: string,
    message: string,
    readonly causes: readonly ErrorCause[] = [],
  ) {
    super(message);
  }

  toStatus(): JsonRecord {
    const { code, reason, message, causes, subject } = this;
    return {
      apiVersion: 'v1',
      kind: 'Status',
      status: 'Failure',
      code,
      reason,
      message,
      details: { name: subject?.name, group: subject?.kind.group, kind: subject?.kind.plural, causes },
    };
  }
}

export function badRequest(message: string): StatusError {
  return new StatusError(400, 'BadRequest', message);
}

export function notServed(): StatusError {
  return new StatusError(404, 'NotFound', 'the server could not find the requested resource');
}

export function notFound(kind: Kind, name: string): StatusError {
  const error = new StatusError(404, 'NotFound', `${resourceName(kind)} "${name}" not found`);
  error.subject = { kind, name };
  return error;
}

export function conflict(kind: Kind, name: string, cause: string): StatusError {
  return new StatusError(
    409,
    'Conflict',
    `Operation cannot be fulfilled on ${resourceName(kind)} "${name}": ${cause}`,
  );
}

export function refused(kind: Kind, name: string, cause: string): StatusError {
  return new StatusError(403, 'Forbidden', `${resourceName(kind)} "${name}" is forbidden: ${cause}`);
}

/** By the words that a cause starts with. */
const CAUSE_REASONS = Object.entries({
  'Required value': 'FieldValueRequired',
  'Duplicate value': 'FieldValueDuplicate',
  'Unsupported value': 'FieldValueNotSupported',
  'Not found': 'FieldValueNotFound',
  'Too long': 'FieldValueTooLong',
  Forbidden: 'FieldValueForbidden',
});

/** Each problem is `path: cause`. */
export function invalid(kind: Kind, name: string, problems: readonly string[]): StatusError {
  const causes = problems.map((problem) => {
    const [field, ...rest] = problem.split(': ');
    const [, reason = 'FieldValueInvalid'] = CAUSE_REASONS.find(([words]) => words === rest[0]) ?? [];
    return { reason, field, message: rest.join(': ') };
  });
  const type = kind.group ? `${kind.kind}.${kind.group}` : kind.kind;
  return new StatusError(422, 'Invalid', `${type} "${name}" is invalid: ${problems.join(', ')}`, causes);
}
