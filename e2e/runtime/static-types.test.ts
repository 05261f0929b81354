import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { crd, nested, object, text, version, withSpec } from '../../apps/manager/src/types/crds.fixture';
import { complaintsAbout } from '../support';

const node = (args: string[], input: string) =>
  execFileSync(process.execPath, args, { input, encoding: 'utf8', cwd: __dirname });

const VERSIONS = `
import { Conditions, defineKind, Type } from '@evenkeel/runtime';

const status = Type.Object({ conditions: Conditions });
export const Site = defineKind({
  group: 'example.dev', version: 'v2', kind: 'Site',
  schema: Type.Object({ spec: Type.Object({ heading: Type.String(), size: Type.Integer({ default: 1 }) }), status }),
  versions: {
    v1: {
      schema: Type.Object({ spec: Type.Object({ title: Type.String() }), status }),
      toStored: ({ spec, ...rest }) => ({ ...rest, spec: { heading: spec.title } }),
      fromStored: ({ spec, status }) => ({ spec: { title: spec.heading + spec.size.toFixed() }, status }),
    },
    v0: {
      schema: Type.Object({ spec: Type.Object({ number: Type.Number() }) }),
      // @ts-expect-error a heading is text
      toStored: ({ spec }) => ({ spec: { heading: spec.number } }),
      // @ts-expect-error v2 has no such field
      fromStored: ({ spec }) => ({ spec: { number: spec.number } }),
    },
  },
});
export const size: number = Site.convert(Site.versions.v1.manifest({ metadata: {}, spec: { title: '' } })).spec.size;
// @ts-expect-error a title is text
Site.versions.v1.manifest({ metadata: {}, spec: { title: 1 } });
// @ts-expect-error there is no such version
Site.versions.v3;
export const First = defineKind({ group: 'a.dev', version: 'v1', kind: 'First', schema: Type.Object({}), versions: {} });
`;

const OWN = `
import { type Client, Conditions, defineController, defineKind, defineMutator, Deployment, type Kind, type Manifest,
  type ObjectOf, Schemas, Service, Type } from '@evenkeel/runtime';

export const Site = defineKind({
  group: 'example.dev', version: 'v1', kind: 'Site',
  schema: Type.Object({
    spec: Type.Object({
      image: Type.String(),
      replicas: Type.Integer({ default: 1 }),
      mode: Type.Optional(Type.Union([Type.Literal('a'), Type.Literal('b')], { default: 'a' })),
      size: { ...Schemas.Quantity, default: '1Gi' },
      log: Type.Object({ level: Type.String({ default: 'info' }) }, { default: {} }),
      tls: Type.Optional(Type.Union([Type.Object({ port: Type.Integer({ default: 443 }) }), Type.Null()])),
      paths: Type.Array(Type.Object({ weight: Type.Number({ default: 1 }) }), { default: [] }),
      quotas: Type.Record(Type.String(), Type.Object({ soft: Type.Boolean({ default: false }) }), { default: {} }),
      note: Type.Optional(Type.String({ description: 'No default.' })),
      resources: Type.Optional(Schemas.ResourceRequirements),
      template: Type.Optional(Schemas.PodTemplateSpec),
      env: Schemas.Container.properties.env,
      sidecar: Type.Optional(Type.Pick(Schemas.Container, ['name', 'image'])),
      port: Type.Optional(Schemas.IntOrString),
      metric: Type.Optional(Schemas.MetricSpec),
    }),
    status: Type.Object({ conditions: Conditions, count: Type.Optional(Type.Integer({ default: 0 })) }),
  }),
});
export type Site = ObjectOf<typeof Site>;

const metadata = { name: 'a' };
export const least: Manifest<Site> = Site.manifest({ metadata, spec: { image: 'a' } });
Site.manifest({ metadata, spec: { image: 'a', tls: {}, log: {}, paths: [{}], quotas: { a: {} } } });
// @ts-expect-error
Site.manifest({ metadata, spec: {} });
// @ts-expect-error
Site.manifest({ metadata, spec: { image: 'a', mode: 'c' } });
// @ts-expect-error
Site.manifest({ metadata, spec: { image: 'a', replica: 2 } });
// @ts-expect-error
Site.manifest({ metadata, spec: { image: 'a', resources: { limit: {} } } });
// @ts-expect-error
Site.manifest({ metadata, spec: { image: 'a', sidecar: { image: 'a' } } });
export const kinds: [Kind, Kind<Site>] = [Site, Site];
export const create = async (client: Client): Promise<number> => (await client.create(least)).spec.replicas;

defineMutator({ name: 'a.example.dev', for: Site, mutate: ({ object }) => void object.spec.replicas.toFixed() });
defineController({
  name: 'site',
  for: Site,
  reconcile({ spec }) {
    const { replicas, mode, size, log, tls, paths, quotas, resources, env } = spec;
    [replicas, mode, size, log.level] satisfies [number, 'a' | 'b', string, string];
    if (tls) tls.port satisfies number;
    paths.map(({ weight }) => weight) satisfies number[];
    Object.values(quotas).map(({ soft }) => soft) satisfies boolean[];
    // @ts-expect-error
    spec.note.length;
    // @ts-expect-error
    spec.tls.port;
    const containers = [{ name: 'a', resources, env }, { name: 'b', resources: { limits: { memory: size } } }];
    const child = Deployment.manifest({ metadata, spec: { selector: {}, template: spec.template ?? { spec: { containers } } } });
    Service.manifest({ metadata, spec: { ports: [{ port: 80, targetPort: spec.port }] } });
    const template = child.spec?.template;
    Site.manifest({ metadata, spec: { ...spec, template, resources: template?.spec?.containers[0]?.resources } });
    return { status: { conditions: [] } };
  },
});
`;

