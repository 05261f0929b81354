import { loadRe2 } from '../libraries/re2';
import { messageOf } from '../log/error-message';
import { isList, isRecord, type JsonRecord, jsonEqual, listAt, stringAt, valueAt } from '../object/json';
import { problemOfDefault } from './schema-defaults';

type Test = (value: unknown) => boolean;
/** Says what the server would refuse in one node of a structural schema. */
type Rule = (schema: JsonRecord) => string | undefined;

const LIST_TYPE = 'x-kubernetes-list-type';
const MAP_KEYS = 'x-kubernetes-list-map-keys';
const MAP_TYPE = 'x-kubernetes-map-type';
const EMBEDDED = 'x-kubernetes-embedded-resource';
const INT_OR_STRING = 'x-kubernetes-int-or-string';
const OPEN = 'x-kubernetes-preserve-unknown-fields';

const oneOf =
  (...allowed: readonly unknown[]): Test =>
  (value) =>
    allowed.includes(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    isList(value) && value.every(test);
const isText: Test = (value) => typeof value === 'string';
const isFlag = oneOf(true, false);
const isScalar = oneOf('string', 'integer', 'number', 'boolean');
const each = (keywords: string, test: Test): [string, Test][] =>
  keywords.split(' ').map((word) => [word, test]);

/** What may stand inside `anyOf`, `oneOf` and `not` too, with the values that each takes. */
const CONSTRAINTS = new Map([
  ...each('format pattern', isText),
  ...each('minimum maximum multipleOf', Number.isFinite),
  ...each('minLength maxLength minItems maxItems minProperties maxProperties', Number.isSafeInteger),
  ...each('exclusiveMinimum exclusiveMaximum', isFlag),
  ...each('allOf anyOf oneOf', listOf(isRecord)),
  ...each('not properties items', isRecord),
  ...each('enum', isList),
  ...each('required', listOf(isText)),
]);
const KEYWORDS = new Map([
  ...CONSTRAINTS,
  ...each('type title description', isText),
  ...each('default example', () => true),
  ...each('additionalProperties externalDocs', isRecord),
  ...each(`nullable ${EMBEDDED} ${INT_OR_STRING}`, isFlag),
  ...each(OPEN, oneOf(true)),
  ...each(LIST_TYPE, oneOf('atomic', 'set', 'map')),
  ...each(MAP_KEYS, listOf(isText)),
  ...each(MAP_TYPE, oneOf('atomic', 'granular')),
  ...each(
    'x-kubernetes-validations',
    listOf((rule) => Boolean(stringAt(rule, 'rule'))),
  ),
]);

export function refusal(path: string, cause: string): TypeError {
  return new TypeError(`${path}: ${cause}`);
}

function firstOf<T>(items: readonly T[], problemOf: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const problem = problemOf(item);
    if (problem) return problem;
  }
  return undefined;
}

function keywords(schema: JsonRecord, known = KEYWORDS, place = "a CRD's schema"): string | undefined {
  return firstOf(Object.entries(schema), ([keyword, value]) => {
    const test = known.get(keyword);
    if (!test) return `${place} cannot use ${keyword}`;
    return test(value) ? undefined : `${keyword} cannot be ${String(value)}`;
  });
}

const types: Rule = ({ type, items, [INT_OR_STRING]: isIntOrString, [OPEN]: isOpen }) => {
  if (type === 'Date') return "JSON has no dates; use Type.String({ format: 'date-time' })";
  if (type !== undefined && !isScalar(type) && type !== 'object' && type !== 'array')
    return `a CRD has no type ${JSON.stringify(type)}`;
  if (isIntOrString && isOpen) return `${INT_OR_STRING} excludes ${OPEN}`;
  return type === 'array' && !items ? "a CRD's array needs one schema for all of its items" : undefined;
};

const pattern: Rule = (schema) => {
  try {
    if (typeof schema.pattern === 'string') loadRe2().RE2JS.compile(schema.pattern);
    return undefined;
  } catch (error) {
    return `a CRD's pattern is read by Go, which has no lookaround or backreference: ${messageOf(error)}`;
  }
};

/** The server takes such a CRD, and then refuses every value. */
const bounds: Rule = ({ type, minimum = 0, maximum = 0, multipleOf = 1, [INT_OR_STRING]: isIntOrString }) => {
  if (Number(multipleOf) <= 0) return 'multipleOf must be above zero';
  const isWhole = [minimum, maximum, multipleOf].every(
    (n) => Number.isInteger(n) && Math.abs(Number(n)) < 2 ** 63,
  );
  return (type === 'integer' || isIntOrString) && !isWhole
    ? 'the bounds of an integer must be integers of 64 bits'
    : undefined;
};

const objects: Rule = (schema) => {
  const hasFields = isRecord(schema.properties) && Object.keys(schema.properties).length > 0;
  if (hasFields && schema.additionalProperties)
    return "a CRD's object has either named fields or is a map, not both";
  if ((schema[MAP_TYPE] ?? schema[EMBEDDED]) && schema.type !== 'object')
    return `only an object has ${MAP_TYPE} or ${EMBEDDED}`;
  if (!schema[EMBEDDED]) return undefined;
  if (schema.additionalProperties || (!hasFields && !schema[OPEN]))
    return `${EMBEDDED} needs named fields, or ${OPEN}`;
  return objectFields(schema);
};

