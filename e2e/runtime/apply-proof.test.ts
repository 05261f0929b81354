import {
  ApiError,
  ClusterRole,
  ConfigMap,
  CronJob,
  CustomResourceDefinition,
  defineController,
  defineKind,
  Deployment,
  Ingress,
  NetworkPolicy,
  PodDisruptionBudget,
  Role,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
  StatefulSet,
  Type,
} from '@evenkeel/runtime';
import { seededRandom } from '../../packages/testing/src/time/seeded-random';
import { eventually } from '../support';
import { useCluster, Widget } from './set-up';

const optional = (fields) => Type.Partial(Type.Object(fields));
const Gadget = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Gadget',
  schema: Type.Object({
    spec: optional({
      size: Type.Integer({ default: 3 }),
      ports: Type.Array(
        Type.Object({
          port: Type.Integer(),
          protocol: Type.String({ default: 'TCP' }),
          open: Type.Optional(Type.Boolean()),
        }),
        { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['port', 'protocol'] },
      ),
      tags: Type.Array(Type.String(), { 'x-kubernetes-list-type': 'set' }),
      steps: Type.Array(optional({ run: Type.String(), retries: Type.Integer({ default: 1 }) })),
      byName: Type.Record(Type.String(), optional({ on: Type.Boolean(), note: Type.String() })),
    }),
  }),
});
const test = useCluster({ crds: [Widget, Gadget] });

const selector = { matchLabels: { app: 'a' } };
const container = (name) => ({
  name,
  image: 'web:1',
  args: ['a', 'b'],
  tty: false,
  env: [
    { name: 'A', value: '' },
    { name: 'B<&>', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
  ],
  ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }],
  resources: { limits: { cpu: 0.5, memory: '1.5Gi' }, requests: {} },
  securityContext: { runAsUser: 0, allowPrivilegeEscalation: false },
});
const pod = {
  nodeSelector: { zone: '', disk: 'ssd' },
  hostNetwork: false,
  tolerations: [{ key: 'a', operator: 'Exists' }],
  initContainers: [
    { name: 'first', image: 'init:1' },
    { name: 'second', image: 'init:1' },
  ],
  containers: [container('main')],
  volumes: [{ name: 'scratch', emptyDir: {} }],
};
const template = { metadata: { labels: { app: 'a' } }, spec: pod };
const rules = [
  { apiGroups: [''], resources: ['configmaps'], verbs: ['get', 'list'], resourceNames: ['one'] },
  { apiGroups: ['apps'], resources: ['deployments'], verbs: ['get'] },
];
const backend = { service: { name: 'web', port: { number: 80 } } };
const version = { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } };

/** Each manifest is a part of one of these, and each edit takes from them. */
const FULL = [
  [ConfigMap, { data: { a: '', b: 'text' }, binaryData: { c: 'AA==' } }],
  [Secret, { data: { a: '', b: 'YQ==' }, type: 'Opaque' }],
  [
    ServiceAccount,
    { automountServiceAccountToken: false, imagePullSecrets: [{ name: 'a' }], secrets: [{ name: 'b' }] },
  ],
  [
    Service,
    {
      spec: {
        selector: { app: 'a', tier: '' },
        ports: [
          { name: 'a', port: 80 },
          { name: 'b', port: 81, targetPort: 8081 },
        ],
      },
    },
  ],
  [Deployment, { spec: { replicas: 0, paused: false, selector, template } }],
  [
    StatefulSet,
    { spec: { serviceName: 'a', selector, template, updateStrategy: { type: 'RollingUpdate' } } },
  ],
  [
    CronJob,
    {
      spec: {
        schedule: '1 * * * *',
        suspend: false,
        jobTemplate: { spec: { template: { spec: { ...pod, restartPolicy: 'Never' } } } },
      },
    },
  ],
  [Role, { rules }],
  [ClusterRole, { rules }],
  [
    RoleBinding,
    {
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'a' },
      subjects: [
        { kind: 'User', name: 'a' },
        { kind: 'Group', name: 'b' },
      ],
    },
  ],
  [
    NetworkPolicy,
    {
      spec: {
        podSelector: selector,
        ingress: [{ from: [{ podSelector: selector }], ports: [{ port: 80 }] }],
      },
    },
  ],
  [
    Ingress,
    {
      spec: {
        defaultBackend: backend,
        rules: [{ host: 'a.test', http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }],
      },
    },
  ],
  [PodDisruptionBudget, { spec: { maxUnavailable: 0, selector } }],
  [Widget, { spec: { a: { b: { c: 0, d: '' }, e: false }, list: [1, { f: 2 }], empty: {} } }],
  [
    Gadget,
    {
      spec: {
        size: 0,
        ports: [
          { port: 1, protocol: 'TCP', open: false },
          { port: 2, protocol: 'UDP' },
        ],
        tags: ['a', 'b'],
        steps: [{ run: 'a' }, { retries: 0 }],
        byName: { a: { on: false, note: '' }, b: {} },
      },
    },
  ],
];
const METADATA = {
  labels: { a: '', b: 'x' },
  annotations: { a: '' },
  finalizers: ['example.dev/a', 'example.dev/b'],
};

