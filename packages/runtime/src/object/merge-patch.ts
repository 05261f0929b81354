import { isRecord, type JsonRecord, jsonEqual, ownValue } from './json';

/** The smallest JSON merge patch (RFC 7386) that turns `before` into `after`; undefined if they agree. */
export function mergePatchBetween(before: JsonRecord, after: JsonRecord): JsonRecord | undefined {
  const changes: [string, unknown][] = [];
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const from = ownValue(before, key) ?? null;
    const to = ownValue(after, key) ?? null;
    if (isRecord(from) && isRecord(to)) {
      const nested = mergePatchBetween(from, to);
      if (nested) changes.push([key, nested]);
    } else if (!jsonEqual(from, to)) {
      changes.push([key, to]);
    }
  }
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** RFC 7386: objects merge, `null` removes, and anything else replaces. */
export function mergePatch(target: unknown, patch: JsonRecord): JsonRecord {
  const fields = new Map(Object.entries(isRecord(target) ? target : {}));
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) fields.delete(name);
    else if (value !== undefined)
      fields.set(name, isRecord(value) ? mergePatch(fields.get(name), value) : value);
  }
  return Object.fromEntries(fields);
}
