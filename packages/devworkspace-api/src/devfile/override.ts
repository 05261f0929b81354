import { isList, isRecord, type JsonRecord, Type, valueAt } from '@evenkeel/runtime';
import type { TUnsafe } from '@sinclair/typebox';

/** Part of a component, command or project: its `name` or `id`, and the fields to change. */
export type Override = JsonRecord;

/**
 * Derives the schema of an override from that of the element. Only the keys of list entries stay
 * required. Defaults go, because they would overwrite the imported values. `custom` has no overrides.
 */
export function overrideOf(element: object): TUnsafe<Override> {
  return Type.Unsafe<Override>(relax({ ...element }, true));
}

function relax(schema: JsonRecord, isListEntry: boolean): JsonRecord {
  const { default: dropped, required, properties, items, oneOf, ...rest } = schema;
  const relaxChild = ([name, child]: [string, unknown]): [string, unknown] => [
    name,
    isRecord(child) ? relax(child, false) : child,
  ];
  return {
    ...rest,
    ...(isListEntry &&
      isList(required) && { required: required.filter((name) => name === 'name' || name === 'id') }),
    ...(isRecord(items) && { items: relax(items, true) }),
    ...(isList(oneOf) && {
      oneOf: oneOf.filter((member) => String(valueAt(member, 'required')) !== 'custom'),
    }),
    ...(isRecord(properties) && {
      properties: Object.fromEntries(
        Object.entries(properties)
          .filter(([name]) => name !== 'custom')
          .map(relaxChild),
      ),
    }),
  };
}