const isContainer = (value) => typeof value === 'object' && value !== null;
const pathsIn = (value, path = []) => [
  ...(path.length > 0 ? [path] : []),
  ...(isContainer(value) ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key])) : []),
];
const at = (value, path) => path.reduce((part, key) => part?.[key], value);

function altered(value) {
  if (Array.isArray(value)) return value.toReversed();
  if (isContainer(value)) return {};
  return { string: `${value}x`, number: value + 1, boolean: !value }[typeof value];
}

/** A copy in which one random part is gone, altered, or as in the full manifest. */
function mutated(object, full, random) {
  const copy = structuredClone(object);
  const paths = pathsIn(full).filter(
    (path) => path.join() !== 'metadata' && isContainer(at(copy, path.slice(0, -1))),
  );
  // Short paths are few, but as likely to be edited.
  const path = [0, 1]
    .map(() => paths[Math.floor(random() * paths.length)])
    .sort((a, b) => a.length - b.length)[0];
  const [parent, key] = [at(copy, path.slice(0, -1)), path.at(-1)];
  const choice = random();
  if (parent[key] === undefined || choice < 0.2)
    parent[Array.isArray(parent) ? Math.min(key, parent.length) : key] = at(full, path);
  else if (choice < 0.6) parent[key] = altered(parent[key]);
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
  return structuredClone(copy);
}

const unlessRefused = (request) =>
  request.catch((error) => {
    if (error instanceof ApiError && [400, 422, 500].includes(error.code)) return undefined;
    throw error;
  });

/** A running controller's client and cache, and whether its applies reach the server. */
async function applier(kinds) {
  let context;
  const { metric, manager } = await test.start(
    [
      defineController({
        name: 'applier',
        for: Widget,
        writes: kinds,
        reconcile() {},
        tasks: [{ name: 'lend', run: async (given) => void (context = given) }],
      }),
    ],
    { kubeConfig: test.cluster.kubeConfig },
  );
  await eventually(() => expect(context).toBeDefined(), { intervalMs: 5 });
  return {
    manager,
    /** Resolves to whether it sent anything. */
    async apply(kind, manifest) {
      const live = await test.cluster.client.get(kind, manifest);
      await eventually(
        () =>
          expect(context.cache.get(kind, manifest)?.metadata.resourceVersion).toBe(
            live?.metadata.resourceVersion,
          ),
        { intervalMs: 2 },
      );
      const skipped = await metric('evenkeel_writes_skipped_total');
      await context.client.apply(manifest);
      return (await metric('evenkeel_writes_skipped_total')) === skipped;
    },
  };
}

const contentOf = ({ metadata: { resourceVersion, generation, ...metadata }, ...fields }) => ({
  ...fields,
  metadata,
});

