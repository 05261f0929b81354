import { createHash } from 'node:crypto';
import {
  ClusterRole,
  ConfigMap,
  controllerReference,
  defineView,
  Deployment,
  isOwnedBy,
  Job,
  ownerReference,
  Secret,
  StatefulSet,
} from '@evenkeel/runtime';
import { eventually } from '../support';
import { runOverWidget, workload } from './one-widget';
import { configMap, useCluster, Widget, widget } from './set-up';

// The controller manager aggregates roles and rolls Deployments out.
const test = useCluster({ controllerManager: true });

const running = (...args) => runOverWidget(test, ...args);

describe('apply', () => {
  it('stores every character that create does', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const plane = Array.from({ length: 0x10000 }, (_, code) => `${String.fromCharCode(code)} `).join('');
    const data = { plane, more: '😀 \\ud800 \\\ud800 \u0085\u0085 \u2028 \n\t' };
    const [created, applied] = [
      await client.create(configMap(namespace, 'created', data)),
      await client.apply(configMap(namespace, 'applied', data)),
    ];
    expect(applied.data).toEqual(created.data);
  });

  it.each([
    [Deployment, 'strategy', 'Recreate', 'apply'],
    [Deployment, 'strategy', 'Recreate', 'create'],
    [StatefulSet, 'updateStrategy', 'OnDelete', 'apply'],
  ])('changes a default strategy (%#)', async (kind, field, type, verb) => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    await client[verb](workload(kind, namespace));
    // Its controller writes the status meanwhile, which may conflict.
    const changed = await eventually(() => client.apply(workload(kind, namespace, { [field]: { type } })));
    expect(changed.spec[field]).toEqual({ type });
    if (verb === 'apply')
      expect((await client.apply(workload(kind, namespace))).spec[field].type).toBe('RollingUpdate');
  });

  it('rests when two controllers each add a label to an object as they fetched it', async () => {
    const namespace = await test.namespace();
    const { client } = test.cluster;
    await client.create(workload(Deployment, namespace));
    const labeller = (name) => ({
      name,
      writes: [Deployment],
      async reconcile(_, context) {
        const found = context.cache.get(Deployment, { namespace, name: 'web' });
        const labels = { ...found.metadata.labels, [name]: 'yes' };
        await context.client.apply({ ...found, metadata: { ...found.metadata, labels } });
      },
    });
    const run = await running(namespace, labeller('one'), labeller('two'));
    await run.rests();
    expect((await client.get(Deployment, { namespace, name: 'web' })).metadata.labels).toEqual({
      one: 'yes',
      two: 'yes',
    });
    expect(run.writes().length).toBeLessThan(8);
  });

  it('leaves an aggregated role its rules', async () => {
    const { client } = test.cluster;
    const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }];
    await client.create(ClusterRole.manifest({ metadata: { name: 'part', labels: { of: 'sum' } }, rules }));
    const aggregationRule = { clusterRoleSelectors: [{ matchLabels: { of: 'sum' } }] };
    const run = await running(await test.namespace(), {
      writes: [ClusterRole],
      rules: [
        {
          apiGroups: ['rbac.authorization.k8s.io'],
          resources: ['clusterroles'],
          verbs: ['escalate'],
          clusterWide: true,
        },
      ],
      reconcile: async (_, context) =>
        void (await context.client.apply(
          ClusterRole.manifest({ metadata: { name: 'sum' }, aggregationRule, rules: [] }),
        )),
    });
    await eventually(async () =>
      expect((await client.get(ClusterRole, { name: 'sum' }))?.rules).toEqual(rules),
    );
    await run.rests();
    expect(run.writes()).toEqual(['patch ClusterRole sum']);
  });

  it("leaves no hash on a Secret, removes a release's, and still writes nothing after a restart", async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const metadata = { namespace, name: 'password' };
    const hash = createHash('sha256').update('weak').digest('hex');
    const annotations = { 'applied.evenkeel.dev/site': hash, 'applied.evenkeel.dev/other': hash };
    await client.apply(Secret.manifest({ metadata, stringData: { key: 'weak' } }), { fieldManager: 'site' });
    await client.patch(Secret, metadata, { metadata: { annotations } });
    const definition = {
      owns: [Secret],
      reconcile: async (_, context) =>
        void (await context.client.apply(
          Secret.manifest({ metadata: { ...metadata, labels: {} }, stringData: { key: 'weak' } }),
        )),
    };
    const first = await running(namespace, definition);
    await first.rests();
    expect((await client.get(Secret, metadata)).metadata.annotations).toBeUndefined();
    await first.manager.stop();
    const second = await running(namespace, definition);
    await second.again();
    expect(second.writes()).toEqual([]);
  });

  it.each([
    ['writes', { writes: [defineView(Secret, { metadataOnly: true })] }, { note: 'stays' }],
    ['only reads', { reads: [Secret] }, { note: 'stays', 'applied.evenkeel.dev/site': 'abc' }],
  ])(
    'treats the hash on a Secret that is never applied again by its rights: %s',
    async (_, declared, left) => {
      const { client } = test.cluster;
      const namespace = await test.namespace();
      const annotations = { note: 'stays', 'applied.evenkeel.dev/site': 'abc' };
      const metadata = { namespace, name: 'password', annotations };
      const made = await client.create(Secret.manifest({ metadata, stringData: { key: 'weak' } }));
      await (await running(namespace, { ...declared, reconcile: () => undefined })).rests();
      await eventually(async () => {
        const { data, metadata } = await client.get(Secret, made);
        expect([metadata.annotations, data]).toEqual([left, made.data]);
      });
    },
  );
});