const open = { 'x-kubernetes-preserve-unknown-fields': true };
const ODD = ['a"\n\\', '', '1', '*/', 'constructor', '__proto__', 'new', 'é'];
const pool = object(
  {
    name: { ...text, description: '*/ export const injected = 1; /* @internal' },
    size: { type: 'integer', default: 1, description: '@ts-expect-error' },
    mode: { ...text, enum: ['a', 'b"'], nullable: true },
    level: { type: 'integer', enum: [-1, 1] },
    port: { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, text] },
    either: { oneOf: [{ type: 'boolean' }, text] },
    source: object({ a: text, b: text }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    zones: {
      type: 'object',
      additionalProperties: { type: 'array', items: object({ n: { ...text, default: '' } }) },
    },
    grid: { type: 'array', items: { type: 'array', items: { type: 'number', nullable: true } } },
    any: open,
    more: object({ known: text }, open),
    empty: { type: 'object' },
    child: { type: 'object', 'x-kubernetes-embedded-resource': true, ...open },
    odd: object(Object.fromEntries(ODD.map((name) => [name, object({ a: text })]))),
  },
  { required: ['name', 'size'] },
);
const status = object({ ready: { type: 'boolean', default: false } });
const CRDS = [
  crd('Pool', [
    version('v1beta1', object({ spec: object({ old: text }) })),
    version('v1', object({ spec: pool, status }, { required: ['spec'] }), { storage: true }),
  ]),
  crd('Free', [version('v1', { type: 'object', ...open })]),
  withSpec('Deep', nested(63)),
  withSpec(
    'Lists',
    nested(63, (items) => ({ type: 'array', items })),
  ),
  ...['Object', 'ObjectOf', 'Record', 'Array', 'Promise', 'default', 'PoolSpec', 'a-b'].map((kind) =>
    crd(kind),
  ),
];
const OTHERS = `
import { type Client, defineController, Secret } from '@evenkeel/runtime';
import { Deep, Free, Lists, Pool, PoolV1beta1 } from './printed';

const metadata = { name: 'a' };
PoolV1beta1.manifest({ metadata, spec: { old: 'a' } });
Deep.manifest({ metadata, spec: ${'{ a: '.repeat(63)}'a'${' }'.repeat(63)} });
Lists.manifest({ metadata, spec: [[[]]] });
export const create = (client: Client) => client.create(Free.manifest({ metadata, spec: { a: 1 } }));
Pool.manifest({ metadata, spec: { name: 'a', odd: {} } });
Pool.manifest({ metadata, spec: {
  name: 'a', mode: null, level: -1, port: '1%', either: true, source: { b: 'b' }, zones: { a: [{}] }, grid: [[1, null]],
  any: [1], more: { known: 'a', other: 1 }, empty: {}, child: Secret.manifest({ metadata, data: {} }),
  odd: { ${ODD.map((name) => `${JSON.stringify(name)}: { a: 'a' }`).join(', ')} },
} });
${[
  'name: undefined',
  "mode: 'c'",
  'level: 0',
  'port: true',
  'either: 1',
  'zones: { a: {} }',
  'more: { known: 1 }',
  'empty: { a: 1 }',
  "child: { kind: 'A' }",
  'unknown: 1',
]
  .map((wrong) => `// @ts-expect-error\nPool.manifest({ metadata, spec: { ...{ name: 'a' }, ${wrong} } });`)
  .join('\n')}
defineController({
  name: 'pool',
  for: Pool,
  reconcile({ spec }) {
    [spec.name, spec.size] satisfies [string, number];
    spec.zones?.a?.map(({ n }) => n.length);
    return { status: {} };
  },
});
`;

it('types Schemas, defaults and the kinds that `evenkeel types` prints', async () => {
  const binary = join(__dirname, '../../apps/manager/bin/evenkeel.js');
  const printed = node([binary, 'types', '-'], JSON.stringify({ kind: 'List', items: CRDS }));
  expect(
    await complaintsAbout({
      'own.ts': OWN,
      'versions.ts': VERSIONS,
      'printed.ts': printed,
      'others.ts': OTHERS,
    }),
  ).toBe('');
});

it("loads Kubernetes' types only when a schema is read, also from a bundle", () => {
  const contents = `
    const { Schemas } = require('@evenkeel/runtime');
    const isLoaded = () => Object.keys(require.cache).some((file) => file.endsWith('kubernetes-types.json'));
    console.log(isLoaded(), Schemas.Container.required[0], isLoaded());`;
  expect(node([], contents)).toBe('false name true\n');
  const stdin = { contents, resolveDir: __dirname };
  const options = {
    bundle: true,
    platform: 'node',
    write: false,
    external: ['@kubernetes/client-node'],
  } as const;
  expect(node([], buildSync({ stdin, ...options }).outputFiles[0].text)).toBe('false name false\n');
});
