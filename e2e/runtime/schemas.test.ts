import {
  ApiError,
  Conditions,
  defineController,
  defineKind,
  defineMutator,
  Deployment,
  rbacFor,
  Schemas,
  Secret,
  toYaml,
  Type,
  webhookConfigurationsFor,
} from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { kubernetesTypes } from '../../packages/runtime/src/kind/kubernetes-types';
import { selfSigned } from '../../packages/runtime/src/kubeconfig/certificates.fixture';
import { eventually, kubectl } from '../support';
import { describeTypes } from './kubernetes-types';
import { useCluster } from './set-up';

const define = (kind, spec, options = {}) =>
  defineKind({ group: 'example.dev', version: 'v1', kind, schema: Type.Object({ spec }), ...options });
const optional = (fields) => Type.Partial(Type.Object(fields));
const metadata = { namespace: 'default', name: 'a' };

const Part = define('Part', optional({ ...Schemas }));
const Site = define(
  'Site',
  Type.Object(
    {
      replicas: Type.Integer({ default: 1 }),
      size: Type.Optional({ ...Schemas.Quantity, default: '1Gi' }),
      log: Type.Object({ level: Type.String({ default: 'info' }) }, { default: {} }),
      tls: Type.Optional(Type.Object({ port: Type.Integer({ default: 443 }) })),
      paths: Type.Array(Type.Object({ weight: Type.Number({ default: 1 }) }), { default: [{}] }),
      quotas: Type.Optional(
        Type.Record(Type.String(), Type.Object({ soft: Type.Boolean({ default: false }) })),
      ),
    },
    { default: {} },
  ),
);

const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] };
const rule = (rule) => ({ 'x-kubernetes-validations': [{ rule, message: 'no' }] });
const embedded = { additionalProperties: true, 'x-kubernetes-embedded-resource': true };
/** The rows of the table of kubebuilder's markers in docs/kinds.md: a schema, a good value and bad ones. */
const MARKERS = {
  required: [Type.Object({ a: Type.String(), b: Type.Optional(Type.String()) }), { a: '' }, { b: '' }],
  minimum: [Type.Integer({ minimum: 1, maximum: 9, multipleOf: 3 }), 3, 0, 12, 4],
  exclusive: [Type.Integer({ exclusiveMinimum: 0 }), 1, 0],
  text: [Type.String({ minLength: 2, maxLength: 3, pattern: '^a' }), 'ab', 'a', 'abcd', 'bb'],
  format: [Type.String({ format: 'ipv4' }), '10.0.0.1', 'a'],
  items: [Type.Array(Type.String(), { minItems: 1, maxItems: 1 }), ['a'], [], ['a', 'b']],
  choice: [Type.Union([Type.Literal('a'), Type.Literal('b')]), 'a', 'c'],
  nullable: [Type.Union([Type.String(), Type.Null()]), null, 1],
  set: [Type.Array(Type.String(), { uniqueItems: true }), ['a', 'b'], ['a', 'a']],
  map: [
    Type.Array(Type.Object({ name: Type.String() }), keyed),
    [{ name: 'a' }],
    [{ name: 'a' }, { name: 'a' }],
  ],
  atomic: [
    Type.Record(Type.String(), Type.String(), { 'x-kubernetes-map-type': 'atomic' }),
    { a: '' },
    { a: 1 },
  ],
  cel: [Type.Integer(rule('self != 3')), 2, 3],
  immutable: [
    Type.Object({ resources: Schemas.ResourceRequirements }, rule('self == oldSelf')),
    { resources: {} },
    1,
  ],
  oneOf: [
    Type.Object(optional({ a: Type.String(), b: Type.String() }).properties, {
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
    }),
    { a: '' },
    {},
    { a: '', b: '' },
  ],
  open: [Type.Object({ a: Type.String() }, { additionalProperties: true }), { a: '', b: [1] }, { a: 1 }],
  schemaless: [Type.Unknown(), [{ a: 1 }]],
  embedded: [
    Type.Object({}, embedded),
    { apiVersion: 'v1', kind: 'Secret', metadata, data: {} },
    { data: {} },
  ],
};
const Marked = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Marked',
  plural: 'marks',
  scope: 'Cluster',
  shortNames: ['mk'],
  categories: ['samples'],
  columns: [{ name: 'Choice', type: 'string', jsonPath: '.spec.choice' }],
  schema: Type.Object({
    spec: optional(Object.fromEntries(Object.entries(MARKERS).map(([name, [schema]]) => [name, schema]))),
    status: Type.Object({ conditions: Conditions }),
  }),
});

