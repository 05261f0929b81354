import { hash } from 'node:crypto';

/** A JSON object whose fields are not known. */
export type JsonRecord = Readonly<Record<string, unknown>>;

/** True for a JSON object, as opposed to an array, a scalar or null. */
export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Like `Array.isArray`, but the items are `unknown` rather than `any`. */
export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** Reads a key as data: `constructor` or `__proto__` never reach the prototype. */
export function ownValue(record: JsonRecord, key: string): unknown {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The value at a path in JSON of unknown shape; undefined where the path ends early. */
export function valueAt(root: unknown, ...path: readonly string[]): unknown {
  let value = root;
  for (const key of path) value = isRecord(value) ? ownValue(value, key) : undefined;
  return value;
}

/** Like `valueAt`, but undefined unless the value is a string. */
export function stringAt(root: unknown, ...path: readonly string[]): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' ? value : undefined;
}

/** Like `valueAt`, but empty unless the value is an array. */
export function listAt(root: unknown, ...path: readonly string[]): readonly unknown[] {
  const value = valueAt(root, ...path);
  return isList(value) ? value : [];
}

export function mapValues(record: JsonRecord, map: (value: unknown, key: string) => unknown): JsonRecord {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** Equality of JSON values. Key order is irrelevant, and an undefined field is an absent one. */
export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object') return a === b;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const key in a) if (!jsonEqual(ownValue(a, key), ownValue(b, key))) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && ownValue(b, key) !== undefined) return false;
  return true;
}

function sorted(record: JsonRecord): JsonRecord {
  const keys = Object.keys(record);
  if (keys.every((key, index) => (keys[index - 1] ?? '') <= key)) return record;
  return Object.fromEntries(keys.sort().map((key) => [key, record[key]]));
}

/** A short digest of a JSON value that does not depend on key order. It is stored on objects, so it never changes. */
export function jsonHash(value: unknown): string {
  const canonical = JSON.stringify(value ?? null, (_key, child: unknown) =>
    isRecord(child) ? sorted(child) : child,
  );
  return hash('sha256', canonical).slice(0, 32);
}

/** It descends no further than `levels`, so it is safe on any value. */
export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  // It runs for every part of every cached record of owners, so it makes no list.
  for (const key in value) if (isDeeperThan(Reflect.get(value, key), levels - 1)) return true;
  return false;
}

export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.freeze(value);
    Object.values(value).forEach(deepFreeze);
  }
  return value;
}

/** The value, or undefined when the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
