import { checkCrashSafety, createTestCluster } from '@evenkeel/testing';
import { ConfigMap, controllerReference, defineController, defineView, Namespace } from '../index';
import { own, ownerReference, Secret } from '../index';
import { at, configMap, running, Site, site } from './site.fixture';

const child = (name, metadata = {}) =>
  ConfigMap.manifest({ metadata: { ...at(name), ...metadata }, data: { of: name } });
const names = (cluster) => cluster.list(ConfigMap).map(({ metadata }) => metadata.name);

async function reconcile({ spec }, { client }) {
  for (const name of spec.children ?? []) await client.apply(child(name)).catch(() => undefined);
  if (spec.throws) throw new Error('on purpose');
  return spec.returnsEarly ? undefined : { prune: spec.prune ?? true };
}

async function started(definition = {}, ...others) {
  const first = site('a', { children: ['one', 'two'] });
  const cluster = await running({ owns: [ConfigMap], reconcile, ...definition }, first, ...others);
  await cluster.settle();
  const change = async (spec, options = {}) => {
    await cluster.patch(Site, at('a'), { spec });
    await cluster.settle(options);
  };
  return { cluster, change, owner: cluster.get(Site, at('a')) };
}

it.each([
  ['whole', ConfigMap],
  ['own', own(ConfigMap)],
  ['projected', defineView(ConfigMap, { project: () => ({}) })],
  ['metadata-only', defineView(ConfigMap, { metadataOnly: true })],
])('deletes by uid what is no longer applied, after a restart too, in a %s view', async (_, view) => {
  const { cluster, change } = await started({ owns: [view] }, site('b', { children: ['other'] }));
  const { uid } = cluster.get(ConfigMap, at('two')).metadata;
  await change({ children: ['one'] });
  expect(names(cluster)).toEqual(['one', 'other']);
  expect(cluster.writes.filter(({ verb }) => verb === 'delete')).toMatchObject([
    { name: 'two', body: { preconditions: { uid } } },
  ]);
  await cluster.checkIdempotence();

  await cluster.restart();
  await change({ children: [] });
  expect(names(cluster)).toEqual(['other']);
});

it.each([{ returnsEarly: true }, { throws: true }, { prune: false }])('deletes nothing: %j', async (spec) => {
  const { cluster, change } = await started();
  await change({ children: [], ...spec }, { allowErrors: /on purpose/ });
  expect(names(cluster)).toEqual(['one', 'two']);
});

it('spares the object of an apply that failed and was caught', async () => {
  const { cluster } = await started();
  const fault = cluster.failNext({ verb: 'apply', name: 'two' }, 422, { times: Infinity });
  await cluster.patch(ConfigMap, at('two'), { data: { of: 'edited' } });
  await cluster.settle();
  expect(fault.hits).toBeGreaterThan(0);
  expect(names(cluster)).toEqual(['one', 'two']);
});

it('spares what it created, gave a few fields, shares with another owner, or now modifies', async () => {
  const { cluster, change } = await started(
    {
      async reconcile(object, { cache, client }) {
        const other = cache.get(Site, at('b'));
        if (object.metadata.name === 'b' || !other) return;
        if (object.spec.children.length > 0) {
          await client.create(child('created'));
          await client.apply(child('theirs', { ownerReferences: [] }));
          await client.apply(child('shared', { ownerReferences: [object, other].map(ownerReference) }));
          await client.apply(child('modified'));
          await client.apply(child('obsolete'));
        } else await client.modify(ConfigMap, at('modified'), (current) => current);
        return { prune: true };
      },
    },
    site('b'),
    configMap('theirs'),
  );
  await change({ children: [] });
  expect(names(cluster)).toEqual(['created', 'modified', 'shared', 'theirs']);
});

it("spares a user's or another controller's child of the same owner, even after applying to it", async () => {
  const { cluster, change, owner } = await started();
  const ownerReferences = [controllerReference(owner)];
  await cluster.create(child('users', { ownerReferences }));
  await cluster.create(child('touched', { ownerReferences }));
  await cluster.apply(child('siblings', { ownerReferences }), { fieldManager: 'sibling' });
  // A sibling that only annotates one of ours does not keep it.
  const note = ConfigMap.manifest({ metadata: { ...at('two'), ownerReferences, annotations: { a: 'b' } } });
  await cluster.apply(note, { fieldManager: 'sibling' });
  await change({ children: ['touched', 'siblings'] });
  await change({ children: [] });
  expect(names(cluster)).toEqual(['siblings', 'touched', 'users']);

  await cluster.create(configMap('unowned'));
  await cluster.restart();
  await change({ prune: { takeOver: true } });
  expect(names(cluster)).toEqual(['unowned']);
});

