import { defineKind, Type } from '@evenkeel/runtime';
import fc from 'fast-check';
import { seeded } from '../../packages/runtime/src/seeded.fixture';
import { useCluster } from './set-up';

const test = useCluster();
const NAMES = { group: 'example.dev', version: 'v1', kind: 'Sample' };

/** Each option is left out more often than not, or few schemas would be sound. */
const some = (options, odds = 4) =>
  fc
    .record(
      Object.fromEntries(
        Object.entries(options).map(([name, values]) => [
          name,
          fc.oneof(
            { weight: odds, arbitrary: fc.constant(undefined) },
            { weight: 1, arbitrary: fc.constantFrom(...values) },
          ),
        ]),
      ),
    )
    .map((chosen) => Object.fromEntries(Object.entries(chosen).filter(([, value]) => value !== undefined)));

const common = some(
  {
    description: ['text'],
    title: ['text'],
    examples: [[1]],
    readOnly: [true],
    $id: ['Id'],
    'x-order': [1],
    nullable: [true],
  },
  12,
);
const having = (options, odds?) => fc.tuple(common, some(options, odds)).map(([a, b]) => ({ ...a, ...b }));

const TEXTS = [
  'a',
  '',
  'a-b',
  'a.dev',
  '2026-02-30',
  '2026-01-01',
  '2026-01-01T00:00:00Z',
  '1h',
  'YQ==',
  '10.0.0.1',
  '10.0.0.0/8',
  '::1',
  'a@a.dev',
  'https://a.dev/b',
];
const FORMATS = [
  'date',
  'date-time',
  'duration',
  'byte',
  'hostname',
  'ipv4',
  'ipv6',
  'cidr',
  'email',
  'uri',
  'uuid',
  'isbn',
  'k8s-short-name',
  'own',
];
const PATTERNS = [
  '^[a-z]+$',
  '^(?!a)',
  '(?<=a)b',
  '(a)\\1',
  '\\u0041',
  '(?i)^A',
  '\\p{L}',
  '[^]',
  'a{1001}',
  '(?<n>a)',
  '\\/',
  '(',
];
const numbers = having(
  {
    minimum: [0, 0.5, -1e30],
    maximum: [10, 2.5, Infinity],
    exclusiveMinimum: [0, 1],
    exclusiveMaximum: [5, 2.5],
    multipleOf: [2, 0.5, 0],
    format: ['int32', 'int64'],
    default: [0, 2, 1.5, 2 ** 40, 'a'],
  },
  6,
);
const strings = having({
  minLength: [1, 1.5],
  maxLength: [3, 63],
  pattern: PATTERNS,
  format: FORMATS,
  default: [...TEXTS, 1, null],
});
const scalar = fc.oneof(
  { weight: 4, arbitrary: strings.map((options) => Type.String(options)) },
  {
    weight: 3,
    arbitrary: fc
      .record({ format: fc.constantFrom(...FORMATS), default: fc.constantFrom(...TEXTS) })
      .map((options) => Type.String(options)),
  },
  { weight: 3, arbitrary: numbers.map((options) => Type.Integer(options)) },
  { weight: 2, arbitrary: numbers.map((options) => Type.Number(options)) },
  {
    weight: 2,
    arbitrary: fc.tuple(numbers, strings).map(([a, b]) => Type.Union([Type.Integer(a), Type.String(b)])),
  },
  {
    weight: 4,
    arbitrary: fc.constantFrom(
      ...[Type.Boolean(), Type.Unknown(), Type.Literal('a'), Type.Literal(1), Type.Enum({ A: 'a', B: 'b' })],
      ...[
        Type.RegExp(/^a/iu),
        Type.TemplateLiteral('a${number}'),
        Type.Never(),
        Type.Unknown({ default: { a: 1 } }),
      ],
    ),
  },
  fc.constantFrom(
    ...[Type.Date(), Type.Null(), Type.BigInt(), Type.Undefined(), Type.Uint8Array(), Type.RegExp(/a/y)],
    ...[Type.Tuple([]), Type.Tuple([Type.String()]), Type.Not(Type.String()), Type.Ref('Other')],
  ),
);
const BRANCHES = [
  [{ required: ['a'] }, { required: ['b'] }],
  [{ properties: { a: { minLength: 1 } } }],
  [{ type: 'object' }],
];
const objectOptions = having(
  {
    default: [{}, { a: 'a' }, { a: 2, b: 2 }, { z: 1 }],
    additionalProperties: [false, true, Type.String()],
    minProperties: [1],
    oneOf: BRANCHES,
    'x-kubernetes-map-type': ['atomic', 'granular'],
    'x-kubernetes-preserve-unknown-fields': [true, false],
    'x-kubernetes-embedded-resource': [true],
  },
  8,
);
const { schema } = fc.letrec((tie) => {
  const field = fc
    .tuple(tie('schema'), fc.boolean())
    .map(([type, isOptional]) => (isOptional ? Type.Optional(type) : type));
  const object = fc
    .tuple(
      fc.dictionary(fc.constantFrom('a', 'a', 'b', 'kind', 'metadata'), field, {
        maxKeys: 2,
        noNullPrototype: true,
      }),
      objectOptions,
    )
    .map(([fields, options]) => Type.Object(fields, options));
  const listOptions = having({
    uniqueItems: [true, true, false],
    minItems: [1],
    default: [[], ['a', 'a'], [{}], [2]],
    'x-kubernetes-list-type': ['set', 'atomic', 'map'],
  });
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['a'] };
  return {
    schema: fc.oneof(
      { maxDepth: 3 },
      { weight: 5, arbitrary: scalar },
      { weight: 2, arbitrary: object },
      {
        weight: 2,
        arbitrary: fc.tuple(tie('schema'), listOptions).map(([items, options]) => Type.Array(items, options)),
      },
      field.map((a) => Type.Array(Type.Object({ a }), keyed)),
      fc
        .tuple(tie('schema'), objectOptions)
        .map(([values, options]) => Type.Record(Type.String(), values, options)),
      fc
        .tuple(tie('schema'), some({ default: [null, 'a'] }))
        .map(([type, options]) => Type.Union([type, Type.Null()], options)),
      fc.tuple(tie('schema'), tie('schema')).map((members) => Type.Union(members)),
    ),
  };
});
const root = fc
  .tuple(
    schema,
    some(
      {
        status: [Type.Object({}), Type.String(), Type.Object({}, { default: {} })],
        kind: [Type.Literal('Sample'), Type.Integer(), Type.String({ default: 'Sample' })],
        metadata: [
          Type.Object({ name: Type.Optional(Type.String({ maxLength: 9 })) }),
          Type.Object({ name: Type.String() }),
          Type.Object({ labels: Type.Unknown() }),
        ],
      },
      8,
    ),
    fc.oneof(fc.constant({}), fc.constant({}), objectOptions),
  )
  .map(([spec, others, options]) => Type.Object({ spec, ...others }, options));
