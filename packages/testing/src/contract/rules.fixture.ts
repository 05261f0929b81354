import { defineKind, ImmutableFieldError, Type } from '@evenkeel/runtime';
import type { Cases } from './world.fixture';

const ruled = (schema, ...rules) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
});
const [text, integer] = [{ type: 'string', maxLength: 64 }, { type: 'integer' }];
const list = (items, more = {}) => ({ type: 'array', maxItems: 8, items, ...more });
const struct = (properties, more = {}) => ({ type: 'object', properties, ...more });
const format = (name, ...values) => [{ ...text, format: name }, ...values];
const FIXED = { rule: 'self == oldSelf', message: 'is immutable' };
const UUID = '123e4567-e89b-42d3-a456-426614174000';

/** A field's schema, a value that it takes, and some that it does not. */
const FIELDS = {
  range: [
    ruled(struct({ min: integer, max: integer }), 'self.min + 1 <= self.max'),
    { min: 1, max: 2 },
    { min: 2, max: 2 },
    { min: 1 },
  ],
  either: [
    ruled(struct({ a: text, b: text }), 'has(self.a) != has(self.b)'),
    { a: '' },
    {},
    { a: '', b: '' },
  ],
  ratio: [ruled({ type: 'number' }, 'self / 2.0 == 0.5'), 1, 2],
  escaped: [
    ruled(
      struct({ 'x-y': integer, namespace: integer, 'a.b': integer }),
      'self.x__dash__y == self.__namespace__ + self.a__dot__b',
      'self.namespace > 0',
    ),
    { 'x-y': 2, namespace: 1, 'a.b': 1 },
    { 'x-y': 1, namespace: 1, 'a.b': 1 },
  ],
  keys: [
    ruled(
      { type: 'object', maxProperties: 4, additionalProperties: text },
      "'a-b' in self && self.all(k, self[k] != '')",
    ),
    { 'a-b': 'c' },
    { a: 'c' },
  ],
  distinct: [
    ruled(list(struct({ name: text })), 'self.all(a, self.exists_one(b, a.name == b.name))'),
    [{ name: 'a' }],
    [{ name: 'a' }, { name: 'a' }],
  ],
  words: [
    ruled(
      text,
      "self.lowerAscii().split('-').size() == 2 && self.matches('(?i)^a') && matches(self, '-') && self.find('[0-9]+') == '12'",
    ),
    'A-12',
    'a12',
    'b-12',
  ],
  port: [
    ruled({ 'x-kubernetes-int-or-string': true }, "type(self) == string ? self == 'http' : self < 100"),
    80,
    'ftp',
    100,
  ],
  sorted: [
    ruled(list(integer), 'self.isSorted() && self.sum() < 10 && self.max() > 1 && sets.contains(self, [1])'),
    [1, 2],
    [2, 1],
    [1, 9],
    [2],
  ],
  memory: [
    ruled(
      text,
      "isQuantity(self) && quantity(self).isGreaterThan(quantity('1Mi')) && quantity(self).compareTo(quantity('2048Ki')) != 0",
    ),
    '1Gi',
    '1k',
    '1GB',
    '2Mi',
  ],
  link: [
    ruled(text, "isURL(self) && url(self).getScheme() == 'https' && url(self).getHostname() == 'a.dev'"),
    'https://a.dev:1/b',
    'http://a.dev',
    'a.dev',
  ],
  address: [
    ruled(text, "isIP(self) && ip(self).family() == 4 && cidr('10.0.0.0/8').containsIP(self)"),
    '10.1.1.1',
    '11.1.1.1',
    'a',
  ],
  label: [ruled(text, '!format.dns1123Label().validate(self).hasValue()'), 'a-b', 'a.b'],
  maybe: [
    ruled(struct({ a: struct({ b: integer }) }), "self.?a.b.orValue(1) == 1 && '.?a' != '.a'"),
    {},
    { a: { b: 2 } },
  ],
  mapped: [
    ruled(
      struct({ a: struct({ b: integer }) }),
      'has(self.?a.b) && self.?a.optFlatMap(a, a.?b).optMap(b, b + 1).orValue(0) == 2',
    ),
    { a: { b: 1 } },
    { a: { b: 2 } },
    {},
  ],
  indexed: [
    ruled(
      list(integer),
      'self.all(i, n, n >= i) && self.exists(i, n, n == 5) && self.existsOne(i, n, n == i)',
    ),
    [0, 5],
    [5, 0],
    [0, 2],
    [0, 1, 5],
  ],
  paired: [
    ruled(
      { type: 'object', maxProperties: 4, additionalProperties: integer },
      "self.all(k, n, k == 'a' || n > 1)",
    ),
    { a: 1, b: 2 },
    { b: 1 },
  ],
  set: [
    ruled(list(text, { 'x-kubernetes-list-type': 'set' }), "self == ['a', 'b']"),
    ['b', 'a'],
    ['a'],
    ['a', 'c'],
  ],
  union: [ruled(list(text, { 'x-kubernetes-list-type': 'set' }), "size(self + ['a']) == 1"), ['a'], ['b']],
  rest: [ruled(text, "self.split(':', 2) == ['a', 'b:c']"), 'a:b:c', 'a:b'],
  quoted: [ruled(text, "self.matches('''^a'?b.?c$''')"), 'abc', 'ac'],
  millis: [ruled(text, 'duration(self).getMilliseconds() == 1500'), '1.5s', '500ms'],
  signed: [ruled(text, 'sign(quantity(self)) == 1'), '1m', '0', '-1'],
  query: [
    ruled(text, "url(self).getQuery() == {'a': ['1', '2']}"),
    'https://a.dev?a=1&a=2#b',
    'https://a.dev',
  ],
  prefix: [ruled(text, '!format.dns1123LabelPrefix().validate(self).hasValue()'), 'a-', '-'],
  spelt: [ruled(text, "string(ip(self)) == '10.0.0.1'"), '10.0.0.1', '10.0.0.2'],
  timeout: [ruled({ ...text, format: 'duration' }, "self >= duration('1m')"), '1m30s', '59s', 'soon'],
  period: [ruled(text, "duration(self) <= duration('1h')"), '1h', '2h', 'soon'],
  start: [
    ruled({ ...text, format: 'date-time' }, "self > timestamp('2030-01-01T00:00:00Z')"),
    '2031-01-01T00:00:00.5+01:00',
    '2029-01-01T00:00:00Z',
    '2031-01-01',
  ],
  int32: [{ ...integer, format: 'int32' }, 2 ** 31],
  date: format('date', '2030-02-28', '2030-02-30'),
  byte: format('byte', 'YQ==', 'YQ', ''),
  uri: format('uri', 'https://example.dev/a?b', 'example.dev', 'http://a b/'),
  email: format('email', 'a@example.dev', 'a'),
  hostname: format('hostname', 'my-host.example.dev', 'a_b', '-a'),
  ipv4: format('ipv4', '10.0.0.1', '10.0.0.256', '::1'),
  ipv6: format('ipv6', 'fd00::1', '10.0.0.1'),
  cidr: format('cidr', '10.0.0.1/8', '10.0.0.0'),
  mac: format('mac', '00:00:5e:00:53:01', '00:00'),
  uuid: format('uuid', UUID, UUID.slice(1)),
  unknown: format('colour', 'anything'),
};

