import { isRecord, type JsonRecord } from '@evenkeel/runtime';
import type { FieldFacts } from '@evenkeel/runtime/internal';

/** What the server adds to a built-in type, and takes from it. */
export interface Defaulting<T = JsonRecord> {
  readonly defaults?: { readonly [Name in keyof T]?: unknown };
  /** The defaults that depend on other fields, as a merge patch. */
  complete?(value: T): JsonRecord | false | undefined;
  /** Fields behind a feature gate that is off. */
  readonly dropped?: readonly (keyof T & string)[];
}

/** The part of a structural OpenAPI schema that decides how a value is decoded, merged and owned. */
export interface Schema {
  readonly type?: string;
  readonly format?: string;
  readonly default?: unknown;
  readonly nullable?: boolean;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
  readonly 'x-kubernetes-embedded-resource'?: boolean;
  readonly 'x-kubernetes-list-type'?: string;
  readonly 'x-kubernetes-list-map-keys'?: readonly string[];
  readonly 'x-kubernetes-map-type'?: string;
  readonly 'x-kubernetes-validations'?: readonly JsonRecord[];
  readonly enum?: readonly unknown[];

  // The rest is ours, for built-in types.
  /** Of a struct, such as `Container`. */
  readonly typeName?: string;
  readonly defaulting?: Defaulting;
  readonly zero?: FieldFacts['zero'];
  readonly isRequired?: boolean;
  readonly isMergedByPatch?: boolean;
  readonly patchMergeKey?: string;
}

/** Anything at all: maps merge key by key, and lists are replaced. */
export const FREE_FORM: Schema = { 'x-kubernetes-preserve-unknown-fields': true };
const UNDESCRIBED: Schema = {};

/** Every keyword is optional, and the runtime's validator rejects those of the wrong shape. */
export function isSchema(value: unknown): value is Schema & JsonRecord {
  return isRecord(value);
}

export function declaredField({ properties }: Schema, name: string): Schema | undefined {
  return properties && Object.hasOwn(properties, name) ? properties[name] : undefined;
}

/** The schema of the keys that the user chooses, if the object has such keys. */
export function entrySchema(schema: Schema): Schema | undefined {
  const { additionalProperties } = schema;
  if (typeof additionalProperties === 'object') return additionalProperties;
  return additionalProperties === true || schema['x-kubernetes-preserve-unknown-fields']
    ? FREE_FORM
    : undefined;
}

export function fieldSchema(schema: Schema, name: string): Schema {
  return declaredField(schema, name) ?? entrySchema(schema) ?? UNDESCRIBED;
}

/** True for a field of a struct, false for an entry of a map. */
export function isNamedField(schema: Schema, name: string): boolean {
  return declaredField(schema, name) !== undefined || entrySchema(schema) === undefined;
}

export function itemSchema(schema: Schema): Schema {
  return schema.items ?? (schema['x-kubernetes-preserve-unknown-fields'] ? FREE_FORM : UNDESCRIBED);
}

/** Whether the items of a list, or the fields of an object, are merged and owned one by one. */
export function isGranular(schema: Schema, value: unknown): boolean {
  if (isRecord(value)) return schema['x-kubernetes-map-type'] !== 'atomic';
  const listType = schema['x-kubernetes-list-type'];
  return Array.isArray(value) && (listType === 'map' || listType === 'set');
}

/** What identifies an item of a granular list, as `managedFields` spells it. */
export function itemId(list: Schema, item: unknown): string {
  const keys = list['x-kubernetes-list-map-keys'];
  if (!keys || !isRecord(item)) return `v:${JSON.stringify(item)}`;
  const valueOf = (key: string): unknown => item[key] ?? fieldSchema(itemSchema(list), key).default;
  return `k:${JSON.stringify(Object.fromEntries(keys.toSorted().map((key) => [key, valueOf(key)])))}`;
}

/** Gives an object at another version of its kind, and that version's schema. */
export type AsVersion = (
  object: object,
  apiVersion: string,
) => { object: object; schema: Schema } | undefined;