it('spares the children of an earlier owner of the same name', async () => {
  const { cluster } = await started();
  await cluster.delete(Site, at('a'), { propagation: 'Orphan' });
  await cluster.create(site());
  await cluster.settle();
  expect(cluster.get(Site, at('a')).spec).toEqual({});
  expect(names(cluster)).toEqual(['one', 'two']);
});

it('goes by the server, when the cache is behind', async () => {
  const { cluster, change } = await started();
  cluster.holdWatch(ConfigMap);
  await cluster.delete(ConfigMap, at('one'));
  await cluster.create(child('one'));
  await cluster.patch(ConfigMap, at('two'), { metadata: { ownerReferences: null } });
  await change({ children: [] });
  expect(names(cluster)).toEqual(['one', 'two']);
});

it('deletes the others when one cannot be deleted, and reports that one', async () => {
  const statusOnError = (_, error) => ({ problem: error.message });
  const { cluster, change } = await started({ statusOnError });
  cluster.failNext({ verb: 'delete', name: 'one' }, 403, { times: Infinity, message: 'protected' });
  await change({ children: [] }, { allowErrors: true });
  expect(names(cluster)).toEqual(['one']);
  expect(cluster.get(Site, at('a')).status.problem).toContain('protected');
});

it('asks once for a child that a finalizer holds', async () => {
  const { cluster, change } = await started();
  await cluster.patch(ConfigMap, at('two'), { metadata: { finalizers: ['example.dev/hold'] } });
  await change({ children: ['one'] });
  expect(cluster.get(ConfigMap, at('two')).metadata.deletionTimestamp).toBeDefined();
  await cluster.checkIdempotence();
});

it('keeps to the views in `only`', async () => {
  const only = (sources) => async (object, context) => {
    await reconcile(object, context);
    return { prune: { only: sources } };
  };
  const { cluster, change } = await started({ owns: [ConfigMap, Secret], reconcile: only([Secret]) });
  await change({ children: [] });
  expect(names(cluster)).toEqual(['one', 'two']);
  await expect(started({ reconcile: only([Secret]) })).rejects.toThrow('cannot prune Secret: it is not in');
});

it('prunes for a cluster-scoped owner', async () => {
  const controller = defineController({
    name: 'home',
    for: Namespace,
    owns: [ConfigMap],
    reconcile: ({ metadata }, context) =>
      reconcile({ spec: { children: [metadata.labels.child ?? 'one'] } }, context),
  });
  const cluster = createTestCluster({ controllers: [controller] });
  await cluster.settle();
  await cluster.patch(Namespace, { name: 'default' }, { metadata: { labels: { child: 'two' } } });
  await cluster.settle();
  expect(names(cluster)).toEqual(['two']);
});

it('says when it cannot tell', async () => {
  const { cluster, change, owner } = await started({ owns: [defineView(ConfigMap, { where: () => true })] });
  expect(cluster).toHaveLogged({ level: 'warn', message: /their view drops by `where`/ });
  cluster.seed(child('restored', { ownerReferences: [controllerReference(owner)] }));
  await cluster.patch(ConfigMap, at('restored'), { metadata: { managedFields: [{}] } });
  await change({ children: [] });
  expect(names(cluster)).toEqual(['restored']);
  expect(cluster).toHaveLogged({ level: 'warn', fields: { child: 'ConfigMap default/restored' } });

  await expect(change({ prune: { onyl: [] } })).rejects.toThrow('`prune` takes a boolean');
  await expect(change({ prune: { onyl: null, takeOver: ['a'] } })).rejects.toThrow('the boolean `takeOver`');
  await expect(started({ owns: [], writes: [ConfigMap] })).rejects.toThrow('has nothing in `owns`');
});

it('ends the same wherever it crashes', async () => {
  const controllers = [defineController({ name: 'site', for: Site, owns: [own(ConfigMap)], reconcile })];
  await checkCrashSafety(async ({ createCluster }) => {
    const cluster = createCluster({ controllers });
    await cluster.create(site('a', { children: ['one', 'two'] }));
    await cluster.settle();
    await cluster.patch(Site, at('a'), { spec: { children: ['three'] } });
    await cluster.settle();
    expect(names(cluster)).toEqual(['three']);
  });
});
