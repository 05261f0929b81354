import { isList, isRecord, type JsonRecord, messageOf } from '@evenkeel/runtime';
import { applyPatch, type Operation } from 'fast-json-patch';
import { badRequest, StatusError } from '../api/status-error';

function isOperation(value: unknown): value is Operation {
  return isRecord(value) && typeof value.op === 'string' && typeof value.path === 'string';
}

/** RFC 6902. An operation that does not fit the object, a failed `test` among them, is a 422. */
export function jsonPatch(target: JsonRecord, patch: unknown): unknown {
  if (!isList(patch) || !patch.every(isOperation)) throw badRequest('a JSON patch is a list of operations');
  try {
    return applyPatch(target, patch, true, false).newDocument;
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new StatusError(422, 'Invalid', `the JSON patch does not apply: ${cause ?? ''}`);
  }
}
