import { Type } from '@sinclair/typebox';
import { Ingress, NetworkPolicy } from './built-in';
import { defineKind } from './define-kind';

const define = (spec) =>
  defineKind({
    group: 'example.dev',
    version: 'v1',
    kind: 'Website',
    schema: Type.Object({ spec, status: Type.Object({}) }),
  });
const specSchema = (spec) => define(spec).crd().spec.versions[0].schema.openAPIV3Schema.properties.spec;

describe('defineKind', () => {
  it('names the CRD, turns the status subresource on, and never requires a status', () => {
    const { metadata, spec } = define(Type.Object({})).crd();
    expect(metadata.name).toBe('websites.example.dev');
    expect(spec.versions[0]).toMatchObject({
      subresources: { status: {} },
      schema: { openAPIV3Schema: { required: ['spec'] } },
    });
    expect([Ingress.plural, NetworkPolicy.plural]).toEqual(['ingresses', 'networkpolicies']);
  });

  it.each([
    ['literals', Type.Union([Type.Literal('a'), Type.Literal('b')]), { type: 'string', enum: ['a', 'b'] }],
    [
      'a map',
      Type.Record(Type.String(), Type.String()),
      { type: 'object', additionalProperties: { type: 'string' } },
    ],
    [
      'a free map',
      Type.Record(Type.String(), Type.Unknown()),
      { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    ],
    ['anything', Type.Unknown(), { 'x-kubernetes-preserve-unknown-fields': true }],
    ['null', Type.Union([Type.String(), Type.Null()]), { type: 'string', nullable: true }],
    [
      'an open bound',
      Type.Number({ exclusiveMinimum: 0 }),
      { type: 'number', minimum: 0, exclusiveMinimum: true },
    ],
    [
      'integer or string',
      Type.Union([Type.String(), Type.Integer()]),
      { anyOf: [{ type: 'integer' }, { type: 'string' }], 'x-kubernetes-int-or-string': true },
    ],
  ])('writes %s as a CRD needs it', (_, schema, structural) => {
    expect(specSchema(schema)).toEqual(structural);
  });

  it('names the path of what a CRD cannot say', () => {
    const union = Type.Union([Type.Object({ a: Type.String() }), Type.Boolean()]);
    expect(() => specSchema(Type.Object({ items: Type.Array(union) }))).toThrow(
      /^Website\.spec\.items\[\]: /,
    );
  });

  it.each([
    [Type.Date(), 'JSON has no dates'],
    [Type.String({ pattern: '^(?!kube-)' }), 'no lookaround'],
    [Type.Array(Type.Object({}), { uniqueItems: true }), 'only scalars'],
    [Type.Object({ a: Type.String() }, { default: {} }), "required property 'a'"],
    [Type.String({ format: 'date', default: '2026-02-30' }), 'not in the format date'],
    [Type.String({ minLenght: 1 }), 'cannot use minLenght'],
  ])('names the cause of what the server would refuse (%#)', (field, cause) => {
    expect(() => specSchema(Type.Object({ field }))).toThrow(new RegExp(`^Website.spec.field: .*${cause}`));
  });

  it('validates with the same schema', () => {
    const Website = define(
      Type.Object({
        ports: Type.Array(Type.Integer({ exclusiveMinimum: 0 })),
        mode: Type.Union([Type.Literal('a'), Type.Literal('b')]),
      }),
    );
    expect(Website.validate({ spec: { ports: [80], mode: 'a' } })).toEqual([]);
    expect(Website.validate({ spec: { ports: [80, 0], mode: 'c' } })).toEqual([
      'spec.ports[1]: must be > 0',
      'spec.mode: must be one of "a", "b"',
    ]);
  });
});

it.each([
  ['^[a-z\\-]+\\@$', 'a-b@', 'A@'],
  ['^\\p{L}+$', 'é', '1'],
  ['^a{$', 'a{', 'a'],
  ['(?i)^a\\z', 'A', 'ab'],
])('reads the pattern %s as Go would', (pattern, good, bad) => {
  const schema = Type.Object({ spec: Type.Object({ name: Type.Optional(Type.String({ pattern })) }) });
  const kind = defineKind({ group: 'example.dev', version: 'v1', kind: 'Named', schema });
  const problems = (name) => kind.validate(kind.manifest({ metadata: { name: 'a' }, spec: { name } })).length;
  expect([problems(good), problems(bad)]).toEqual([0, 1]);
});