it.each((process.env.SEEDS ?? '1').split(',').map(Number))(
  'sends every apply that a dry run shows to change something, and none after a restart (seed %i)',
  async (seed) => {
    const { client } = test.cluster;
    const random = seededRandom(seed);
    const namespace = await test.namespace();
    const kinds = FULL.map(([kind]) => kind);
    const ours = await applier(kinds);
    const tally = { changed: 0, skipped: 0 };
    const applied = [];

    for (const [kind, fields] of FULL) {
      for (let round = 0; round < 3; round++) {
        const full = { ...fields, metadata: METADATA };
        const name = { name: `seed-${seed}-${round}`, ...(kind.scope === 'Namespaced' && { namespace }) };
        const named = (part) => kind.manifest({ ...part, metadata: { ...part.metadata, ...name } });
        const dryRun = (part) =>
          unlessRefused(client.apply(named(part), { fieldManager: 'applier', dryRun: true }));
        let manifest = full;
        for (let i = 0; i < round * 3; i++) {
          const next = mutated(manifest, full, random);
          if (await dryRun(next)) manifest = next;
        }
        await ours.apply(kind, named(manifest));

        for (let step = 0; step < 8; step++) {
          const choice = random();
          const next = choice < 0.2 ? mutated(manifest, full, random) : manifest;
          if (choice >= 0.2) {
            const { status, ...edited } = mutated(await client.get(kind, name), full, random);
            const options = { fieldManager: 'stranger' };
            await unlessRefused(
              choice < 0.8 ? client.update(edited, options) : client.apply(edited, options),
            );
          }
          const [live, expected] = [await client.get(kind, name), await dryRun(next)];
          if (!expected) continue;
          manifest = next;
          const sent = await ours.apply(kind, named(manifest));
          const after = contentOf(await client.get(kind, name));
          expect({ manifest, live, after }).toEqual({ manifest, live, after: contentOf(expected) });
          tally.changed += Number(JSON.stringify(after) !== JSON.stringify(contentOf(live)));
          tally.skipped += Number(!sent);
        }
        if (await dryRun(manifest)) {
          await ours.apply(kind, named(manifest));
          applied.push([kind, named(manifest)]);
        }
      }
    }
    expect(Math.min(tally.changed, tally.skipped)).toBeGreaterThan(40);

    await ours.manager.stop();
    const restarted = await applier(kinds);
    const sent = [];
    for (const [kind, manifest] of applied) {
      await client.patch(kind, manifest, { metadata: { labels: { stranger: 'yes' } } });
      if (await restarted.apply(kind, manifest)) sent.push(manifest);
    }
    expect(sent).toEqual([]);
    await restarted.manager.stop();
  },
);

it.each([
  ['a narrowed selector', NetworkPolicy, { spec: { podSelector: {} } }, { spec: { podSelector: selector } }],
  [
    'names added inside a rule',
    Role,
    { rules: [rules[1]] },
    { rules: [{ ...rules[1], resourceNames: ['a'] }] },
  ],
  [
    'a removed empty value',
    Deployment,
    FULL[4][1],
    { spec: { template: { spec: { nodeSelector: { zone: null } } } } },
  ],
  [
    'a removed status subresource',
    CustomResourceDefinition,
    {
      spec: {
        group: 'example.dev',
        scope: 'Cluster',
        names: { kind: 'Thing', plural: 'things' },
        versions: [{ ...version, subresources: { status: {} } }],
      },
    },
    { spec: { versions: [version] } },
  ],
])('repairs %s', async (_, kind, fields, edit) => {
  const { client } = test.cluster;
  const metadata =
    kind.scope === 'Cluster'
      ? { name: 'things.example.dev' }
      : { name: 'a', namespace: await test.namespace() };
  const manifest = kind.manifest({ metadata, ...fields });
  const ours = await applier([kind]);
  await ours.apply(kind, manifest);
  const { spec, rules: before } = await client.get(kind, manifest);
  // A CRD's own controller goes on writing its status, so the cache is asked until it is level.
  await client.patch(kind, manifest, edit);
  expect(await eventually(() => ours.apply(kind, manifest))).toBe(true);
  const after = await client.get(kind, manifest);
  expect([after.spec, after.rules]).toEqual([spec, before]);
  await ours.manager.stop();
});
