import { createTestCluster } from '@evenkeel/testing';
import { ConfigMap, defineController, defineIndex, defineView, Namespace, own, Secret } from '../index';
import { at, configMap, running, Site, site } from './site.fixture';

const KEY = 'owned.evenkeel.dev/site';
const LABEL = { [KEY]: 'Site.example.dev' };
const unlabel = { metadata: { labels: { [KEY]: null } } };

/** Makes a password once, and would replace it if the cache lost sight of it. */
const keeper = (view, write = 'apply') => {
  let made = 0;
  return {
    owns: [view],
    async reconcile(_, { cache, client }) {
      if (!cache.get(view, at('child'))) await client[write](configMap('child', { password: `${++made}` }));
    },
  };
};

/** Runs one definition after another, as releases of one controller. */
async function upgrading(first) {
  let definition = first;
  const cluster = createTestCluster({
    kinds: [Site],
    controllers: () => [defineController({ name: 'site', for: Site, ...definition })],
  });
  await cluster.create(site());
  await cluster.settle();
  const upgrade = async (next) => {
    definition = next;
    cluster.clearHistory();
    await cluster.restart();
    await cluster.settle();
  };
  return { cluster, upgrade };
}

it('holds what apply, create and modify made, and nothing of anyone else', async () => {
  const byName = defineIndex(own(ConfigMap), ({ metadata }) => metadata.name);
  const cluster = await running(
    {
      owns: [own(ConfigMap)],
      reads: [byName],
      async reconcile(_, { cache, client }) {
        await client.apply(configMap('applied'));
        if (!cache.has(byName, 'created')) await client.create(configMap('created'));
        await client.modify(ConfigMap, at('modified'), () => configMap('modified', { a: 'b' }));
        await client.modify(ConfigMap, at('theirs'), (theirs) => theirs && { ...theirs, data: { a: 'b' } });
        return { status: { names: cache.list(own(ConfigMap)).map(({ metadata }) => metadata.name) } };
      },
    },
    site(),
    configMap('theirs'),
  );
  await cluster.checkIdempotence();
  expect(cluster.get(Site, at('a')).status.names).toEqual(['applied', 'created', 'modified']);
  expect(cluster.get(ConfigMap, at('modified')).metadata.labels).toEqual(LABEL);
});

it('does not label an object that is only given a few fields', async () => {
  const few = ConfigMap.manifest({ metadata: { ...at('theirs'), ownerReferences: [] }, data: { a: 'b' } });
  const reconcile = async (_, { client }) => void (await client.apply(few));
  const cluster = await running({ owns: [own(ConfigMap)], reconcile }, site(), configMap('theirs'));
  await cluster.settle();
  expect(cluster.get(ConfigMap, few)).toMatchObject({ data: { a: 'b' } });
  expect(cluster.get(ConfigMap, few).metadata.labels).toBeUndefined();
});

it('keeps apart the children of two controllers of one owner, also across a restart', async () => {
  const controller = (name) =>
    defineController({
      name,
      for: Site,
      owns: [own(ConfigMap)],
      async reconcile(_, { cache, client }) {
        await client.apply(configMap(name));
        return { status: { [name]: cache.list(own(ConfigMap)).map(({ metadata }) => metadata.name) } };
      },
    });
  const cluster = createTestCluster({ controllers: [controller('one'), controller('two')] });
  await cluster.create(site());
  await cluster.checkIdempotence();
  expect(cluster.get(Site, at('a')).status).toEqual({ one: ['one'], two: ['two'] });
});

it.each([
  ['whole', own(ConfigMap)],
  ['projected', own(defineView(ConfigMap, { project: () => ({}) }))],
  ['metadata-only', own(defineView(ConfigMap, { metadataOnly: true }))],
])('gives a label back before the reconcile can miss the child, in a %s view', async (_, view) => {
  const cluster = await running(keeper(view));
  await cluster.settle();
  await cluster.patch(ConfigMap, at('child'), unlabel);
  await cluster.settle();
  const kept = { metadata: { labels: LABEL }, data: { password: '1' } };
  expect(cluster.get(ConfigMap, at('child'))).toMatchObject(kept);

  await cluster.restart();
  await cluster.patch(ConfigMap, at('child'), { metadata: { labels: { [KEY]: 'changed' } } });
  await cluster.restart();
  await cluster.settle();
  expect(cluster.get(ConfigMap, at('child'))).toMatchObject(kept);

  await cluster.delete(ConfigMap, at('child'));
  await cluster.settle();
  expect(cluster.get(ConfigMap, at('child')).data).toEqual({ password: '2' });
});