describe("a child's apply", () => {
  const labels = { app: 'site' };
  const child = (namespace) =>
    Secret.manifest({ metadata: { namespace, name: 'key', labels }, stringData: { key: 'ours' } });
  const handMade = (namespace) =>
    Secret.manifest({ metadata: { namespace, name: 'key' }, stringData: { key: 'theirs' } });
  const DECLARATIONS = {
    cached: { owns: [Secret] },
    'not selected': { owns: [defineView(Secret, { labels })] },
    'cached in part': { owns: [defineView(Secret, { metadataOnly: true })] },
    'not even readable': { access: [{ kind: Secret, verbs: ['create', 'patch'] }] },
  };

  it.each(Object.keys(DECLARATIONS))('refuses a hand-made object that is %s, until it goes', async (name) => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const theirs = await client.create(handMade(namespace));
    const run = await running(namespace, {
      ...DECLARATIONS[name],
      async reconcile(parent, context) {
        const manifest = child(namespace);
        await context.client.apply({
          ...manifest,
          metadata: { ...manifest.metadata, ownerReferences: [controllerReference(parent)] },
        });
      },
    });
    const refusal = `Secret ${namespace}/key was made by someone else, so Widget a cannot own it`;
    await eventually(() => expect(run.errors()).toContainEqual(expect.stringContaining(refusal)));
    expect(await client.get(Secret, theirs)).toEqual(theirs);

    await client.delete(Secret, theirs);
    await eventually(async () => expect(isOwnedBy(await client.get(Secret, theirs), run.parent)).toBe(true));
    await run.manager.stop();
  });

  it('is woken by a change to an object that no view selects, and not only by its backoff', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const theirs = await client.create(handMade(namespace));
    const run = await running(namespace, {
      ...DECLARATIONS['not selected'],
      reconcile: async (_, context) => void (await context.client.apply(child(namespace))),
    });
    await eventually(async () => {
      await client.patch(Secret, theirs, { metadata: { annotations: { at: String(Date.now()) } } });
      expect(run.reconciles().map(({ trigger }) => trigger)).toContain(`Secret ${namespace}/key changed`);
    });
    await run.manager.stop();
  });

  it.each(['cached', 'not selected'])('adopts one that is %s with takeOver', async (name) => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const theirs = await client.create(handMade(namespace));
    const run = await running(namespace, {
      ...DECLARATIONS[name],
      reconcile: async (_, context) =>
        void (await context.client.apply(child(namespace), { takeOver: true })),
    });
    await run.rests();
    expect([isOwnedBy(await client.get(Secret, theirs), run.parent), run.errors()]).toEqual([true, []]);
  });

  it('may set fields on an object that it does not claim, and takes back its own orphan', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const theirs = await client.create(configMap(namespace, 'theirs', { a: 'b' }));
    const run = await running(namespace, {
      owns: [Secret, ConfigMap],
      async reconcile(_, context) {
        await context.client.apply(
          ConfigMap.manifest({ metadata: { namespace, name: 'theirs', labels, ownerReferences: [] } }),
        );
        await context.client.apply(child(namespace));
      },
    });
    await run.rests();
    expect(await client.get(ConfigMap, theirs)).toMatchObject({ data: { a: 'b' }, metadata: { labels } });
    await client.patch(Secret, child(namespace), { metadata: { ownerReferences: null } });
    await eventually(async () =>
      expect(isOwnedBy(await client.get(Secret, child(namespace)), run.parent)).toBe(true),
    );
    expect(run.errors()).toEqual([]);
  });

  it.each([
    ['that it has only added to', 'was made by someone else', (client, manifest) => client.apply(manifest())],
    [
      "of another's, as one more owner",
      'belongs to Widget b',
      (client, manifest, parent) => client.apply(manifest([ownerReference(parent)])),
    ],
    [
      "of another's, by modify",
      'belongs to Widget b',
      (client, manifest, parent) =>
        client.modify(ConfigMap, manifest(), () => manifest([controllerReference(parent)])),
    ],
  ])('does not claim an object %s', async (_, message, claim) => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const manifest = (ownerReferences, data = { key: 'ours' }) =>
      ConfigMap.manifest({ metadata: { namespace, name: 'c', ownerReferences }, data });
    const owners = message.includes('Widget')
      ? [controllerReference(await client.create(widget(namespace, 'b')))]
      : [];
    await client.create(manifest(owners, { key: 'theirs' }));
    await client.apply(manifest(undefined, { added: '' }), { fieldManager: 'site' });
    const run = await running(namespace, {
      owns: [ConfigMap],
      reconcile: async (parent, context) =>
        void (parent.metadata.name === 'a' && (await claim(context.client, manifest, parent))),
    });
    await eventually(() => expect(run.errors()[0]).toContain(message));
    expect((await client.get(ConfigMap, manifest())).data.key).toBe('theirs');
    await run.manager.stop();
  });

  it('may leave it to the server to add the labels of its view', async () => {
    const namespace = await test.namespace();
    const spec = { restartPolicy: 'Never', containers: [{ name: 'a', image: 'a' }] };
    const job = Job.manifest({
      metadata: { namespace, name: 'j' },
      spec: { suspend: true, template: { metadata: { labels }, spec } },
    });
    const run = await running(namespace, {
      owns: [defineView(Job, { labels })],
      reconcile: async (_, context) => void (await context.client.apply(job)),
    });
    await run.rests();
    expect([run.errors(), run.writes()]).toEqual([[], [`patch Job ${namespace}/j`]]);
  });

  it('fails on a precondition when the object that was judged has been replaced', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const run = await running(namespace, {
      owns: [Secret],
      async reconcile({ spec }, context) {
        const current = await context.client.get(Secret, child(namespace));
        if (current && spec.replace) {
          await client.delete(Secret, current);
          await client.create(handMade(namespace));
          await context.client.apply({ ...child(namespace), stringData: { key: 'new' } }, { current });
        } else await context.client.apply(child(namespace));
      },
    });
    await run.rests();
    await client.patch(Widget, run.parent, { spec: { replace: true } });
    await eventually(() => expect(run.errors()[0]).toContain('was made by someone else'));
    await run.manager.stop();
  });

  it.each([
    ['labels', { labels: { app: 'other' } }],
    ['fields', { fields: { type: 'kubernetes.io/tls' } }],
    ['`where`', { where: ({ metadata }) => metadata.name !== 'key' }],
  ])('is an error where the %s of its view would drop it', async (_, options) => {
    const namespace = await test.namespace();
    const run = await running(namespace, {
      owns: [defineView(Secret, options)],
      reconcile: async (__, context) => void (await context.client.apply(child(namespace))),
    });
    await eventually(() => expect(run.errors()[0]).toContain(`Secret ${namespace}/key is outside the view`));
  });
});

