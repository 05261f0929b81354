import { isList, isRecord, type JsonRecord, messageOf } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { applyOperation, getValueByPointer, type Operation } from 'fast-json-patch';
import { badRequest, StatusError } from '../api/status-error';

function isOperation(value: unknown): value is Operation {
  return isRecord(value) && typeof value.op === 'string' && typeof value.path === 'string';
}

/** Turns an index such as -1, which counts from the end of its list, into a plain one. */
function fromStart(document: unknown, { op, path }: Operation): string {
  return path.split('/').reduce((parent, step, i, steps) => {
    const list: unknown = /^-\d+$/.test(step) && getValueByPointer(document, parent);
    const isInsertion = op === 'add' && i === steps.length - 1;
    return `${parent}/${isList(list) ? list.length + Number(step) + Number(isInsertion) : step}`;
  });
}

/** Unlike the RFC, the server takes an absent field for null in a `test`, and lets `replace` add one. */
function applied(document: unknown, given: Operation): unknown {
  const path = fromStart(document, given);
  const operation = { ...given, path };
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
