import { isList, isRecord, type JsonRecord, mapValues, valueAt } from '../object/json';
import { checkSchema, refusal } from './schema-rules';

const UNSUPPORTED = ['$ref', 'allOf', 'additionalItems'];
/** They constrain nothing, and a CRD has no place for them. */
const ANNOTATION =
  /^(\$id|\$schema|\$comment|examples|readOnly|writeOnly|deprecated|content\w+|x-(?!kubernetes-).*)$/;
const NO_CONSTRAINT = /^(title|description|example|default|nullable|x-kubernetes-preserve-unknown-fields)$/;

/**
 * Rewrites a JSON Schema into the subset that a CRD accepts. What that subset cannot say is an
 * error here, with its path, instead of a CRD that the server refuses or a field that it prunes.
 */
export function toStructuralSchema(schema: JsonRecord, path: string): JsonRecord {
  const unsupported = UNSUPPORTED.find((keyword) => keyword in schema);
  if (unsupported) throw refusal(path, `a CRD's schema cannot use ${unsupported}; write the fields out`);
  if (isUnion(schema)) return toStructuralSchema(fromUnion(schema, path), path);
  if (schema.type === 'RegExp') return toStructuralSchema(fromRegExp(schema, path), path);
  const structural = convert(schema, path);
  checkSchema(structural, path);
  return structural;
}

function isUntyped(schema: JsonRecord): boolean {
  return schema.type === undefined && !schema['x-kubernetes-int-or-string'];
}

function isAnything(schema: JsonRecord): boolean {
  return Object.keys(schema).every((keyword) => NO_CONSTRAINT.test(keyword));
}

function isUnion(schema: JsonRecord): schema is JsonRecord & { anyOf: readonly unknown[] } {
  return isList(schema.anyOf) && isUntyped(schema);
}

function convert(schema: JsonRecord, path: string): JsonRecord {
  const {
    const: constant,
    enum: listed,
    properties,
    patternProperties,
    additionalProperties,
    items,
    ...rest
  } = schema;
  const { required, exclusiveMinimum, exclusiveMaximum, uniqueItems, ...kept } = rest;
  const child = (node: unknown, step: string): JsonRecord =>
    toStructuralSchema(isRecord(node) ? node : {}, path + step);
  const values = isRecord(patternProperties) ? Object.values(patternProperties)[0] : additionalProperties;
  const valueSchema = values === true || isRecord(values) ? child(values, '.*') : undefined;
  const isOpen = isUntyped(schema) || (valueSchema !== undefined && isAnything(valueSchema));
  const fields = isRecord(properties) && mapValues(properties, (node, name) => child(node, `.${name}`));
  // The server adds a default before it asks what is required.
  const needed = (isList(required) ? required : []).filter(
    (name) => (valueAt(fields, String(name), 'default') ?? null) === null,
  );
  const allowed = constant === undefined ? listed : [constant];
  const isKept = ([keyword, value]: [string, unknown]): boolean =>
    value !== undefined && !ANNOTATION.test(keyword);

  return {
    ...(uniqueItems === true && { 'x-kubernetes-list-type': 'set' }),
    ...Object.fromEntries(Object.entries(kept).filter(isKept)),
    // The server holds null to an `enum`, even one that lists it, but not to an `allOf`.
    ...(allowed !== undefined && (schema.nullable ? { allOf: [{ enum: allowed }] } : { enum: allowed })),
    ...(needed.length > 0 && { required: needed }),
    ...openBound('minimum', 'exclusiveMinimum', schema, (open, closed) => open >= closed),
    ...openBound('maximum', 'exclusiveMaximum', schema, (open, closed) => open <= closed),
    ...(fields && { properties: fields }),
    ...(isRecord(items) && { items: child(items, '[]') }),
    ...(isOpen
      ? { 'x-kubernetes-preserve-unknown-fields': true }
      : valueSchema && { additionalProperties: valueSchema }),
  };
}

/** A CRD has one bound on each side, and a flag for whether it is open. */
function openBound(
  bound: string,
  flag: string,
  { [bound]: closed, [flag]: open }: JsonRecord,
  isTighter: (open: number, closed: number) => boolean,
): JsonRecord {
  if (typeof open !== 'number') return open === true ? { [flag]: true } : {};
  return typeof closed !== 'number' || isTighter(open, closed) ? { [bound]: open, [flag]: true } : {};
}

function fromRegExp({ source, flags, ...rest }: JsonRecord, path: string): JsonRecord {
  // Go always reads Unicode, and `g` and `d` do not change what matches.
  const modes = String(flags).replace(/[dgu]/g, '');
  if (/[^ims]/.test(modes)) throw refusal(path, `a CRD's pattern cannot have the flags ${modes}`);
  return { ...rest, type: 'string', pattern: `${modes && `(?${modes})`}${String(source)}` };
}

function membersOf(union: readonly unknown[], path: string): JsonRecord[] {
  return union.filter(isRecord).flatMap((member) => {
    if (member.type === 'RegExp') return [fromRegExp(member, path)];
    return isUnion(member) ? membersOf(member.anyOf, path) : [member];
  });
}

function fromUnion({ anyOf, ...rest }: JsonRecord & { anyOf: readonly unknown[] }, path: string): JsonRecord {
  const present = anyOf.filter(isRecord).filter(({ type }) => type !== 'null');
  const all = membersOf(anyOf, path);
  const members = all.filter(({ type }) => type !== 'null');
  const base = { ...rest, ...(members.length < all.length && { nullable: true }) };
  const ofType = (wanted: string): JsonRecord[] => members.filter(({ type }) => type === wanted);
  const areLiterals = (some: readonly JsonRecord[]): boolean => some.every((member) => 'const' in member);

  if (present.length === 1 || members.length === 1)
    return { ...(present.length === 1 ? present[0] : members[0]), ...base };
  if (new Set(members.map(({ type }) => type)).size === 1 && areLiterals(members))
    return { ...base, type: members[0]?.type, enum: members.map((member) => member.const) };

  const [[integer], strings] = [ofType('integer'), ofType('string')];
  const isOneString = strings.length === 1 || areLiterals(strings);
  if (
    integer &&
    !('const' in integer) &&
    strings.length > 0 &&
    strings.length === members.length - 1 &&
    isOneString
  ) {
    const words = strings.map((member) => String(member.const).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    const text = areLiterals(strings) ? { pattern: `^(${words.join('|')})$` } : strings[0];
    // Each keyword binds only the values of its own type, but a format would bind both.
    const { type, format, ...limits }: JsonRecord = { ...integer, ...text };
    const alternatives = [{ type: 'integer' }, { type: 'string' }];
    return { ...limits, ...base, anyOf: alternatives, 'x-kubernetes-int-or-string': true };
  }
  throw refusal(
    path,
    "a CRD's union can only be of literals, of integer and string, or with null; use one object with optional fields",
  );
}
