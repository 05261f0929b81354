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
