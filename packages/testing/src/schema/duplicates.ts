import { isList, isRecord } from '@evenkeel/runtime';
import { FREE_FORM, fieldSchema, isGranular, itemId, itemSchema, type Schema } from './schema';

/** The items that repeat the key of an earlier one in a `map` or `set` list, each as `path: cause`. */
export function duplicateItems(value: unknown, schema: Schema, path = ''): string[] {
  if (typeof value !== 'object' || schema === FREE_FORM) return [];
  if (isRecord(value)) {
    return Object.entries(value).flatMap(([name, child]) =>
      duplicateItems(child, fieldSchema(schema, name), path ? `${path}.${name}` : name),
    );
  }
  if (!isList(value)) return [];
  const ids = isGranular(schema, value) ? value.map((item) => itemId(schema, item)) : [];
  return [
    ...ids.flatMap((id, i) => (ids.indexOf(id) < i ? `${path}[${i}]: Duplicate value: ${id.slice(2)}` : [])),
    ...value.flatMap((item, i) => duplicateItems(item, itemSchema(schema), `${path}[${i}]`)),
  ];
}
