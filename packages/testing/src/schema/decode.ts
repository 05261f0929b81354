import { isList, isRecord, type JsonRecord } from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';
import { GO_FORMATS, isAbsent, zeroOf } from './go-values';
import { METADATA, withObjectFields } from './metadata';
import { declaredField, entrySchema, FREE_FORM, itemSchema, type Schema } from './schema';

export interface Decoded {
  readonly object: JsonRecord;
  /** The paths of the fields that were pruned. */
  readonly unknownFields: readonly string[];
  /** Values of the wrong type, where that is found before validation. */
  readonly typeErrors: readonly string[];
  /** Values of a built-in type that cannot be read, such as a quantity or base64. */
  readonly formatErrors: readonly string[];
}

export interface DecodeOptions {
  /** The value passes through a Go struct, which checks types and drops what is empty. */
  readonly isGoStruct?: boolean;
  /** Apply checks a custom resource's types itself, and leaves its nulls for validation to refuse. */
  readonly isApplied?: boolean;
  readonly skipsDefaults?: boolean;
}

const OBJECT_META: DecodeOptions = { isGoStruct: true };

function typeOf(value: unknown): string {
  if (isList(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

function hasWrongType({ type }: Schema, value: unknown, { isGoStruct, isApplied }: DecodeOptions): boolean {
  if (type === undefined || type === typeOf(value) || value === null) return false;
  if (typeof value === 'number' && (type === 'number' || (type === 'integer' && !isGoStruct))) return false;
  return isGoStruct === true || isApplied === true;
}

function keepsNull(schema: Schema, { isGoStruct, isApplied }: DecodeOptions): boolean {
  if (isGoStruct) return false;
  return (
    schema === FREE_FORM || schema.nullable === true || (isApplied === true && schema.default === undefined)
  );
}

const filledFields = new WeakMap<object, [string, Schema][]>();

/** The few fields of a struct that get a value when they have none. */
function filledFieldsOf({ properties }: Schema): [string, Schema][] {
  if (!properties) return [];
  const fields =
    filledFields.get(properties) ??
    Object.entries(properties).filter(([, field]) => field.default !== undefined || field.zero === 'written');
  filledFields.set(properties, fields);
  return fields;
}

class Decoder {
  readonly unknownFields: string[] = [];
  readonly typeErrors: string[] = [];
  readonly formatErrors: string[] = [];

  record(record: JsonRecord, given: Schema, path: string, options: DecodeOptions): JsonRecord {
    const schema = given['x-kubernetes-embedded-resource'] ? withObjectFields(given) : given;
    const { defaulting } = schema;
    const fields = new Map<string, unknown>();
    for (const [name, sent] of Object.entries(record)) {
      const field = declaredField(schema, name) ?? entrySchema(schema);
      const isNullInMap = sent === null && options.isGoStruct && field === schema.additionalProperties;
      const raw = isNullInMap && field ? zeroOf(field) : sent;
      if (!field) {
        // An apply may fill an object that declares no fields. They are pruned all the same.
        if (schema.properties || !options.isApplied) this.unknownFields.push(path + name);
      } else if (raw !== undefined && (raw !== null || keepsNull(field, options))) {
        const value = this.value(raw, field, path + name, field === METADATA ? OBJECT_META : options);
        if (!options.isGoStruct || !isAbsent(field, value)) fields.set(name, value);
      }
    }
    for (const [name, field] of filledFieldsOf(schema)) {
      const initial = (options.skipsDefaults ? undefined : field.default) ?? (field.zero && zeroOf(field));
      if (!fields.has(name) && initial !== undefined && !(field.zero === 'omitted' && !initial))
        fields.set(name, this.value(initial, field, path + name, options));
    }
    const decoded = Object.fromEntries(fields);
    // What completes a value relies on its types.
    if (!defaulting || options.skipsDefaults || this.typeErrors.length > 0) return decoded;
    const dropped = defaulting.dropped?.filter((name) => fields.has(name)) ?? [];
    const patch = defaulting.complete?.(decoded);
    if (!patch && dropped.length === 0) return decoded;
    return mergePatch(decoded, { ...patch, ...Object.fromEntries(dropped.map((name) => [name, null])) });
  }

  private value(value: unknown, schema: Schema, path: string, options: DecodeOptions): unknown {
    if (schema === FREE_FORM) return value;
    if (hasWrongType(schema, value, options)) {
      this.typeErrors.push(`${path} must be of type ${schema.type ?? ''}, not ${typeOf(value)}`);
      return value;
    }
    const format = options.isGoStruct && schema.format ? GO_FORMATS[schema.format] : undefined;
    if (format) {
      // An apply lets an integer overflow.
      const read = options.isApplied && schema.format === 'int32' ? Number(value) | 0 : format.read(value);
      if (read === undefined) this.formatErrors.push(`${path} must be ${format.description}`);
      return read ?? value;
    }
    if (isRecord(value)) return this.record(value, schema, `${path}.`, options);
    if (!isList(value)) return value;
    const items = itemSchema(schema);
    return value.map((item, i) =>
      this.value(item ?? (options.isGoStruct ? zeroOf(items) : item), items, `${path}[${i}]`, options),
    );
  }
}

/** Prunes and defaults an object, as the server does before it looks at one. */
export function decode(body: JsonRecord, schema: Schema, options: DecodeOptions): Decoded {
  const decoder = new Decoder();
  const object = decoder.record(body, schema, '', options);
  const { unknownFields, typeErrors, formatErrors } = decoder;
  return { object, unknownFields, typeErrors, formatErrors };
}