const lists: Rule = (schema) => {
  const { items, [LIST_TYPE]: listType } = schema;
  const keys = listAt(schema, MAP_KEYS).map(String);
  if (listType && schema.type !== 'array') return `only an array has ${LIST_TYPE} or uniqueItems`;
  if (keys.length > 0 !== (listType === 'map')) return `${MAP_KEYS} and ${LIST_TYPE}: map go together`;
  if (!isRecord(items) || !listType || listType === 'atomic') return undefined;
  if (items.nullable) return 'the items of a list that keeps them unique cannot be null';
  if (listType === 'set') {
    const isDivisible =
      items.type === 'object' ? items[MAP_TYPE] !== 'atomic' : (items[LIST_TYPE] ?? 'atomic') !== 'atomic';
    return isDivisible
      ? `a CRD keeps only scalars and atomic values unique; use ${LIST_TYPE}: map`
      : undefined;
  }
  if (items.type !== 'object' || new Set(keys).size < keys.length)
    return `${MAP_KEYS} must name distinct fields of objects`;
  return firstOf(keys, (key) => {
    const field = valueAt(items, 'properties', key);
    const isScalarField =
      isRecord(field) && field.type !== 'object' && field.type !== 'array' && !field.nullable;
    const isPresent = listAt(items, 'required').includes(key) || (valueAt(field, 'default') ?? null) !== null;
    return isScalarField && isPresent
      ? undefined
      : `the list's key ${key} must be a scalar that is required or has a default`;
  });
};

function branchesOf(schema: JsonRecord): JsonRecord[] {
  const isIntOrString =
    schema[INT_OR_STRING] && jsonEqual(schema.anyOf, [{ type: 'integer' }, { type: 'string' }]);
  const listed = ['allOf', 'oneOf', ...(isIntOrString ? [] : ['anyOf'])].flatMap((word) =>
    listAt(schema, word),
  );
  return [...listed, schema.not].filter(isRecord);
}

/** A branch may only constrain what the schema around it declares. */
function branch(node: unknown, outer: unknown): string | undefined {
  if (!isRecord(node)) return undefined;
  if (!outer) return 'anyOf, oneOf and not can only name fields that are declared beside them';
  const fields = Object.entries(isRecord(node.properties) ? node.properties : {});
  return (
    keywords(node, CONSTRAINTS, "a CRD's anyOf, oneOf and not") ??
    pattern(node) ??
    branch(node.items, valueAt(outer, 'items')) ??
    firstOf(fields, ([name, field]) => branch(field, valueAt(outer, 'properties', name))) ??
    firstOf(branchesOf(node), (inner) => branch(inner, outer))
  );
}

const branches: Rule = (schema) => firstOf(branchesOf(schema), (node) => branch(node, schema));

/** The fields that every object has, at the root or embedded. */
const objectFields: Rule = (schema) =>
  firstOf(Object.entries({ apiVersion: 'string', kind: 'string', metadata: 'object' }), ([name, type]) => {
    const field = valueAt(schema, 'properties', name);
    return field && valueAt(field, 'type') !== type ? `${name} must be of type ${type}` : undefined;
  });

/** Throws unless the server accepts this node. Its children have been checked, and CEL is left to the server. */
export function checkSchema(schema: JsonRecord, path: string): void {
  const rules: Rule[] = [types, keywords, pattern, bounds, objects, lists, branches, problemOfDefault];
  const problem = firstOf(rules, (rule) => rule(schema));
  if (problem) throw refusal(path, problem);
}

/** What holds for the root alone. */
export function checkRoot(schema: JsonRecord, path: string): void {
  const field = (...names: string[]): unknown =>
    valueAt(schema, ...names.flatMap((name) => ['properties', name]));
  const barred = ['nullable', 'default', EMBEDDED];
  if (field('status'))
    barred.push('anyOf', 'oneOf', 'not', 'enum', 'minProperties', 'maxProperties', MAP_TYPE);
  const keyword = barred.find((word) => word in schema);
  const problem = keyword ? `the root of a CRD's schema cannot use ${keyword}` : objectFields(schema);
  if (problem) throw refusal(path, problem);

  const metadata = field('metadata');
  const { type, properties, ...others } = isRecord(metadata) ? metadata : {};
  const named = Object.keys(isRecord(properties) ? properties : {});
  if (Object.keys(others).length > 0 || named.some((name) => name !== 'name' && name !== 'generateName'))
    throw refusal(`${path}.metadata`, 'a CRD can only have optional limits on name and generateName');
  for (const names of [['apiVersion'], ['kind'], ...named.map((name) => ['metadata', name])]) {
    if (valueAt(field(...names), 'default') !== undefined)
      throw refusal([path, ...names].join('.'), 'it cannot have a default');
  }
}
