import { isList, isRecord, type JsonRecord, jsonEqual } from '@evenkeel/runtime';
import { fieldSchema, isGranular, isNamedField, itemId, itemSchema, type Schema } from '../schema/schema';

/** Steps as `managedFields` spells them (`f:spec`, `k:{"name":"web"}`), each after a separator. */
export type FieldPath = string;

/** JSON text holds it only in escaped form. */
export const SEPARATOR = '\0';

/** A part of an object that can be owned. */
export interface Part {
  readonly step: string;
  /** The field's name; undefined for an item of a list. */
  readonly name?: string;
  readonly value: unknown;
  readonly schema: Schema;
  /** A field of a struct, as opposed to an entry of a map or an item of a list. */
  readonly isNamed: boolean;
}

/** None for a value that is owned as a whole. */
export function partsOf(value: unknown, schema: Schema): Part[] {
  if (!isGranular(schema, value)) return [];
  if (isList(value))
    return value.map((item) => ({
      step: itemId(schema, item),
      value: item,
      schema: itemSchema(schema),
      isNamed: false,
    }));
  return Object.entries(isRecord(value) ? value : {}).map(([name, child]) => ({
    step: `f:${name}`,
    name,
    value: child,
    schema: fieldSchema(schema, name),
    isNamed: isNamedField(schema, name),
  }));
}

function flatten(object: object, root: Schema): Map<FieldPath, Part> {
  const parts = new Map<FieldPath, Part>();
  const visit = (value: unknown, schema: Schema, path: FieldPath): void => {
    for (const part of partsOf(value, schema)) {
      parts.set(path + SEPARATOR + part.step, part);
      visit(part.value, part.schema, path + SEPARATOR + part.step);
    }
  };
  visit(object, root, '');
  return parts;
}

/** What a manifest claims when it is applied. A struct is only the way to its fields, unless it is empty. */
export function claimedPaths(manifest: JsonRecord, root: Schema): FieldPath[] {
  const isClaimed = ({ value, schema, isNamed }: Part): boolean =>
    !isNamed || !isGranular(schema, value) || jsonEqual(value, {});
  return [...flatten(manifest, root)].filter(([, part]) => isClaimed(part)).map(([path]) => path);
}

export interface Difference {
  /** Added or modified. */
  readonly changed: ReadonlySet<FieldPath>;
  readonly removed: ReadonlySet<FieldPath>;
}

export function differenceOf(before: object, after: object, root: Schema): Difference {
  const [old, now] = [flatten(before, root), flatten(after, root)];
  const isChanged = ([path, { value, schema }]: [FieldPath, Part]): boolean => {
    const was = old.get(path);
    if (!was) return true;
    // When a map or a list is emptied, its parts have changed and it has not.
    const isEmptied = value === null && partsOf(was.value, schema).length > 0;
    return !isEmptied && !isGranular(schema, value) && !jsonEqual(was.value, value);
  };
  return {
    changed: new Set([...now].filter(isChanged).map(([path]) => path)),
    removed: new Set([...old.keys()].filter((path) => !now.has(path))),
  };
}

/** As a conflict names it: `.spec.containers[name="web"].image`. */
export function describePath(path: FieldPath): string {
  const describeStep = (step: string): string => {
    const text = step.slice(2);
    if (step.startsWith('f:')) return `.${text}`;
    return step.startsWith('v:') ? `[=${text}]` : `[${text.slice(1, -1).replace(/"(\w+)":/g, '$1=')}]`;
  };
  return path.split(SEPARATOR).slice(1).map(describeStep).join('');
}
