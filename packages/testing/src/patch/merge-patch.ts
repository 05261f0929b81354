import { isRecord, type JsonRecord } from '@evenkeel/runtime';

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
