import { isList, isRecord } from '../../object/json';
import { recordFor, setField } from './record';

/** Deeper parts stay shared, so that no object is too deep for the stack. */
const MAX_DEPTH = 500;

/** A JSON value that may be edited. Unlike `structuredClone`, it still shares its strings. */
export function copyOf<T>(value: T, depth?: number): T;
export function copyOf(value: unknown, depth = 0): unknown {
  if (depth === MAX_DEPTH) return value;
  if (isList(value)) return value.map((item) => copyOf(item, depth + 1));
  if (!isRecord(value)) return value;
  const keys = Object.keys(value);
  const copy = recordFor(keys.length);
  for (const key of keys) setField(copy, key, copyOf(value[key], depth + 1));
  return copy;
}
