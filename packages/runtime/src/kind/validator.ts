import { Ajv, type ErrorObject } from 'ajv';
import { isList, isRecord, type JsonRecord, mapValues } from '../object/json';
import { goPattern } from './go-pattern';

/** OpenAPI 3.0, which CRDs use, spells exclusive bounds and null differently from JSON Schema. */
function toJsonSchema(schema: unknown): unknown {
  if (!isRecord(schema)) return schema;
  const { exclusiveMinimum, exclusiveMaximum, nullable, properties, items, additionalProperties, ...rest } =
    schema;
  return {
    ...rest,
    ...(exclusiveMinimum === true && { exclusiveMinimum: schema.minimum }),
    ...(exclusiveMaximum === true && { exclusiveMaximum: schema.maximum }),
    ...(nullable === true && schema.type !== undefined && { nullable }),
    ...(isRecord(properties) && { properties: mapValues(properties, toJsonSchema) }),
    ...(items !== undefined && { items: toJsonSchema(items) }),
    ...(additionalProperties !== undefined && { additionalProperties: toJsonSchema(additionalProperties) }),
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
  const ajv = new Ajv({
    allErrors: true,
    strict: false,
    validateFormats: false,
    validateSchema: false,
    meta: false,
    // Optimising the generated code takes longer, for a large CRD, than all the validating that it saves.
    code: {
      optimize: false,
      regExp: Object.assign((pattern: string) => goPattern(pattern), { code: 'goPattern' }),
    },
  });
  const jsonSchema = toJsonSchema(schema);
  const validate = ajv.compile(isRecord(jsonSchema) ? jsonSchema : {});
  return (value) => (validate(value) ? [] : [...new Set((validate.errors ?? []).map(describe))]);
}