const CHANGING = {
  fixed: ruled(text, FIXED),
  tags: ruled(list(text, { 'x-kubernetes-list-type': 'set' }), FIXED),
  first: ruled(list(text, { 'x-kubernetes-list-type': 'set' }), 'self[0] == oldSelf[0]'),
  disks: list(struct({ name: text, size: ruled(integer, 'self >= oldSelf') }, { required: ['name'] }), {
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['name'],
  }),
  step: ruled(integer, { rule: 'self == oldSelf.orValue(0) + 1', optionalOldSelf: true }),
  bare: { type: 'object' },
  told: ruled(struct({ size: integer }), {
    ...{ rule: 'self.size < 5', fieldPath: '.size', reason: 'FieldValueForbidden' },
    messageExpression: "'%d is too large'.format([self.size])",
  }),
};

const Ruled = defineKind({
  group: 'contract.evenkeel.dev',
  version: 'v1',
  kind: 'Ruled',
  schema: Type.Object({}),
});
export const ruledCrd = JSON.parse(JSON.stringify(Ruled.crd()));
ruledCrd.spec.versions[0].schema.openAPIV3Schema = ruled(
  struct({
    spec: struct({
      ...CHANGING,
      ...Object.fromEntries(Object.entries(FIELDS).map(([name, [schema]]) => [name, schema])),
    }),
  }),
  "self.metadata.name != 'reserved'",
);

const codeOf = (request) =>
  request.then(
    () => 200,
    ({ code, message }) => (code === 422 ? code : message),
  );

export const rules: Cases = {
  async 'judge a value by its CEL rules and its format'({ client, object }) {
    for (const [name, [, ...values]] of Object.entries(FIELDS)) {
      const create = (value) =>
        codeOf(client.create(object(Ruled, { spec: { [name]: value } }), { dryRun: true }));
      expect([name, await Promise.all(values.map(create))]).toEqual([
        name,
        values.map((_, i) => (i === 0 ? 200 : 422)),
      ]);
    }
    expect(await codeOf(client.create(object(Ruled, {}, { name: 'reserved' })))).toBe(422);
  },
  async 'compare a value with its former one, where it has one'({ client, object }) {
    const disks = (...sizes) => sizes.map(([name, size]) => ({ name, size }));
    const stored = await client.create(
      object(Ruled, {
        spec: { fixed: 'a', first: ['a', 'b'], tags: ['a', 'b'], disks: disks(['a', 2], ['b', 5]) },
      }),
    );
    const patch = (spec) => client.patch(Ruled, stored, { spec }, { dryRun: true });
    const allowed = [
      { fixed: null },
      { tags: ['b', 'a'] },
      { disks: disks(['c', 1], ['a', 2]) },
      { step: 1 },
    ];
    const forbidden = [{ tags: ['a'] }, { disks: disks(['b', 4]) }, { step: 2 }, { first: ['b', 'a'] }];
    expect(await Promise.all([...allowed, ...forbidden].map(patch).map(codeOf))).toEqual([
      200, 200, 200, 200, 422, 422, 422, 422,
    ]);
    await expect(patch({ fixed: 'b' })).rejects.toMatchObject({
      constructor: ImmutableFieldError,
      causes: [{ field: 'spec.fixed' }],
    });
  },
  async 'prune what an apply puts in an object that declares no fields'({ apply, object }) {
    const { spec } = await apply(Ruled, object(Ruled, { spec: { bare: { labels: { a: 'b' } } } }));
    expect(spec).toEqual({ bare: {} });
  },
  async "give a rule's own message, path and reason"({ client, object }) {
    await expect(client.create(object(Ruled, { spec: { told: { size: 7 } } }))).rejects.toMatchObject({
      causes: [
        { field: 'spec.told.size', reason: 'FieldValueForbidden', message: 'Forbidden: 7 is too large' },
      ],
    });
  },
};
