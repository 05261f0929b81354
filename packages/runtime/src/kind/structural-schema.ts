import { isList, isRecord, type JsonRecord, listAt, mapValues } from '../object/json';

const UNSUPPORTED = ['$ref', 'allOf', 'additionalItems'];

/**
 * Rewrites a JSON Schema into the subset that a CRD accepts. What that subset cannot say is an
 * error here, with its path, instead of a field that the server silently prunes.
 */
export function toStructuralSchema(schema: JsonRecord, path: string): JsonRecord {
  const unsupported = UNSUPPORTED.find((keyword) => keyword in schema);
  if (unsupported)
    throw new TypeError(`${path}: a CRD's schema cannot use ${unsupported}; write the fields out`);
  if (isList(schema.anyOf) && schema.type === undefined && !schema['x-kubernetes-int-or-string']) {
    return fromUnion(schema, path);
  }

  const {
    $id,
    const: constant,
    properties,
    patternProperties,
    additionalProperties,
    items,
    ...rest
  } = schema;
  const { required, exclusiveMinimum, exclusiveMaximum, ...kept } = rest;
  const convert = (child: unknown, step: string): JsonRecord =>
    toStructuralSchema(isRecord(child) ? child : {}, path + step);
  const values = isRecord(patternProperties) ? Object.values(patternProperties)[0] : additionalProperties;
  const valueSchema = values === true || isRecord(values) ? convert(values, '.*') : undefined;
  const isUntyped = (node: JsonRecord): boolean =>
    node.type === undefined && !node['x-kubernetes-int-or-string'];
  const isOpen = isUntyped(schema) || (valueSchema !== undefined && isUntyped(valueSchema));

  return {
    ...Object.fromEntries(Object.entries(kept)),
    ...(constant !== undefined && { enum: [constant] }),
    ...(isList(required) && required.length > 0 && { required }),
    ...(typeof exclusiveMinimum === 'number' && { minimum: exclusiveMinimum, exclusiveMinimum: true }),
    ...(typeof exclusiveMaximum === 'number' && { maximum: exclusiveMaximum, exclusiveMaximum: true }),
    ...(isRecord(properties) && {
      properties: mapValues(properties, (child, name) => convert(child, `.${name}`)),
    }),
    ...(items !== undefined && { items: convert(items, '[]') }),
    ...(isOpen
      ? { 'x-kubernetes-preserve-unknown-fields': true }
      : valueSchema && { additionalProperties: valueSchema }),
  };
}

function fromUnion(schema: JsonRecord, path: string): JsonRecord {
  const { anyOf, ...rest } = schema;
  const all = listAt(schema, 'anyOf').filter(isRecord);
  const members = all.filter(({ type }) => type !== 'null');
  const base = { ...rest, ...(members.length < all.length && { nullable: true }) };
  const types = [...new Set(members.map(({ type }) => type))].sort();

  if (members.length === 1) return toStructuralSchema({ ...members[0], ...base }, path);
  if (types.length === 1 && members.every((member) => 'const' in member)) {
    return toStructuralSchema({ ...base, type: types[0], enum: members.map((member) => member.const) }, path);
  }
  if (types.join() === 'integer,string') {
    const pattern = members.find(({ type }) => type === 'string')?.pattern;
    const alternatives = [{ type: 'integer' }, { type: 'string' }];
    const intOrString = { anyOf: alternatives, 'x-kubernetes-int-or-string': true };
    return toStructuralSchema({ ...base, ...intOrString, ...(pattern !== undefined && { pattern }) }, path);
  }
  throw new TypeError(
    `${path}: a CRD's union can only be of literals, of integer and string, or with null; use one object with optional fields`,
  );
}
