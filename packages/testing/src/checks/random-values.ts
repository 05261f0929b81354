import { isList, isRecord, type JsonRecord, listAt, messageOf, stringAt, valueAt } from '@evenkeel/runtime';
import { createValidator } from '@evenkeel/runtime/internal';
import * as fc from 'fast-check';

const MAX_REJECTIONS = 1000;
/** Beyond what a schema demands. */
const EXTRA_ITEMS = 2;

const times = fc
  .integer({ min: 0, max: 2 ** 32 })
  .map((seconds) => new Date(seconds * 1000).toISOString().replace('.000', ''));
const keys = fc.stringMatching(/^[a-z][a-z0-9]{0,5}$/);

/** By the server's names for them: without dashes. */
const FORMATS = new Map<string, fc.Arbitrary<string>>([
  ['datetime', times],
  ['date', times.map((time) => time.slice(0, 10))],
  ['duration', fc.stringMatching(/^[1-9]\d{0,2}(ms|s|m|h)$/)],
  ['byte', fc.base64String({ minLength: 4 })],
  ['uuid', fc.uuid()],
  ['email', keys.map((key) => `${key}@example.test`)],
  ['hostname', keys.map((key) => `${key}.example.test`)],
  ['uri', keys.map((key) => `https://example.test/${key}`)],
  ['ipv4', fc.ipV4()],
  ['ipv6', fc.nat(9999).map((last) => `fd00::${last}`)],
  ['cidr', fc.nat(255).map((second) => `10.${second}.0.0/16`)],
  ['k8sshortname', keys],
  ['k8slongname', keys],
]);

function numberAt(schema: JsonRecord, keyword: string): number | undefined {
  const value = schema[keyword];
  return typeof value === 'number' ? value : undefined;
}

function sizes(schema: JsonRecord, of: 'Items' | 'Properties'): [min: number, max: number] {
  const min = numberAt(schema, `min${of}`) ?? 0;
  return [min, Math.min(numberAt(schema, `max${of}`) ?? Infinity, min + EXTRA_ITEMS)];
}

/** A plain filter would search for ever where nothing passes. */
export function satisfying<T>(
  values: fc.Arbitrary<T>,
  isValid: (value: T) => boolean,
  failure: string,
): fc.Arbitrary<T> {
  let rejections = 0;
  return values.filter((value) => {
    rejections = isValid(value) ? 0 : rejections + 1;
    if (rejections > MAX_REJECTIONS) throw new RangeError(failure);
    return rejections === 0;
  });
}

const advice = (path: string): string => `Cannot make up a value for ${path}; give its schema an \`example\``;

function texts(schema: JsonRecord, path: string): fc.Arbitrary<string> {
  const pattern = stringAt(schema, 'pattern');
  const formatted = FORMATS.get(stringAt(schema, 'format')?.replaceAll('-', '') ?? '');
  if (formatted) return formatted;
  if (pattern === undefined)
    return fc.string({ minLength: numberAt(schema, 'minLength'), maxLength: numberAt(schema, 'maxLength') });
  try {
    return fc.stringMatching(new RegExp(pattern));
  } catch (cause) {
    throw new RangeError(`${advice(path)} (${messageOf(cause)})`, { cause });
  }
}

function numbers(schema: JsonRecord): fc.Arbitrary<number> {
  const [minimum, maximum] = [numberAt(schema, 'minimum'), numberAt(schema, 'maximum')];
  // Eighths are exact in binary.
  const step = numberAt(schema, 'multipleOf') ?? (schema.type === 'number' ? 0.125 : 1);
  const low = Math.max(minimum ?? Math.min(0, maximum ?? 0) - 1e6, -1e14);
  const high = Math.min(maximum ?? Math.max(0, low) + 1e6, 1e14);
  const [min, max] = [Math.ceil(low / step), Math.floor(high / step)];
  return min <= max
    ? fc.integer({ min, max }).map((steps) => steps * step + 0)
    : fc.constant((low + high) / 2);
}

function lists(schema: JsonRecord, path: string): fc.Arbitrary<unknown[]> {
  const [minLength, maxLength] = sizes(schema, 'Items');
  const items = randomValues(schema.items, `${path}[]`);
  const mapKeys = listAt(schema, 'x-kubernetes-list-map-keys').map(String);
  if (mapKeys.length === 0) return fc.array(items, { minLength, maxLength });
  const keyOf = (item: unknown, key: string): unknown =>
    valueAt(item, key) ?? valueAt(schema, 'items', 'properties', key, 'default');
  const selector = (item: unknown): string => JSON.stringify(mapKeys.map((key) => keyOf(item, key)));
  return fc.uniqueArray(items, { minLength, maxLength, selector });
}

function objects(schema: JsonRecord, path: string): fc.Arbitrary<JsonRecord> {
  const { properties, additionalProperties } = schema;
  if (schema['x-kubernetes-embedded-resource'] && !properties)
    return keys.map((name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }));
  if (!isRecord(properties)) {
    const [minKeys, maxKeys] = sizes(schema, 'Properties');
    const values = randomValues(additionalProperties, `${path}.*`);
    return fc.dictionary(keys, values, { minKeys, maxKeys, noNullPrototype: true });
  }
  const fields = Object.entries(properties).map(
    ([name, field]) => [name, randomValues(field, `${path}.${name}`)] as const,
  );
  const requiredKeys = listAt(schema, 'required').map(String);
  return fc.record(Object.fromEntries(fields), { requiredKeys, noNullPrototype: true });
}

function byType(schema: JsonRecord, path: string): fc.Arbitrary<unknown> {
  const choices = schema.enum ?? valueAt(listAt(schema, 'allOf')[0], 'enum');
  if (isList(choices)) return fc.constantFrom(...choices);
  if (schema.type === 'object') return objects(schema, path);
  if (schema.type === 'array') return lists(schema, path);
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'integer' || schema.type === 'number') return numbers(schema);
  return schema.type === 'string' ? texts(schema, path) : fc.oneof(fc.nat(), texts(schema, path));
}

/** The keywords that the values above may miss. */
const CONSTRAINT =
  /^(pattern|format|exclusive|multipleOf|oneOf|anyOf|not|m..Properties|x-kubernetes-list-type)/;

/** Values that a CRD's schema allows, CEL aside. A field that has an `example` always gets that. */
export function randomValues(given: unknown, path: string): fc.Arbitrary<unknown> {
  const schema = isRecord(given) ? given : {};
  if (schema.example !== undefined) return fc.constant(schema.example);
  let values = byType(schema, path);
  const isCheap = schema['x-kubernetes-list-type'] !== 'map' && schema['x-kubernetes-list-type'] !== 'atomic';
  if (isCheap && Object.keys(schema).some((keyword) => CONSTRAINT.test(keyword))) {
    let validate: ((value: unknown) => string[]) | undefined;
    values = satisfying(
      values,
      (value) => (validate ??= createValidator(schema))(value).length === 0,
      advice(path),
    );
  }
  return schema.nullable ? fc.option(values) : values;
}

export function smallestThat<T>(
  matches: (value: T) => boolean,
  values: fc.Arbitrary<T>,
  search: { readonly numRuns: number; readonly seed: number },
): T | undefined {
  return fc.check(
    fc.property(values, (value) => !matches(value)),
    search,
  ).counterexample?.[0];
}