const names = some(
  {
    group: ['example', 'a..dev', 'a.k8s.io', '-a.dev'],
    version: ['V1', '1', 'v1beta1'],
    kind: ['My_Kind', 'a', 'A'.repeat(60)],
    plural: ['Samples', 'sample'],
    shortNames: [['s'], ['S']],
    categories: [['all'], ['a b']],
    columns: ['.spec', 'spec'].map((jsonPath) => [{ name: 'Spec', type: 'string', jsonPath }]),
  },
  30,
);

// For a longer run: CRD_RUNS=10000 SEED=1
it('returns only CRDs that the server accepts, or throws with the path', async () => {
  const settings = seeded(Number(process.env.CRD_RUNS ?? 1000));
  const refused = [];
  let accepted = 0;
  for (const [schema, options] of fc.sample(fc.noBias(fc.tuple(root, names)), settings)) {
    const kind = defineKind({ ...NAMES, ...options, schema });
    let crd;
    try {
      crd = kind.crd();
    } catch (error) {
      expect(error.message).toMatch(new RegExp(`^${kind.kind}\\S*: `));
      continue;
    }
    await test.cluster.client.create(crd, { dryRun: true, fieldValidation: 'Strict' }).then(
      () => accepted++,
      ({ message }) => refused.push(`${message} in ${JSON.stringify(crd.spec.versions[0].schema)}`),
    );
  }
  expect(refused).toEqual([]);
  expect(accepted).toBeGreaterThan(settings.numRuns / 4);
}, 600_000);

it('means on the server what its schema says, as validate does', async () => {
  const letters = Type.Union([Type.Literal('a'), Type.Literal('b')]);
  const cases = {
    nullableEnum: [Type.Union([letters, Type.Null()]), ['a', null], ['c']],
    flatEnum: [Type.Union([...letters.anyOf, Type.Null()]), ['b', null], ['c']],
    nullableLiteral: [Type.Union([Type.Literal(1), Type.Null()]), [1, null], [2]],
    port: [
      Type.Union([Type.Integer({ minimum: 1, maximum: 9 }), Type.String({ maxLength: 4 })]),
      [1, 'http'],
      [0, 10, 'https'],
    ],
    auto: [
      Type.Union([Type.Integer({ exclusiveMinimum: 0 }), Type.Literal('a.'), Type.Null()]),
      [1, 'a.', null],
      [0, 'ab'],
    ],
    expression: [Type.RegExp(/^a+$/i), ['aA'], ['b']],
    bounds: [Type.Number({ minimum: 5, exclusiveMinimum: 0 }), [5], [4]],
  };
  const fields = Object.entries(cases).map(([name, [type]]) => [name, Type.Optional(type)]);
  const unique = Type.Optional(Type.Array(Type.String(), { uniqueItems: true }));
  const Sample = defineKind({
    ...NAMES,
    schema: Type.Object({ spec: Type.Object({ ...Object.fromEntries(fields), unique }) }),
  });
  await test.cluster.installCrds([Sample]);
  async function verdicts(spec) {
    const object = Sample.manifest({ metadata: { namespace: 'default', name: 'a' }, spec });
    const stored = await test.cluster.client
      .create(object, { dryRun: true })
      .catch(({ code }) => ({ spec: code }));
    return [stored.spec, Sample.validate(object).length === 0];
  }
  for (const [name, [, good, bad]] of Object.entries({
    ...cases,
    unique: [unique, [['a', 'b']], [['a', 'a']]],
  })) {
    for (const value of good) expect(await verdicts({ [name]: value })).toEqual([{ [name]: value }, true]);
    for (const value of bad)
      expect([name, value, await verdicts({ [name]: value })]).toEqual([name, value, [422, false]]);
  }
});
