import type { ErrorObject } from 'ajv';
import type { RE2JS } from 're2js';
import { loadAjv } from '../libraries/lazy';
import { loadRe2 } from '../libraries/re2';
import { isList, isRecord, type JsonRecord, mapValues } from '../object/json';

/** OpenAPI 3.0, which CRDs use, spells exclusive bounds and null differently from JSON Schema. */
function toJsonSchema(schema: unknown): unknown {
  if (!isRecord(schema)) return schema;
  const { exclusiveMinimum, exclusiveMaximum, nullable, properties, items, additionalProperties, ...rest } =
    schema;
  const converted = {
    ...rest,
    ...(schema['x-kubernetes-list-type'] === 'set' && { uniqueItems: true }),
    ...(exclusiveMinimum === true && { exclusiveMinimum: schema.minimum }),
    ...(exclusiveMaximum === true && { exclusiveMaximum: schema.maximum }),
    ...(isRecord(properties) && { properties: mapValues(properties, toJsonSchema) }),
    ...(items !== undefined && { items: toJsonSchema(items) }),
    ...(additionalProperties !== undefined && { additionalProperties: toJsonSchema(additionalProperties) }),
  };
  // Of the other keywords, the server holds null only to `enum`.
  return nullable === true && !schema.enum ? { if: { type: 'null' }, else: converted } : converted;
}

/** A CRD's patterns are Go's. Ajv tells them apart by their text. */
function goPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  let compiled: RE2JS | undefined;
  return {
    test: (text) => (compiled ??= loadRe2().RE2JS.compile(pattern)).test(text),
    toString: () => pattern,
  };
}

function describe({ instancePath, message = 'is invalid', params }: ErrorObject): string {
  const path = instancePath
    .replace(/\/(\d+)(?=\/|$)/g, '[$1]')
    .replaceAll('/', '.')
    .replaceAll('~1', '/')
    .replaceAll('~0', '~')
    .slice(1);
  const allowed: unknown = params.allowedValues;
  const cause = isList(allowed)
    ? `must be one of ${allowed.map((value) => JSON.stringify(value)).join(', ')}`
    : message;
  return path ? `${path}: ${cause}` : cause;
}

/** Compiles a CRD's `openAPIV3Schema` into a function that lists a value's problems as `path: cause`. */
export function createValidator(schema: JsonRecord): (value: unknown) => string[] {
  const { Ajv } = loadAjv();
  const ajv = new Ajv({
    allErrors: true,
    strict: false,
    validateFormats: false,
    validateSchema: false,
    meta: false,
    // As on the server, 0.3 is a multiple of 0.1.
    multipleOfPrecision: 9,
    // Optimising the generated code takes longer, for a large CRD, than all the validating that it saves.
    code: {
      optimize: false,
      regExp: Object.assign(goPattern, { code: 'goPattern' }),
    },
  });
  const jsonSchema = toJsonSchema(schema);
  const validate = ajv.compile(isRecord(jsonSchema) ? jsonSchema : {});
  return (value) =>
    validate(value)
      ? []
      : [...new Set((validate.errors ?? []).filter(({ keyword }) => keyword !== 'if').map(describe))];
}
