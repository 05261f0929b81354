import { isList, isRecord, type JsonRecord, listAt, stringAt, valueAt } from '@evenkeel/runtime';
import { plainValue, scalarValue, type YamlDocument } from '@evenkeel/runtime/internal';
import { isMap, isScalar, isSeq, type Scalar, type YAMLMap } from 'yaml';

export interface DecodeOptions {
  /**
   * Does what the API server would: applies defaults and checks every constraint. Otherwise only types
   * are checked and a missing field is empty, because published devfiles rely on that.
   */
  readonly strict?: boolean;
  /** Hears of each field that the schema does not know, and that is dropped. */
  readonly onUnknownField?: (message: string) => void;
}

const TYPES = new Map<unknown, { readonly expected: string; readonly empty: unknown }>([
  ['object', { expected: 'a map', empty: {} }],
  ['array', { expected: 'a list', empty: [] }],
  ['string', { expected: 'text', empty: '' }],
  ['integer', { expected: 'a whole number', empty: 0 }],
  ['boolean', { expected: 'true or false', empty: false }],
]);

/** Attributes and inlined objects have no schema, but in these fields Kubernetes takes only text, or lists of it. */
const TEXT_FIELD =
  /^(values?|args|command|key|namespaces?|searches|subdomain|host|image|prefix|port|workingDir)$|([nN]ames?|[pP]ath)$/;
const TEXT_MAP = /^(labels|annotations|matchLabels|nodeSelector|selector|volumeAttributes|options)$/;
const LIKELY_TEXT = { likelyText: true, items: { likelyText: true } };
/** The booleans and numbers of every YAML version, unlike `yes` and `1_000`. */
const TYPED_EVERYWHERE = /^(true|True|TRUE|false|False|FALSE|0[ox][\da-fA-F]+|[-+]?[\d.]+([eE][-+]?\d+)?)$/;

/** Turns a document into JSON of the schema's shape. The schema says what an unquoted `1.10` or `no` means. */
export function decode(document: YamlDocument, rootSchema: unknown, options: DecodeOptions = {}): unknown {
  const fail = (node: unknown, path: string, problem: string): Error =>
    document.error(node, path ? `${path}: ${problem}` : problem);

  function read(aliased: unknown, schema: unknown, path: string, depth: number): unknown {
    const node = document.enter(aliased, depth);
    const type = stringAt(schema, 'type');
    if (isMap(node) && (type ?? 'object') === 'object') return readMap(node, schema, path, depth + 1);
    if (isSeq(node) && (type ?? 'array') === 'array') {
      return node.items.map((item, index) =>
        read(item, valueAt(schema, 'items'), `${path}[${index}]`, depth + 1),
      );
    }
    if (!node && type === undefined) return null;
    const value = isScalar(node) ? scalarAs(schema, node) : undefined;
    if (value === undefined) throw fail(aliased, path, mismatch(type, node));
    const problem = options.strict && scalarProblem(value, schema);
    if (problem) throw fail(aliased, path, `${JSON.stringify(value)} ${problem}`);
    return value;
  }

  function readMap(map: YAMLMap, schema: unknown, path: string, depth: number): JsonRecord {
    const properties = valueAt(schema, 'properties');
    const isClosed = isRecord(properties) && !valueAt(schema, 'x-kubernetes-preserve-unknown-fields');
    const fields = new Map<string, unknown>();
    for (const [name, node] of document.fields(map, depth)) {
      const childSchema = valueAt(properties, name) ?? valueAt(schema, 'additionalProperties');
      const childPath = path ? `${path}.${name}` : name;
      if (isClosed && !childSchema)
        options.onUnknownField?.(document.locate(node, `${childPath}: unknown field, ignored`));
      else if (!childSchema || !isNull(node))
        fields.set(name, read(node, childSchema ?? hintFor(name, schema), childPath, depth));
      else if (name === 'volume' || !isClosed)
        fields.set(name, TYPES.get(valueAt(childSchema, 'type'))?.empty);
    }
    for (const [name, child] of Object.entries(isRecord(properties) ? properties : {})) {
      if (fields.has(name)) continue;
      const standard = valueAt(child, 'default');
      if (options.strict && standard !== undefined) fields.set(name, standard);
      if (!listAt(schema, 'required').includes(name)) continue;
      if (options.strict) throw fail(map, path, `${name} is required`);
      fields.set(name, TYPES.get(valueAt(child, 'type'))?.empty);
    }
    const members = listAt(schema, 'oneOf').flatMap((member) => listAt(member, 'required').map(String));
    if (options.strict && members.length > 0 && members.filter((name) => fields.has(name)).length !== 1) {
      throw fail(map, path, `needs exactly one of ${members.join(', ')}`);
    }
    return Object.fromEntries(fields);
  }

  return read(document.root, rootSchema, '', 0);
}

function hintFor(field: string, parent: unknown): JsonRecord | undefined {
  if (TEXT_FIELD.test(field) || valueAt(parent, 'holdsText')) return LIKELY_TEXT;
  return TEXT_MAP.test(field) ? { holdsText: true } : undefined;
}

function mismatch(type: string | undefined, node: unknown): string {
  const expected = `expected ${TYPES.get(type)?.expected ?? 'a finite number'}`;
  if (isSeq(node)) return `${expected}, found a list`;
  if (!isScalar(node))
    return `${expected}, found a map${type === 'string' ? '; put quotes around a value that starts with {' : ''}`;
  const isQuotedByMistake = node.type !== 'PLAIN' && /^(\d+|true|false)$/.test(node.source ?? '');
  return `${expected}, found ${JSON.stringify(node.source?.slice(0, 60))}${isQuotedByMistake ? '; remove the quotes' : ''}`;
}

function isNull(node: unknown): boolean {
  return node === null || (isScalar(node) && scalarValue(node) === null);
}

/** Undefined if the scalar cannot be of the schema's type. */
function scalarAs(schema: unknown, node: Scalar): unknown {
  const { source = '' } = node;
  const type = stringAt(schema, 'type');
  if (type === 'string') return source;
  const value =
    type === 'boolean' && node.type === 'PLAIN' ? plainValue(source.toLowerCase()) : scalarValue(node);
  if (type === 'boolean') return typeof value === 'boolean' ? value : undefined;
  if (type !== undefined) return type === 'integer' && Number.isInteger(value) ? value : undefined;
  if (valueAt(schema, 'likelyText') && value !== null && !TYPED_EVERYWHERE.test(source)) return source;
  return Number.isNaN(value) ? undefined : value;
}

function scalarProblem(value: unknown, schema: unknown): string | undefined {
  const { enum: allowed, pattern, maxLength, minimum } = isRecord(schema) ? schema : {};
  if (isList(allowed) && !allowed.includes(value)) return `is not one of ${allowed.join(', ')}`;
  if (typeof value === 'number' && typeof minimum === 'number' && value < minimum)
    return `is less than ${minimum}`;
  if (typeof value !== 'string') return undefined;
  if (typeof maxLength === 'number' && value.length > maxLength)
    return `is longer than ${maxLength} characters`;
  if (typeof pattern !== 'string' || new RegExp(pattern).test(value)) return undefined;
  // The schemas have patterns for two things.
  return maxLength
    ? 'must be lower-case letters, digits and inner dashes'
    : 'is not a quantity, such as 500m or 1Gi';
}
