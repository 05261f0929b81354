import { isList, isRecord, jsonEqual, type JsonRecord, listAt, valueAt } from '@evenkeel/runtime';
import { createValidator, loadRe2 } from '@evenkeel/runtime/internal';
import { among, satisfying } from '../rules/checks';
import { checked, eachOf, forbidden, repeated, required, within, wrong } from '../rules/problems';
import type { Problems } from '../rules/rules';
import { decode } from '../schema/decode';
import { describer } from '../schema/described';

const KEYWORDS = describer(() => undefined)('apiextensions.v1.JSONSchemaProps');
const UNSUPPORTED = [
  '$ref',
  '$schema',
  'id',
  'definitions',
  'dependencies',
  'patternProperties',
  'additionalItems',
];
const types = among('array', 'boolean', 'integer', 'number', 'object', 'string');

const goPattern = satisfying((pattern) => {
  try {
    return Boolean(loadRe2().RE2JS.compile(pattern));
  } catch {
    return false;
  }
}, 'must be a regular expression of RE2, which has no lookahead');

const isSet = (value: unknown): boolean =>
  isRecord(value) || isList(value) ? Object.keys(value).length > 0 : Boolean(value);

/** Below `allOf`, `anyOf`, `oneOf` and `not`, a schema may limit values but not describe them. */
function junctorProblems(schema: JsonRecord, isBelow: boolean): Problems {
  const describes = (keyword: string): boolean =>
    /^(type|title|description|default|nullable|additionalProperties|x-kubernetes-.*)$/.test(keyword) &&
    isSet(schema[keyword]);
  const fields = isBelow
    ? [schema.items, ...Object.values(isRecord(schema.properties) ? schema.properties : {})]
    : [];
  const branches = [
    schema.not,
    ...['allOf', 'anyOf', 'oneOf'].flatMap((keyword) => listAt(schema, keyword)),
    ...fields,
  ];
  const isIntOrString = jsonEqual(schema.anyOf, [{ type: 'integer' }, { type: 'string' }]);
  return [
    isBelow &&
      Object.keys(schema)
        .filter(describes)
        .map((keyword) => forbidden(keyword, 'may not stand below allOf, anyOf, oneOf or not')),
    !isIntOrString && branches.filter(isRecord).map((branch) => junctorProblems(branch, true)),
  ];
}

function listProblems(schema: JsonRecord): Problems {
  const { items, 'x-kubernetes-list-type': listType } = schema;
  const keys = listAt(schema, 'x-kubernetes-list-map-keys').map(String);
  const isKey = (name: string): boolean => {
    const field = valueAt(items, 'properties', name);
    const isScalar = isRecord(field) && field.type !== 'object' && field.type !== 'array' && !field.nullable;
    return isScalar && (field.default !== undefined || listAt(items, 'required').includes(name));
  };
  return [
    schema.type === 'array'
      ? !isRecord(items) && required('items')
      : listType !== undefined && wrong('type', schema.type, 'must be array for a list type'),
    checked('x-kubernetes-list-type', listType, among('atomic', 'set', 'map')),
    (listType === 'map') !== keys.length > 0 &&
      required('x-kubernetes-list-map-keys', 'they go with the list type map'),
    checked(
      'x-kubernetes-list-map-keys',
      keys,
      satisfying(isKey, 'must be a scalar field that is required or has a default'),
    ),
    listType === 'set' &&
      valueAt(items, 'type') === 'object' &&
      valueAt(items, 'x-kubernetes-map-type') !== 'atomic' &&
      forbidden('items', 'the objects in a set must be atomic'),
    repeated('x-kubernetes-list-map-keys', keys),
    schema.uniqueItems === true && forbidden('uniqueItems', 'use the list type set'),
  ];
}

function defaultProblems(schema: JsonRecord): Problems {
  // The server ignores an empty enum, and cuts the fraction off an integer's bound.
  const keywords = Object.entries(schema)
    .filter(([, its]) => !jsonEqual(its, []))
    .map(([name, its]): [string, unknown] => [
      name,
      schema.type === 'integer' && typeof its === 'number' ? Math.trunc(its) : its,
    ]);
  const wrapper = { type: 'object', properties: { default: Object.fromEntries(keywords) } };
  const { object, unknownFields } = decode({ default: schema.default }, wrapper, {});
  const validated = (): Problems => {
    try {
      return createValidator(wrapper)(object);
    } catch {
      // The server takes more than JSON Schema does.
      return undefined;
    }
  };
  return [unknownFields.map((path) => forbidden(path, 'the schema has no such field')), validated()];
}

function nodeProblems(schema: unknown): string[] {
  if (!isRecord(schema)) return [wrong('', schema, 'must be a schema')];
  const { typeErrors } = decode(schema, KEYWORDS, { isGoStruct: true });
  if (typeErrors.length > 0) return typeErrors.map((error) => `: Invalid value: ${error}`);
  const { type, properties, items, additionalProperties: entries } = schema;
  const needsType = !schema['x-kubernetes-int-or-string'] && !schema['x-kubernetes-preserve-unknown-fields'];
  const fields = Object.entries(isRecord(properties) ? properties : {});
  const problems = within('', [
    type ? checked('type', type, types) : needsType && required('type'),
    UNSUPPORTED.map((keyword) => isSet(schema[keyword]) && forbidden(keyword, 'is not supported')),
    checked('pattern', schema.pattern, goPattern),
    checked('x-kubernetes-map-type', schema['x-kubernetes-map-type'], among('atomic', 'granular')),
    checked(
      'x-kubernetes-preserve-unknown-fields',
      schema['x-kubernetes-preserve-unknown-fields'],
      among(true),
    ),
    fields.length > 0 &&
      entries !== undefined &&
      entries !== true &&
      forbidden('additionalProperties', 'may not be set together with properties'),
    schema['x-kubernetes-embedded-resource'] === true &&
      (type !== 'object' || (fields.length === 0 && needsType)) &&
      required(
        'properties',
        'an embedded resource is an object with properties, or preserves unknown fields',
      ),
    listProblems(schema),
    junctorProblems(schema, false),
    eachOf(
      'x-kubernetes-validations',
      listAt(schema, 'x-kubernetes-validations'),
      (rule) => !valueAt(rule, 'rule') && required('rule'),
    ),
    fields.map(([name, field]) => within(`properties[${name}]`, nodeProblems(field))),
    isRecord(items) && within('items', nodeProblems(items)),
    isRecord(entries) && within('additionalProperties', nodeProblems(entries)),
  ]);
  return problems.length > 0 || (schema.default ?? null) === null
    ? problems
    : within('', defaultProblems(schema));
}

const judged = new WeakMap<JsonRecord, Problems>();

/** What keeps a CRD's `openAPIV3Schema` from being structural. */
export function structuralProblems(root: unknown): Problems {
  if (!isRecord(root)) return required('');
  const metadata = Object.keys(valueAt(root, 'properties', 'metadata', 'properties') ?? {});
  const problems = judged.get(root) ?? [
    nodeProblems(root),
    Boolean(root.type) && checked('type', root.type, among('object')),
    metadata.some((name) => !['name', 'generateName'].includes(name)) &&
      forbidden('properties[metadata]', 'may describe only name and generateName'),
  ];
  judged.set(root, problems);
  return problems;
}
