import { ApiError, ImmutableFieldError, InvalidError } from '../errors';
import { errorFromStatus, withoutValues } from './classify-error';

it.each([
  [422, 'data: Forbidden: field is immutable when `immutable` is set', ImmutableFieldError],
  [422, 'roleRef: Invalid value: cannot change roleRef', ImmutableFieldError],
  [422, 'metadata.name: Required value', InvalidError],
  [500, 'failed to create typed patch object (a/b; /v1, Kind=Secret): .dat: not declared', InvalidError],
  [500, 'etcdserver: request timed out', ApiError],
])('classifies %i "%s", also where the message is withheld', (code, message, expected) => {
  const asked = { method: 'PATCH', path: '/api/v1/namespaces/a/secrets/b' };
  const error = errorFromStatus(code, { kind: 'Status', message }, asked);
  expect([error.constructor, withoutValues(error).constructor]).toEqual([expected, expected]);
});