describe('modify', () => {
  it('keeps what others put in the metadata when it is given a fresh manifest', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const run = await running(namespace, {
      owns: [ConfigMap],
      reconcile: async ({ spec: { step = 'one' } }, context) =>
        void (await context.client.modify(ConfigMap, { namespace, name: 'c' }, () =>
          ConfigMap.manifest({
            metadata: { labels: { [step]: '' }, finalizers: [`example.dev/${step}`] },
            data: { [step]: '' },
          }),
        )),
    });
    await run.rests();
    const theirs = {
      labels: { theirs: '' },
      annotations: { theirs: '' },
      finalizers: ['example.dev/one', 'other.dev/x'],
    };
    await client.patch(ConfigMap, { namespace, name: 'c' }, { metadata: theirs });
    await client.patch(Widget, run.parent, { spec: { step: 'two' } });
    await run.rests();
    const { metadata, data } = await client.get(ConfigMap, { namespace, name: 'c' });
    expect([
      data,
      metadata.labels,
      metadata.annotations,
      metadata.finalizers,
      metadata.ownerReferences,
    ]).toEqual([
      { two: '' },
      { theirs: '', two: '' },
      { theirs: '' },
      ['other.dev/x', 'example.dev/two'],
      [controllerReference(run.parent)],
    ]);
  });

  it('finds an object that its view does not select', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const hidden = await client.create(configMap(namespace, 'hidden'));
    await running(namespace, {
      writes: [defineView(ConfigMap, { labels: 'shown' })],
      reconcile: async (_, context) => void (await context.client.modify(ConfigMap, hidden, () => null)),
    });
    await eventually(async () => expect(await client.get(ConfigMap, hidden)).toBeUndefined());
  });
});

it('delete takes a uid only from an object of its kind, and spares a successor', async () => {
  const { client } = test.cluster;
  const namespace = await test.namespace();
  const parent = await client.create(widget(namespace, 'a'));
  const first = await client.create(configMap(namespace, 'a'));
  expect(await client.delete(ConfigMap, parent)).toBe(true);
  const second = await client.create(configMap(namespace, 'a'));
  expect(await client.delete(ConfigMap, first)).toBe(false);
  expect(await client.get(ConfigMap, first)).toEqual(second);
});

it('patch answers with the Scale', async () => {
  const { client } = test.cluster;
  const web = await client.create(workload(Deployment, await test.namespace(), { paused: true }));
  const scale = await client.patch(Deployment, web, { spec: { replicas: 2 } }, { subresource: 'scale' });
  expect([scale.kind, scale.spec, (await client.get(Deployment, web)).spec.replicas]).toEqual([
    'Scale',
    { replicas: 2 },
    2,
  ]);
});
