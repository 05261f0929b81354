import type { Operation } from 'fast-json-patch';
import { loadJsonPatch } from '../libraries/lazy';
import type { Write } from '../client/action';
import { isList, isRecord, type JsonRecord, jsonEqual, ownValue, stringAt } from '../object/json';
import { mergePatchBetween } from '../object/merge-patch';
import type { KubeObject } from '../object/object';
import type { Transition } from './loops/transition';

function content(object: KubeObject): JsonRecord {
  return { ...object, metadata: { ...object.metadata, resourceVersion: undefined, generation: undefined } };
}

function isWithin(difference: unknown, body: unknown): boolean {
  if (!isRecord(difference) || !isRecord(body)) return jsonEqual(difference, body);
  return Object.entries(difference).every(([field, value]) => isWithin(value, ownValue(body, field)));
}

function isExplainedBy(body: unknown, { before, after }: Transition): boolean {
  if (!before || !after) return before === after;
  if (!isList(body)) return isWithin(mergePatchBetween(content(before), content(after)) ?? {}, body);
  try {
    const operations = body.filter((operation): operation is Operation => isRecord(operation));
    return jsonEqual(
      content(loadJsonPatch().applyPatch(before, operations, false, false).newDocument),
      content(after),
    );
  } catch {
    return false;
  }
}

/**
 * Whether the version in a write's response is that write's doing. A write that changes nothing
 * returns the latest version, which may be someone else's that must still wake us.
 * Each transition is one view's copy, from before the request and after its response.
 */
export function isOwnVersion(
  { verb, body, isNew, mayCreate }: Write,
  version: string,
  transitions: readonly Transition[],
): boolean {
  const lock = stringAt(body, 'metadata', 'resourceVersion');
  if (lock === version || transitions.some(({ before }) => before?.metadata.resourceVersion === version))
    return false;
  if (verb === 'create' || verb === 'delete' || isNew || lock !== undefined) return true;
  if (mayCreate && transitions.every(({ before }) => !before)) return true;
  return transitions.every((transition) => isExplainedBy(body, transition));
}
