import { isList, isRecord, type JsonRecord, listAt, valueAt } from '@evenkeel/runtime';
import { fieldSchema, itemSchema, type Schema } from '../schema/schema';
import { StatusError } from '../api/status-error';

const DELETE_FROM = '$deleteFromPrimitiveList/';
const SET_ORDER = '$setElementOrder/';

function identity(list: Schema, item: unknown): unknown {
  const key = list.patchMergeKey;
  if (key === undefined) return item;
  const id = valueAt(item, key);
  if (id === undefined)
    throw new StatusError(500, '', `${JSON.stringify(item)} does not contain declared merge key: ${key}`);
  return id;
}

/** Named items take the given order. Another goes before one of them only if it stood before it. */
function arrange(
  items: readonly unknown[],
  order: readonly unknown[],
  live: readonly unknown[],
  list: Schema,
): unknown[] {
  const indexIn = (within: readonly unknown[], item: unknown): number =>
    within.findIndex((other) => identity(list, other) === identity(list, item));
  const others = items.filter((item) => indexIn(order, item) < 0);
  const named = items
    .filter((item) => !others.includes(item))
    .sort((a, b) => indexIn(order, a) - indexIn(order, b));
  const arranged = named.flatMap((item) => {
    const earlier = others.filter((other) => indexIn(live, other) < indexIn(live, item));
    return [...others.splice(0, earlier.length), item];
  });
  return [...arranged, ...others];
}

function mergeList(live: readonly unknown[], patch: readonly unknown[], list: Schema): unknown[] {
  const plain = patch.filter((item) => valueAt(item, '$patch') === undefined);
  if (patch.some((item) => valueAt(item, '$patch') === 'replace')) return plain;
  const deleted = patch.filter((item) => !plain.includes(item)).map((item) => identity(list, item));
  const items = live.filter((item) => !deleted.includes(identity(list, item)));
  for (const item of plain) {
    const index = items.findIndex((other) => identity(list, other) === identity(list, item));
    const merged = isRecord(item) ? strategicMerge(items[index], item, itemSchema(list)) : item;
    items[index < 0 ? items.length : index] = merged;
  }
  return arrange(items, plain, live, list);
}

/** A merge patch in which keyed lists merge too, steered by `$` directives. */
export function strategicMerge(target: unknown, patch: JsonRecord, schema: Schema): JsonRecord {
  if (patch.$patch === 'delete') return {};
  const fields = new Map(Object.entries(isRecord(target) && patch.$patch !== 'replace' ? target : {}));
  const listIn = (name: string): readonly unknown[] => [fields.get(name) ?? []].flat();

  for (const [name, value] of Object.entries(patch)) {
    if (name.startsWith('$')) continue;
    const field = fieldSchema(schema, name);
    if (value === null) fields.delete(name);
    else if (isRecord(value)) fields.set(name, strategicMerge(fields.get(name), value, field));
    else
      fields.set(
        name,
        isList(value) && field.isMergedByPatch ? mergeList(listIn(name), value, field) : value,
      );
  }
  for (const [directive, values] of Object.entries(patch)) {
    if (!isList(values)) continue;
    const name = directive.slice(directive.indexOf('/') + 1);
    if (directive.startsWith(DELETE_FROM)) {
      fields.set(
        name,
        listIn(name).filter((item) => !values.includes(item)),
      );
    } else if (directive.startsWith(SET_ORDER)) {
      fields.set(name, arrange(listIn(name), values, listAt(target, name), fieldSchema(schema, name)));
    } else if (directive === '$retainKeys') {
      for (const key of fields.keys()) if (!values.includes(key)) fields.delete(key);
    }
  }
  return Object.fromEntries(fields);
}
