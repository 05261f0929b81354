import { Conditions, defineKind, Schemas, Type } from '@evenkeel/runtime';
import { checkConversion, LossyConversionError } from './conversion';

const same = ({ spec }) => ({ spec });
const kindOf = (stored, old = stored, functions = {}) =>
  defineKind({
    ...{ group: 'example.dev', version: 'v2', kind: 'Site' },
    schema: Type.Object({ spec: Type.Object(stored), status: Type.Object({ conditions: Conditions }) }),
    versions: {
      v1: {
        schema: Type.Object({ spec: Type.Object(old), status: Type.Object({ conditions: Conditions }) }),
        ...{ toStored: same, fromStored: same, ...functions },
      },
    },
  });
const title = Type.String();

test('makes valid objects for every sort of schema', () => {
  const Site = kindOf({
    name: Type.String({ pattern: '^[a-z]+(-[a-z]+)*$', maxLength: 20 }),
    share: Type.Number({ exclusiveMinimum: 0, maximum: 1 }),
    port: Type.Integer({ minimum: 1024, multipleOf: 2, default: 8080 }),
    mode: Type.Union([Type.Literal('a'), Type.Literal('b'), Type.Null()]),
    tags: Type.Array(Type.String(), { uniqueItems: true, minItems: 1 }),
    either: Type.Partial(
      Type.Object({ a: title, b: title }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    ),
    extra: Type.Unknown(),
    ...{ size: Schemas.Quantity, target: Schemas.IntOrString, since: Schemas.Time, every: Schemas.Duration },
    container: Schemas.Container,
  });
  let count = 0;
  const where = (object) => {
    expect(Site.validate(object)).toEqual([]);
    return ++count > 0;
  };
  checkConversion(Site, { runs: 20, where });
  expect(count).toBe(40);
});

test('finds a field that the old version loses, with the smallest object', () => {
  const check = () => checkConversion(kindOf({ title, tls: Type.Optional(Type.Boolean()) }, { title }));
  expect(check).toThrow(LossyConversionError);
  expect(check).toThrow(
    /^Site does not survive v2 → v1 → v2: spec.tls is absent, not false\n[^]*"title": ""/,
  );
});

test('accepts one that is kept in an annotation', () => {
  const Site = kindOf(
    { title, tls: Type.Boolean({ default: false }) },
    { title },
    {
      fromStored: ({ spec, metadata }) => ({
        spec: { title: spec.title },
        metadata: { annotations: { ...metadata.annotations, tls: String(spec.tls) } },
      }),
      toStored: ({ spec, metadata: { annotations: { tls, ...annotations } = {} } }) => ({
        spec: { ...spec, tls: tls === 'true' },
        metadata: { annotations },
      }),
    },
  );
  expect(() => checkConversion(Site)).not.toThrow();
});

test.each([
  [{ toStored: () => ({ spec: {} }) }, "it is invalid in v2: spec: must have required property 'title'"],
  [{ toStored: ({ spec }) => ({ spec: JSON.parse(spec.title) }) }, 'cannot convert Site default/example'],
  [{ toStored: ({ spec }) => ({ spec, metadata: { labels: {} } }) }, 'metadata.labels.kept is absent'],
  [{ toStored: ({ spec }) => ({ spec, status: undefined }) }, 'status is absent'],
])('finds a function that is wrong', (functions, message) => {
  expect(() => checkConversion(kindOf({ title }, { title }, functions))).toThrow(message);
});

test('asks for an example where it cannot make up a value', () => {
  const odd = { pattern: '^a+$', minLength: 500 };
  expect(() => checkConversion(kindOf({ odd: Type.String(odd) }))).toThrow(
    /Site.spec.odd; give its schema an `example`/,
  );
  checkConversion(kindOf({ odd: Type.String({ ...odd, example: 'a'.repeat(500) }) }), { runs: 1 });
  expect(() => checkConversion(kindOf({ title }), { where: () => false })).toThrow('lets no v1 object pass');
});