const test = useCluster({ crds: [Part, Site, Marked] });

const TEMPLATE = {
  metadata: { labels: { app: 'web' }, annotations: { 'example.dev/note': 'a' } },
  spec: {
    imagePullSecrets: [{ name: 'registry' }],
    tolerations: [{ operator: 'Exists', effect: '' }],
    volumes: [{ name: 'scratch', emptyDir: { sizeLimit: '1Gi' } }],
    containers: [
      {
        name: 'web',
        image: 'web:1',
        args: ['--a', '--a'],
        env: [{ name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
        ports: [{ name: 'http', containerPort: 80, protocol: 'TCP' }],
        resources: { requests: { cpu: 0.5, memory: '64Mi' }, limits: { cpu: 2, memory: '1e9' } },
        readinessProbe: { httpGet: { port: 'http' } },
        livenessProbe: { tcpSocket: { port: 80 } },
      },
    ],
  },
};
const selector = { matchLabels: TEMPLATE.metadata.labels };
const withContainer = (fields) => ({ spec: { containers: [{ name: 'web', ...fields }] } });

/** A good value, and bad ones. */
const VALUES = {
  PodTemplateSpec: [
    TEMPLATE,
    { spec: {} },
    { metadata: { labels: { a: 1 } } },
    withContainer({ imagePullPolicy: 'Sometimes' }),
    withContainer({ env: [{ value: 'a' }] }),
    withContainer({ env: [{ name: 'A' }, { name: 'A' }] }),
  ],
  Quantity: [0.25, 'lots', '1GB', '', true, false, {}, { a: 1 }, [], [1]],
  ResourceRequirements: [
    { limits: { cpu: 1, memory: '1.5Gi' } },
    { limits: { cpu: 'a' } },
    { limits: { cpu: {} } },
  ],
  IntOrString: ['25%', 0.5, true],
  Duration: ['1h30m', '1d', '', 5],
  Time: ['2026-01-31T12:00:00Z', 5],
  LabelSelector: [{ matchExpressions: [{ key: 'a', operator: 'Exists' }] }, { matchExpressions: [{}] }],
  SecretKeySelector: [{ key: 'a' }, { name: 'a' }],
  ServiceSpec: [{ ports: [{ port: 80, protocol: 'UDP', targetPort: 'dns' }] }, { type: 'Magic' }],
  PersistentVolumeClaimSpec: [{ resources: { requests: { storage: '1Gi' } } }, { accessModes: ['Any'] }],
  DeploymentSpec: [{ selector, template: TEMPLATE }, { template: TEMPLATE }],
  StatefulSetSpec: [
    { selector, template: TEMPLATE, volumeClaimTemplates: [{ metadata: { name: 'a' } }] },
    {},
  ],
  CronJobSpec: [
    { schedule: '@daily', jobTemplate: { spec: { template: TEMPLATE } } },
    { schedule: '@daily' },
  ],
};

/** What is stored, or the code of the refusal. */
const verdictOf = (client, kind, spec) =>
  client.create(kind.manifest({ metadata, spec }), { dryRun: true, fieldValidation: 'Strict' }).then(
    (stored) => stored.spec,
    (error) => (error instanceof ApiError ? error.code : error),
  );

async function expectVerdicts(client, kind, name, [good, ...bad]) {
  expect(await verdictOf(client, kind, { [name]: good })).toEqual({ [name]: good });
  for (const value of bad)
    expect([value, await verdictOf(client, kind, { [name]: value })]).toEqual([value, 422]);
}

it("holds what the server's OpenAPI says of every built-in kind", async () => {
  expect(kubernetesTypes()).toEqual(await describeTypes(test.cluster));
});

describe('Schemas', () => {
  it.each(Object.entries(VALUES))('keeps a %s whole, and refuses a wrong one', async (name, values) => {
    const One = define('Part', optional({ [name]: Schemas[name] }));
    await expectVerdicts(test.cluster.client, Part, name, values);
    await expectVerdicts(createTestCluster({ kinds: [One] }).client, One, name, values);
  });

  it('merges a pod template under server-side apply as a Deployment does', async () => {
    const { client } = test.cluster;
    const theirs = {
      metadata: { labels: { team: 'a' }, creationTimestamp: null },
      spec: {
        imagePullSecrets: [{ name: 'mirror' }],
        tolerations: [{ key: 'gpu', operator: 'Exists' }],
        containers: [
          {
            name: 'web',
            args: ['--b'],
            env: [{ name: 'B', value: 'b' }],
            ports: [{ containerPort: 81 }],
            resources: { limits: { 'ephemeral-storage': '1Gi' } },
          },
          { name: 'sidecar', image: 'sidecar:1' },
        ],
      },
    };
    async function merged(manifestOf, templateOf) {
      await client.apply(manifestOf(TEMPLATE), { fieldManager: 'ours' });
      const { metadata, spec } = templateOf(
        await client.apply(manifestOf(theirs), { fieldManager: 'theirs' }),
      );
      const { args, env, ports, resources } = spec.containers[0];
      const names = (list) => list.map(({ name }) => name);
      const lists = [
        spec.imagePullSecrets,
        spec.tolerations,
        names(spec.containers),
        names(env),
        args,
        ports,
      ];
      return [metadata.labels, Object.keys(resources.limits), ...lists];
    }
    const builtIn = await merged(
      (template) => Deployment.manifest({ metadata, spec: { selector, template } }),
      ({ spec }) => spec.template,
    );
    expect(builtIn).toEqual(expect.arrayContaining([['web', 'sidecar'], ['POD', 'B'], ['--b']]));
    expect(
      await merged(
        (PodTemplateSpec) =>
          Part.manifest({ metadata: { ...metadata, name: 'b' }, spec: { PodTemplateSpec } }),
        ({ spec }) => spec.PodTemplateSpec,
      ),
    ).toEqual(builtIn);
  });

  it('fits several pod templates in the annotation of kubectl apply', async () => {
    const { PodTemplateSpec: pod } = Schemas;
    const crd = define('Fleet', Type.Object({ a: pod, b: pod, c: pod })).crd();
    expect(await kubectl(test.cluster.kubeconfigPath, ['apply', '-f', '-'], toYaml(crd))).toContain(
      'created',
    );
  });
});

describe('a defaulted field', () => {
  const DEFAULTS = { replicas: 1, size: '1Gi', log: { level: 'info' }, paths: [{ weight: 1 }] };
  const CASES = [
    [undefined, DEFAULTS],
    [{ replicas: null, log: {} }, DEFAULTS],
    [
      { replicas: 0, tls: {}, quotas: { a: {} } },
      { ...DEFAULTS, replicas: 0, tls: { port: 443 }, quotas: { a: { soft: false } } },
    ],
  ];

  function observers() {
    const seen = { first: {}, second: {}, reconcile: {} };
    // Each takes a default away, which the next must have again.
    const webhooks = ['first', 'second'].map((name) =>
      defineMutator({
        name: `${name}.example.dev`,
        for: Site,
        mutate({ object }) {
          seen[name][object.metadata.name] = object.spec;
          return { ...object, spec: { ...object.spec, size: undefined } };
        },
      }),
    );
    const reconcile = ({ metadata, spec }) => void (seen.reconcile[metadata.name] = spec);
    return { seen, webhooks, controllers: [defineController({ name: 'site', for: Site, reconcile })] };
  }
  const sites = CASES.map(([spec], i) => Site.manifest({ metadata: { ...metadata, name: `s${i}` }, spec }));
  const specs = Object.fromEntries(CASES.map(([, spec], i) => [`s${i}`, spec]));
  const expected = { first: specs, second: specs, reconcile: specs };

  it('is there for mutators and in reconcile, on the server', async () => {
    const { client } = test.cluster;
    const { seen, webhooks, controllers } = observers();
    const pair = await selfSigned('webhooks');
    const admission = { webhooks, address: '127.0.0.1:0', tls: async () => pair };
    const { manager } = await test.start(controllers, { admission });
    const server = `https://127.0.0.1:${manager.ports.admission}`;
    const configurations = webhookConfigurationsFor(webhooks, {
      metadata: { name: 'a' },
      server,
      ca: pair.cert,
    });
    await Promise.all(Object.values(configurations).map((configuration) => client.create(configuration)));
    await eventually(() =>
      client.create(sites[0], { dryRun: true }).then(() => expect(seen.first).not.toEqual({})),
    );
    for (const site of sites) await client.create(site);
    await eventually(() => expect(seen).toEqual(expected));
  });

  it('is there in the test cluster too, also in what is seeded', async () => {
    const { seen, controllers, webhooks } = observers();
    const cluster = createTestCluster({ controllers, webhooks: webhooks.slice(0, 1) });
    for (const site of sites) await cluster.create(site);
    await cluster.settle();
    expect(seen).toEqual({ ...expected, second: {} });
    cluster.seed(Site.manifest({ metadata }));
    expect(cluster.get(Site, metadata).spec).toEqual(DEFAULTS);
  });

  it('is there in an object that was stored before the CRD had it', async () => {
    const [Old, New] = [{}, { port: Type.Integer({ default: 80 }) }].map((spec) =>
      define('Aged', Type.Object(spec)),
    );
    await test.cluster.installCrds([Old]);
    await test.cluster.client.create(Old.manifest({ metadata, spec: {} }));
    await test.cluster.installCrds([New]);
    await eventually(async () =>
      expect((await test.cluster.client.get(New, metadata)).spec).toEqual({ port: 80 }),
    );
  });
});

describe("in place of kubebuilder's markers", () => {
  it.each(Object.entries(MARKERS))('%s', (name, [, ...values]) =>
    expectVerdicts(test.cluster.client, Marked, name, values),
  );

  it('resource, printcolumn, subresource and a rule on changes', async () => {
    const { client, kubeconfigPath } = test.cluster;
    const immutable = (cpu) => ({ resources: { limits: { cpu } } });
    const spec = { choice: 'b', immutable: immutable(0.5) };
    const stored = await client.create(
      Marked.manifest({ metadata: { name: 'a' }, spec, status: { conditions: [] } }),
    );
    expect(stored.status).toBeUndefined();
    for (const name of ['marks', 'mk', 'samples'])
      expect(await kubectl(kubeconfigPath, ['get', name])).toMatch(/^NAME +CHOICE\na +b\n$/);
    await client.patch(Marked, stored, { spec: { choice: 'a' } });
    await expect(client.patch(Marked, stored, { spec: { immutable: immutable(1) } })).rejects.toThrow(': no');
  });

  it('rbac', () => {
    const controller = defineController({ name: 'a', for: Marked, reads: [Secret], reconcile() {} });
    const granted = JSON.stringify(rbacFor([controller]));
    for (const resource of ['marks', 'marks/status', 'secrets']) expect(granted).toContain(`"${resource}"`);
  });
});
