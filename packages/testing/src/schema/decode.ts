import { isList, isRecord, type JsonRecord, Quantity } from '@evenkeel/runtime';
import { METADATA, withObjectFields } from './metadata';
import { declaredField, entrySchema, FREE_FORM, fieldSchema, itemSchema, type Schema } from './schema';

export interface Decoded {
  readonly object: JsonRecord;
  /** The paths of the fields that were pruned. */
  readonly unknownFields: readonly string[];
  /** Values of the wrong type, where that is found before validation. */
  readonly typeErrors: readonly string[];
}

interface Rules {
  /** Drops the fields that the schema does not list. */
  readonly prunes: boolean;
  /** The value passes through a Go struct, which checks types and drops what is empty. */
  readonly isGoStruct: boolean;
  /** Apply checks a custom resource's types itself, and leaves its nulls for validation to refuse. */
  readonly isApplied?: boolean;
}

const BUILT_IN: Rules = { prunes: false, isGoStruct: true };
const CUSTOM: Rules = { prunes: true, isGoStruct: false };
const OBJECT_META: Rules = { prunes: true, isGoStruct: true };

function typeOf(value: unknown): string {
  if (isList(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

function hasWrongType({ type }: Schema, value: unknown, rules: Rules): boolean {
  if (type === undefined || type === typeOf(value) || value === null) return false;
  const isNumeric = typeof value === 'number' && (type === 'number' || type === 'integer');
  return rules.isGoStruct || (rules.isApplied === true && !isNumeric);
}

function keepsNull(schema: Schema, rules: Rules): boolean {
  return (
    schema === FREE_FORM ||
    schema.nullable === true ||
    (rules.isApplied === true && schema.default === undefined)
  );
}

function isOmittedByGo(schema: Schema, value: unknown): boolean {
  if (isList(value)) return value.length === 0;
  if (isRecord(value)) return schema.additionalProperties !== undefined && Object.keys(value).length === 0;
  return schema.omitZero === true && !value;
}

class Decoder {
  readonly unknownFields: string[] = [];
  readonly typeErrors: string[] = [];

  record(record: JsonRecord, given: Schema, path: string, rules: Rules): JsonRecord {
    const schema = given['x-kubernetes-embedded-resource'] ? withObjectFields(given) : given;
    const entries: [string, unknown][] = [];
    for (const [name, raw] of Object.entries(record)) {
      const field = fieldSchema(schema, name);
      if (rules.prunes && !declaredField(schema, name) && !entrySchema(schema)) {
        this.unknownFields.push(path + name);
      } else if (raw !== undefined && (raw !== null || keepsNull(field, rules))) {
        const value = this.value(raw, field, path + name, field === METADATA ? OBJECT_META : rules);
        if (!rules.isGoStruct || !isOmittedByGo(field, value)) entries.push([name, value]);
      }
    }
    for (const [name, field] of Object.entries(schema.properties ?? {})) {
      if (field.default !== undefined && !entries.some(([present]) => present === name))
        entries.push([name, this.value(field.default, field, path + name, rules)]);
    }
    return Object.fromEntries(entries);
  }

  private value(value: unknown, schema: Schema, path: string, rules: Rules): unknown {
    if (schema === FREE_FORM) return value;
    if (hasWrongType(schema, value, rules)) {
      this.typeErrors.push(`${path} must be of type ${schema.type ?? ''}, not ${typeOf(value)}`);
      return value;
    }
    if (rules.isGoStruct && schema.format === 'quantity') {
      const quantity = Quantity.tryParse(String(value));
      if (!quantity) this.typeErrors.push(`${path} is not a quantity`);
      return quantity?.toString() ?? value;
    }
    if (isList(value))
      return value.map((item, i) => this.value(item, itemSchema(schema), `${path}[${i}]`, rules));
    return isRecord(value) ? this.record(value, schema, `${path}.`, rules) : value;
  }
}

/** Prunes and defaults an object, as the server does before it looks at one. */
export function decode(body: JsonRecord, schema: Schema, builtIn: boolean, isApplied = false): Decoded {
  const decoder = new Decoder();
  const object = decoder.record(body, schema, '', builtIn ? BUILT_IN : { ...CUSTOM, isApplied });
  return { object, unknownFields: decoder.unknownFields, typeErrors: decoder.typeErrors };
}