it('does not overwrite a child that loses its label during a reconcile', async () => {
  const { owns, reconcile } = keeper(own(ConfigMap));
  let meanwhile;
  const cluster = await running({
    owns,
    async reconcile(object, context) {
      await meanwhile?.(context);
      await reconcile(object, context);
    },
  });
  await cluster.settle();
  meanwhile = async ({ cache }) => {
    meanwhile = undefined;
    await cluster.patch(ConfigMap, at('child'), unlabel);
    while (cache.get(own(ConfigMap), at('child'))) await new Promise(setImmediate);
  };
  await cluster.patch(Site, at('a'), { spec: { again: true } });
  await cluster.settle();
  expect(cluster.passes.map(({ outcome }) => outcome)).toContain('requeue');
  expect(cluster.get(ConfigMap, at('child'))).toMatchObject({
    metadata: { labels: LABEL },
    data: { password: '1' },
  });
});

it.each(['apply', 'create'])('labels what an earlier release made by %s, and no more', async (write) => {
  const { cluster, upgrade } = await upgrading(keeper(ConfigMap, write));
  const before = cluster.get(ConfigMap, at('child'));
  const { ownerReferences } = before.metadata;
  await cluster.create(ConfigMap.manifest({ metadata: { ...at('theirs'), ownerReferences } }));
  await upgrade(keeper(own(ConfigMap), write));
  expect(cluster.writes).toMatchObject([{ verb: 'patch', name: 'child' }]);
  expect(cluster.get(ConfigMap, at('child'))).toEqual({
    ...before,
    metadata: { ...before.metadata, labels: LABEL, resourceVersion: expect.any(String) },
  });
  await cluster.checkIdempotence();
});

it('does not reconcile until the search and the label have succeeded', async () => {
  const { cluster, upgrade } = await upgrading(keeper(ConfigMap));
  const search = cluster.failNext({ verb: 'list', kind: ConfigMap, namespace: 'default' }, 500);
  const label = cluster.failNext({ verb: 'patch', kind: ConfigMap }, 500);
  await upgrade(keeper(own(ConfigMap)));
  expect([search.hits, label.hits]).toEqual([1, 1]);
  expect(cluster.writes.map(({ verb }) => verb)).toEqual(['patch', 'patch']);
});

it('finds the children of a cluster-scoped owner in any namespace', async () => {
  const of = (view) => ({ ...keeper(view), for: Namespace, writesStatus: false });
  const { cluster, upgrade } = await upgrading(of(ConfigMap));
  await upgrade(of(own(ConfigMap)));
  expect(cluster.writes).toMatchObject([{ body: { metadata: { labels: { [KEY]: 'Namespace' } } } }]);
});

it.each([{}, LABEL])("refuses a user's object of the child's name, with the labels %j", async (labels) => {
  const reconcile = async (_, { client }) => void (await client.apply(configMap('child')));
  const cluster = await running({ owns: [own(ConfigMap)], reconcile }, site());
  const theirs = await cluster.create(configMap('child', { mine: 'yes' }, labels));
  await expect(cluster.settle()).rejects.toThrow('was made by someone else');
  expect(cluster.get(ConfigMap, theirs)).toEqual(theirs);
});

it('says how to declare and read it', async () => {
  const define = (more) => () => defineController({ name: 'site', for: Site, reconcile() {}, ...more });
  expect(define({ reads: [own(Secret)] })).toThrow('must declare own(Secret) in `owns`');
  expect(define({ for: own(Secret) })).toThrow('must declare own(Secret) in `owns`');
  const reading = async (owns, source) =>
    (await running({ owns, reconcile: (_, { cache }) => void cache.list(source) })).settle();
  await expect(reading([own(Secret)], Secret)).rejects.toThrow('or read through own(Secret)');
  await expect(reading([Secret], own(Secret))).rejects.toThrow('declare `owns: [own(Secret)]`');
});
