import { isList, isRecord, type JsonRecord, jsonEqual } from '@evenkeel/runtime';
import {
  type AsVersion,
  fieldSchema,
  isGranular,
  isNamedField,
  itemId,
  itemSchema,
  type Schema,
} from '../schema/schema';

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
  if (typeof value !== 'object' || !isGranular(schema, value)) return [];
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

/** What a manifest claims when it is applied. A struct is only the way to its fields, unless it is empty. */
export function claimedPaths(manifest: JsonRecord, root: Schema): FieldPath[] {
  const paths: FieldPath[] = [];
  function visit(holder: unknown, holderSchema: Schema, parent: FieldPath): void {
    for (const { step, value, schema, isNamed } of partsOf(holder, holderSchema)) {
      const path = parent + SEPARATOR + step;
      if (!isNamed || !isGranular(schema, value) || jsonEqual(value, {})) paths.push(path);
      visit(value, schema, path);
    }
  }
  visit(manifest, root, '');
  return paths;
}

export interface Difference {
  /** Added or modified. */
  readonly changed: ReadonlySet<FieldPath>;
  readonly removed: ReadonlySet<FieldPath>;
}

function differenceOf(before: object, after: object, root: Schema): Difference {
  const [changed, removed] = [new Set<FieldPath>(), new Set<FieldPath>()];
  function compare(was: unknown, is: unknown, schema: Schema, parent: FieldPath): void {
    const old = new Map(partsOf(was, schema).map((part) => [part.step, part]));
    for (const { step, value, schema: its } of partsOf(is, schema)) {
      const [former, path] = [old.get(step), parent + SEPARATOR + step];
      old.delete(step);
      if (former && jsonEqual(former.value, value)) continue;
      // When a map or a list is emptied, its parts have changed and it has not.
      const isEmptied = value === null && partsOf(former?.value, its).length > 0;
      if (!former || !(isEmptied || isGranular(its, value))) changed.add(path);
      compare(former?.value, value, its, path);
    }
    for (const { step, value, schema: its } of old.values()) {
      removed.add(parent + SEPARATOR + step);
      compare(value, undefined, its, parent + SEPARATOR + step);
    }
  }
  compare(before, after, root, '');
  return { changed, removed };
}

/** What a write changed, in the paths of each version: an owner's are those of the version that it wrote. */
export function differences(
  before: object,
  after: object,
  root: Schema,
  own: string,
  asVersion?: AsVersion,
): (apiVersion: string) => Difference {
  const plain = differenceOf(before, after, root);
  return (apiVersion) => {
    const [old, now] =
      apiVersion === own ? [] : [before, after].map((object) => asVersion?.(object, apiVersion));
    return old && now ? differenceOf(old.object, now.object, now.schema) : plain;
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
