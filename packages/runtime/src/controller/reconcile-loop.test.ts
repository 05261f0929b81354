import { createTestCluster } from '@evenkeel/testing';
import { Subject } from 'rxjs';
import { ConfigMap, defineController, defineIndex, defineView, sleep, TerminalError } from '../index';
import { at, Site } from '../reconcile/site.fixture';

async function running(definition, options = {}) {
  const controllers = [defineController({ name: 'site', for: Site, reconcile() {}, ...definition })];
  const cluster = createTestCluster({ controllers, ...options });
  await cluster.create(Site.manifest({ metadata: at('a'), spec: {} }));
  return cluster;
}

it('runs the finalizers of a projected view, and stores them only once', async () => {
  const cleanup = jest.fn();
  const cluster = await running({
    for: defineView(Site, { project: ({ spec }) => ({ spec }) }),
    finalizers: [{ name: 'example.dev/hold', cleanup }],
  });
  await cluster.settle();
  await cluster.patch(Site, at('a'), { spec: { changed: true } });
  await cluster.settle();
  expect(cluster.writes).toHaveLength(1);
  await cluster.delete(Site, at('a'));
  await cluster.settle();
  expect([cleanup.mock.calls.length, cluster.list(Site)]).toEqual([1, []]);
});

it('tries again when the status for a terminal error cannot be saved', async () => {
  const cluster = await running({
    reconcile: () => Promise.reject(new TerminalError('no such region')),
    statusOnError: (_, error) => ({ problem: error.message }),
  });
  cluster.failNext({ kind: Site, subresource: 'status' }, 500);
  await cluster.advance('1h', { allowErrors: true });
  expect([cluster.passes.length, cluster.get(Site, at('a')).status]).toEqual([
    2,
    { problem: 'no such region' },
  ]);
});

it("is woken by someone else's change that an apply with no effect returns first", async () => {
  const flags = defineView(ConfigMap, { project: ({ data }) => ({ ready: data.ready }) });
  let meanwhile;
  const cluster = await running({
    owns: [flags],
    async reconcile(_, { cache, client }) {
      const ready = cache.get(flags, at('child'))?.ready ?? 'no';
      await meanwhile?.();
      meanwhile = undefined;
      await client.apply(ConfigMap.manifest({ metadata: at('child'), data: { ours: 'x' } }));
      return { status: { ready } };
    },
  });
  await cluster.settle();
  expect(cluster.passes).toHaveLength(1);
  const release = cluster.holdWatch(ConfigMap);
  meanwhile = () => cluster.patch(ConfigMap, at('child'), { data: { ready: 'yes' } });
  await cluster.patch(Site, at('a'), { spec: { changed: true } });
  await cluster.settle();
  release();
  await cluster.settle();
  expect(cluster.get(Site, at('a')).status).toEqual({ ready: 'yes' });
});

it('refuses the writes of a reconcile whose namespace is no longer watched, since its cache looks empty', async () => {
  const byName = defineIndex(ConfigMap, ({ metadata }) => metadata.name);
  const cluster = await running(
    {
      writes: [ConfigMap],
      reads: [byName],
      async reconcile(_, { cache, client, clock, signal }) {
        await sleep(clock, 10_000, signal);
        if (cache.lookup(byName, 'user').length === 0) await client.delete(ConfigMap, at('shared'));
      },
    },
    { watchNamespaces: ['default', 'other'] },
  );
  for (const name of ['user', 'shared']) await cluster.create(ConfigMap.manifest({ metadata: at(name) }));
  await cluster.advance('1s', { leaveRunning: true });
  cluster.manager.setWatchNamespaces(['other']);
  await cluster.advance('1m');
  expect([cluster.passes.length, cluster.get(ConfigMap, at('shared'))]).toEqual([1, expect.anything()]);
});

it('ends the subscriptions of a task that threw before it starts again', async () => {
  const changes = [];
  let runs = 0;
  const run = async ({ cache }) => {
    cache.changes(Site).subscribe(({ type }) => changes.push(type));
    if (++runs < 3) throw new Error('not yet');
  };
  const cluster = await running({ tasks: [{ name: 'follow', run }] });
  await cluster.advance('1m', { allowErrors: true });
  await cluster.patch(Site, at('a'), { spec: { changed: true } });
  await cluster.settle();
  expect(changes).toEqual(['modified']);
});

it('reports a trigger that names nothing, and follows the next', async () => {
  const triggers = new Subject();
  const cluster = await running({ triggers });
  await cluster.settle();
  for (const value of [null, { metadata: null }, at('a')]) triggers.next(value);
  await cluster.settle();
  expect(cluster.passes.at(-1).trigger).toBe('external trigger');
  expect(cluster).toHaveLogged({ level: 'warn', message: 'Ignoring a trigger that names no object' });
});

it('logs what triggered a reconcile and what it wrote, and counts the writes that it skipped', async () => {
  const cluster = await running({
    owns: [ConfigMap],
    reconcile: async (_, { client }) =>
      void (await client.apply(ConfigMap.manifest({ metadata: at('child') }))),
  });
  await cluster.settle();
  await cluster.patch(Site, at('a'), { spec: { changed: true } });
  await cluster.settle();
  for (const fields of [
    { name: 'a', writes: ['patch ConfigMap default/child'] },
    { name: 'a', writes: [], trigger: 'Site default/a changed' },
  ])
    expect(cluster).toHaveLogged({ level: 'debug', message: 'Reconciled', fields });
  expect(await cluster.registry.metrics()).toContain(
    'evenkeel_writes_skipped_total{controller="site",resource="configmaps"} 1',
  );
});

it('names a conflict that does not go away', async () => {
  const cluster = await running({
    writes: [ConfigMap],
    reconcile: async (_, { client }) =>
      void (await client.delete(ConfigMap, at('kept'), { resourceVersion: '1' })),
  });
  await cluster.create(ConfigMap.manifest({ metadata: at('kept') }));
  await cluster.advance('1m', { allowErrors: true });
  expect(cluster).toHaveLogged({ level: 'warn', message: 'Reconcile keeps conflicting' });
});

it('wakes a reader of `has` only when an object enters or leaves its key', async () => {
  const byMember = defineIndex(ConfigMap, ({ data }) => Object.keys(data));
  const answers = [];
  const cluster = await running({
    reads: [byMember],
    reconcile: (_, { cache }) => void answers.push(cache.has(byMember, 'me')),
  });
  for (const data of [{ other: '' }, { me: '' }, { me: 'edited', other: '' }, { other: '' }, { me: '' }]) {
    await cluster.apply(ConfigMap.manifest({ metadata: at('members'), data }));
    await cluster.settle();
  }
  await cluster.delete(ConfigMap, at('members'));
  await cluster.settle();
  expect(answers).toEqual([false, true, false, true, false]);
});
