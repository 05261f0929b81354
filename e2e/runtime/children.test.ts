import {
  ConfigMap,
  controllerReference,
  defineController,
  defineView,
  Deployment,
  own,
  Secret,
} from '@evenkeel/runtime';
import { eventually } from '../support';
import { configMap, useCluster, widget, Widget } from './set-up';

const context = useCluster();
const KEY = 'owned.evenkeel.dev/parent';
const LABEL = { [KEY]: 'Widget.example.dev' };

test('an operator moves to own views with no new password or pod, and gives a lost label back', async () => {
  const { client } = context.cluster;
  const namespace = await context.namespace();
  const ref = { namespace, name: 'child' };
  const labels = { app: 'web' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } };
  let passwords = 0;
  const release = (secrets, deployments) =>
    defineController({
      name: 'parent',
      for: Widget,
      owns: [secrets, deployments],
      async reconcile({ spec }, { cache, client }) {
        if (!cache.get(secrets, ref))
          await client.apply(Secret.manifest({ metadata: ref, stringData: { password: `${++passwords}` } }));
        const selector = { matchLabels: labels };
        await client.apply(Deployment.manifest({ metadata: ref, spec: { selector, template } }));
        if (spec.wants) await client.apply(Secret.manifest({ metadata: { namespace, name: spec.wants } }));
        return { status: { cached: cache.list(secrets).length } };
      },
    });
  const cached = (count) =>
    eventually(async () => expect((await client.get(Widget, owner)).status).toEqual({ cached: count }));
  const theirs = await client.create(Secret.manifest({ metadata: { namespace, name: 'theirs' } }));
  const owner = await client.create(widget(namespace, 'a'));
  const first = await context.start([release(Secret, Deployment)], { watchNamespaces: [namespace] });
  await cached(2);
  await first.manager.stop();
  const before = await client.get(Deployment, ref);

  const second = await context.start([release(own(Secret), own(Deployment))], {
    watchNamespaces: [namespace],
  });
  await cached(1);
  const after = await client.get(Deployment, ref);
  expect(after.metadata.labels).toEqual(LABEL);
  expect(after.spec).toEqual(before.spec);
  expect(await second.metric('evenkeel_cache_objects', { resource: 'secrets' })).toBe(1);

  for (const kind of [Secret, Deployment]) {
    await client.patch(kind, ref, { metadata: { labels: { [KEY]: null } } });
    await eventually(async () => expect((await client.get(kind, ref)).metadata.labels).toEqual(LABEL));
  }
  expect(second.logs.filter(({ level }) => level === 'error')).toEqual([]);

  await client.patch(Widget, owner, { spec: { wants: 'theirs' } });
  await eventually(() =>
    expect(second.logs.map(({ error }) => String(error))).toContainEqual(
      expect.stringContaining('was made by someone else'),
    ),
  );
  expect(await client.get(Secret, theirs)).toEqual(theirs);
  expect(passwords).toBe(1);
  await second.manager.stop();
});

test('an own view of one name needs no right to list the others', async () => {
  const { client } = context.cluster;
  const namespace = await context.namespace();
  const child = configMap(namespace, 'only');
  const controller = defineController({
    name: 'parent',
    for: Widget,
    owns: [own(defineView(ConfigMap, { name: 'only' }))],
    reconcile: async (_, { client }) => void (await client.apply(child)),
  });
  await client.create(widget(namespace, 'a'));
  const { manager } = await context.start([controller], { watchNamespaces: [namespace] });
  await eventually(async () => expect((await client.get(ConfigMap, child))?.metadata.labels).toEqual(LABEL));
  await manager.stop();
});

test.each([
  ['own', own(ConfigMap)],
  ['projected', defineView(ConfigMap, { project: () => ({}) })],
  ['metadata-only', defineView(ConfigMap, { metadataOnly: true })],
])('after a restart, prunes only what it applied for this owner, in a %s view', async (_, view) => {
  const { client } = context.cluster;
  const namespace = await context.namespace();
  const child = (name, metadata = {}) => {
    const manifest = configMap(namespace, name, { of: name });
    return { ...manifest, metadata: { ...manifest.metadata, ...metadata } };
  };
  const controller = defineController({
    name: 'parent',
    for: Widget,
    owns: [view],
    async reconcile({ metadata, spec }, { client }) {
      for (const name of spec.children) await client.apply(child(name));
      if (spec.touches) await client.apply(child(spec.touches, { ownerReferences: [] }));
      return { prune: spec.prune ?? true, status: { of: `${metadata.uid} ${metadata.generation}` } };
    },
  });
  const answered = ({ metadata }) =>
    eventually(async () =>
      expect((await client.get(Widget, metadata)).status?.of).toBe(`${metadata.uid} ${metadata.generation}`),
    );
  const names = async () =>
    (await client.list(ConfigMap, { namespace })).map(({ metadata }) => metadata.name);

  // No garbage collector runs, so the earlier owner's child stays, with its reference.
  const first = await context.start([controller], { watchNamespaces: [namespace] });
  const earlier = await client.create(widget(namespace, 'a', { children: ['earlier'] }));
  await answered(earlier);
  await client.delete(Widget, earlier);
  await client.create(child('touched'));
  const owner = await client.create(
    widget(namespace, 'a', { children: ['kept', 'old'], touches: 'touched' }),
  );
  await answered(owner);
  await first.manager.stop();

  const asChild = { ownerReferences: [controllerReference(owner)], labels: LABEL };
  await client.create(child('users', asChild));
  await client.apply(child('siblings', asChild), { fieldManager: 'sibling' });
  const changed = await client.patch(Widget, owner, { spec: { children: ['kept'], touches: null } });
  const second = await context.start([controller], { watchNamespaces: [namespace] });
  await answered(changed);
  expect(await names()).toEqual(['earlier', 'kept', 'siblings', 'touched', 'users']);

  await answered(await client.patch(Widget, owner, { spec: { prune: { takeOver: true } } }));
  expect(await names()).toEqual(['earlier', 'kept', 'touched']);
  await second.manager.stop();
});
