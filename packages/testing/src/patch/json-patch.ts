import { isList, isRecord, type JsonRecord, messageOf } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { applyOperation, getValueByPointer, type Operation } from 'fast-json-patch';
import { badRequest, StatusError } from '../api/status-error';

function isOperation(value: unknown): value is Operation {
  return isRecord(value) && typeof value.op === 'string' && typeof value.path === 'string';
}

/** Unlike the RFC, the server takes an absent field for null in a `test`, and lets `replace` add one. */
function applied(document: unknown, operation: Operation): unknown {
  const { path } = operation;
  const isAbsentField = (): boolean =>
    isRecord(getValueByPointer(document, path.slice(0, path.lastIndexOf('/')))) &&
    getValueByPointer(document, path) === undefined;
  if (operation.op === 'test' && operation.value === null && isAbsentField()) return document;
  const isAddition = operation.op === 'replace' && isAbsentField();
  return applyOperation(document, isAddition ? { ...operation, op: 'add' } : operation, true).newDocument;
}

/** RFC 6902. An operation that does not fit the object, a failed `test` among them, is a 422. */
export function jsonPatch(target: JsonRecord, patch: unknown): unknown {
  if (!isList(patch) || !patch.every(isOperation)) throw badRequest('a JSON patch is a list of operations');
  try {
    return patch.reduce(applied, tryParseJson(JSON.stringify(target)));
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new StatusError(422, 'Invalid', `the JSON patch does not apply: ${cause ?? ''}`);
  }
}
