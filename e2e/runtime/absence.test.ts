import { checkNodes } from '@evenkeel/inflight-check-controller';
import {
  ApiError,
  ConfigMap,
  createClient,
  CustomResourceDefinition,
  declareKind,
  defineController,
  defineKind,
  defineView,
  Event,
  Lease,
  Node,
  NotFoundError,
  Pod,
  Type,
} from '@evenkeel/runtime';
import { eventually } from '../support';
import { startFaultProxy } from './fault-proxy';
import { startRestorableEtcd } from './restorable-etcd';
import { configMap, kindNamed, useCluster, Widget, widget } from './set-up';

let etcd, proxy;
const test = useCluster(async () => {
  etcd = await startRestorableEtcd();
  return { apiServer: { flags: { 'etcd-servers': etcd.url } } };
});
afterAll(() => etcd?.stop());

const managers = [];
beforeEach(async () => (proxy = await startFaultProxy(test.cluster)));
afterEach(async () => {
  proxy.choose = () => undefined;
  await Promise.all(managers.splice(0).map((manager) => manager.stop()));
  await proxy.close();
});

async function start(definition, options = {}) {
  const controller = defineController({ name: 'test', for: Widget, reconcile() {}, ...definition });
  const started = await test.start([controller], { kubeConfig: proxy.kubeConfig, ...options });
  managers.push(started.manager);
  return { ...started, report: () => JSON.stringify(started.manager.readiness()) };
}

const notFound = (details) => JSON.stringify({ kind: 'Status', code: 404, reason: 'NotFound', details });
const HTML = { status: 404, body: '<html>404 Not Found</html>' };
const breakWatches = () => proxy.watches.forEach((watch) => watch.harm('reset'));

describe('a 404 from something else', () => {
  it.each([
    ['HTML', HTML.body],
    ['nothing', ''],
    ["Go's plain text", '404 page not found\n'],
    ['JSON', '{"reason":"NotFound","message":"no route"}'],
    ['a Status about a path', notFound({})],
    ['a Status about another object', notFound({ name: 'a', group: 'gateway.dev', kind: 'clusters' })],
  ])('is no absence when it holds %s', async (_, body) => {
    const client = await createClient({ kubeConfig: proxy.kubeConfig });
    const ref = { namespace: 'default', name: 'a' };
    await client.list(Widget);
    const everywhere = () => true;
    const exceptOnTheRoot = (url) => url !== '/apis' && url !== '/api';
    for (const fails of [everywhere, exceptOnTheRoot, (url) => url.includes('/namespaces/')]) {
      proxy.choose = ({ url }) => (fails(url) ? { status: 404, body } : undefined);
      const calls = [ConfigMap, Widget].flatMap((kind) => [
        client.get(kind, ref),
        client.list(kind, ref),
        client.delete(kind, ref),
        client.modify(kind, ref, () => undefined),
        client.patch(kind, ref, {}, { subresource: 'status' }),
        ...(fails('/api/v1') ? [client.discover(kind.apiVersion)] : []),
      ]);
      const outcomes = await Promise.allSettled(calls);
      expect(outcomes.map(({ reason }) => reason?.constructor)).toEqual(calls.map(() => ApiError));
    }
    client.close();
  });

  it('empties no cache, lets no finalizer count as removed, and loses no Event', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const Setting = kindNamed('Setting');
    await test.cluster.installCrds([Setting]);
    await client.create(Setting.manifest({ metadata: { namespace, name: 'a' }, spec: {} }));
    const settings = defineView(Setting, { optional: true });
    const seen = new Set();
    let cleanups = 0;
    function cleanup(object, { cache, events }) {
      seen.add(cache.list(settings).length);
      if (++cleanups > 1) return;
      proxy.choose = () => HTML;
      breakWatches();
      events.normal(object, 'Cleaned', 'up');
    }
    const { report } = await start(
      { reads: [settings, Pod], finalizers: [{ name: 'example.dev/x', cleanup }] },
      { watchNamespaces: [namespace] },
    );
    const object = await client.create(widget(namespace, 'a'));
    await eventually(async () =>
      expect((await client.get(Widget, object)).metadata.finalizers).toBeDefined(),
    );
    await client.delete(Widget, object);
    await eventually(() => expect(report().match(/got status 404/g)).toHaveLength(3));
    await eventually(() => expect(cleanups).toBeGreaterThan(6));
    expect(report()).not.toMatch(/not served|install its CRD/);

    proxy.choose = () => undefined;
    await eventually(async () => expect(await client.get(Widget, object)).toBeUndefined());
    await eventually(async () =>
      expect(await client.list(Event, { namespace })).toContainEqual(
        expect.objectContaining({ reason: 'Cleaned' }),
      ),
    );
    expect([...seen]).toEqual([1]);
  });

  it('makes a check of the nodes say that it is incomplete', async () => {
    const client = await createClient({ kubeConfig: proxy.kubeConfig });
    await client.create(Node.manifest({ metadata: { name: 'a' }, spec: { providerID: 'cloud://a' } }));
    expect((await checkNodes(client, { assumeDrain: true })).errors).toEqual([]);
    proxy.choose = ({ url }) => (url.startsWith('/api/') || url.includes('/policy/') ? undefined : HTML);
    expect((await checkNodes(client, { assumeDrain: true })).errors).toContainEqual(
      expect.stringContaining('got status 404'),
    );
    client.close();
  });

  it('leaves a manager that starts behind it unready', async () => {
    proxy.choose = () => HTML;
    const { manager, report } = await start({ for: Pod, reads: [defineView(Widget, { optional: true })] });
    expect(manager.readiness().ok).toBe(false);
    expect(report()).not.toMatch(/not served|install its CRD/);
    proxy.choose = () => undefined;
    await eventually(() => expect(manager.readiness().ok).toBe(true));
  });
});

describe('discovery', () => {
  const names = { group: 'example.dev', version: 'v1', kind: 'Redis' };
  const schema = Type.Object({ spec: Type.Unknown() });
  const Guessed = declareKind(names);
  const Redis = declareKind({ ...names, plural: 'redis', scope: 'Cluster', hasStatus: false });

  it('confirms that a kind, a version or a group is absent', async () => {
    const { client } = test.cluster;
    const ref = { namespace: 'default', name: 'a' };
    for (const other of [{}, { version: 'v9' }, { group: 'absent.dev' }, { group: 'apps' }]) {
      const kind = declareKind({ ...names, ...other });
      expect([await client.get(kind, ref), await client.delete(kind, ref)]).toEqual([undefined, false]);
      await expect(client.list(kind)).rejects.toThrow(NotFoundError);
    }
  });

  it('does not take a CRD that cannot be established for served', async () => {
    const { client } = test.cluster;
    await client.create(
      defineKind({ ...names, version: 'v7', kind: 'Widget', plural: 'clashes', schema }).crd(),
    );
    await eventually(async () => {
      const { status } = await client.get(CustomResourceDefinition, { name: 'clashes.example.dev' });
      expect(status.conditions).toContainEqual(expect.objectContaining({ status: 'False' }));
    });
    expect(await client.discover('example.dev/v7')).toEqual([]);
  });

  it('corrects the plural, the scope and the status subresource of a declared kind', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const reconcile = (object, { cache }) => ({ status: { found: cache.get(Guessed, object) === object } });
    const { logs } = await start({ for: Guessed, reconcile }, { watchNamespaces: [namespace] });
    await test.cluster.installCrds([
      CustomResourceDefinition.manifest({
        metadata: { name: 'redis.example.dev' },
        spec: {
          group: names.group,
          scope: 'Cluster',
          names: { kind: 'Redis', plural: 'redis' },
          versions: [
            {
              name: 'v1',
              served: true,
              storage: true,
              schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
            },
          ],
        },
      }),
    ]);
    const object = await client.create(Redis.manifest({ metadata: { name: 'a' } }));
    await eventually(async () => expect((await client.get(Guessed, object)).status).toEqual({ found: true }));
    expect(logs).toContainEqual(
      expect.objectContaining({ level: 'warn', message: expect.stringContaining("plural: 'redis'") }),
    );

    const error = await client.patch(Guessed, object, {}, { subresource: 'status' }).catch((error) => error);
    expect([error.constructor, error.message]).toEqual([
      ApiError,
      expect.stringContaining('has no status subresource'),
    ]);
    expect([await client.delete(Guessed, object), await client.delete(Guessed, object)]).toEqual([
      true,
      false,
    ]);
  });

  it('names the guess that generated RBAC went by', async () => {
    const { report } = await start({ for: Guessed }, { kubeConfig: undefined });
    await eventually(() =>
      expect(report()).toMatch(/permission to list redis\.example\.dev.*declared with `plural: 'redises'/),
    );
  });

  it('says that a kind cannot be watched', async () => {
    const ComponentStatus = declareKind({
      group: '',
      version: 'v1',
      kind: 'ComponentStatus',
      scope: 'Cluster',
    });
    const { manager, report, logs } = await start({ reads: [ComponentStatus] });
    await eventually(() =>
      expect(report()).toContain('waiting for a correction: ComponentStatus cannot be watched'),
    );
    expect(manager.readiness().ok).toBe(false);
    expect(logs).toContainEqual(
      expect.objectContaining({ level: 'error', message: expect.stringContaining('cannot be watched') }),
    );
  });
});

describe('a standby whose watches have stalled', () => {
  const election = { name: 'lock', leaseDuration: '3s', renewDeadline: '2s', retryPeriod: '200ms' };

  it.each(['a Lease', 'a shard', "a host's leadership"])(
    'starts from the present when it gains %s',
    async (what) => {
      const { client } = test.cluster;
      const namespace = await test.namespace();
      const change = (value) =>
        Promise.all([
          client.apply(widget(namespace, 'a', { value })),
          client.apply(configMap(namespace, 'a', { value })),
        ]);
      await change('old');
      let [isLeader, notify] = [false, undefined];
      const leadership = {
        isLeader: () => isLeader,
        onChange: (listener) => ((notify = listener), () => undefined),
      };
      const leaderElection = { ...election, namespace, ...(what === 'a shard' && { shards: 1 }) };
      proxy.choose = ({ url }) => (url.includes('/leases') ? HTML : undefined);

      const seen = [];
      const look = (cache) => [cache.list(Widget)[0].spec.value, cache.list(ConfigMap)[0].data.value];
      const run = async ({ cache }) => void seen.push(look(cache));
      const tasks = what === 'a shard' ? [] : [{ name: 'look', run }];
      await start(
        { reads: [ConfigMap], shardable: true, tasks, reconcile: (_, context) => run(context) },
        { watchNamespaces: [namespace], ...(what.includes('host') ? { leadership } : { leaderElection }) },
      );
      await eventually(() => expect(proxy.watches.size).toBe(2));
      proxy.holdWatches();
      await change('new');
      proxy.choose = () => undefined;
      isLeader = true;
      notify?.();
      await eventually(() => expect(seen).toHaveLength(1 + tasks.length));
      expect([...new Set(seen.flat())]).toEqual(['new']);
    },
  );
});

it('sweeps only the Leases that have the label of its shards', async () => {
  const { client } = test.cluster;
  const namespace = await test.namespace();
  const labelled = (group) => ({ 'sharding.evenkeel.dev/group': group });
  const leases = {
    'lock-shard-7': {},
    'lock-shard-8': labelled('other'),
    'lock-member-x': {},
    'lock-shard-9': labelled('lock'),
  };
  for (const [name, labels] of Object.entries(leases))
    await client.create(Lease.manifest({ metadata: { namespace, name, labels } }));
  const leaderElection = { name: 'lock', namespace, shards: 1, retryPeriod: '200ms' };
  const { report } = await start({ shardable: true }, { watchNamespaces: [namespace], leaderElection });
  await eventually(() => expect(report()).toContain('holding 0 of 1'));
  const left = await Promise.all(Object.keys(leases).map((name) => client.get(Lease, { namespace, name })));
  expect(left.map(Boolean)).toEqual([true, true, true, false]);
});

it('follows an etcd that is restored', async () => {
  const { client } = test.cluster;
  const namespace = await test.namespace();
  const put = (name, value) => eventually(() => client.apply(configMap(namespace, name, { value })));
  await Promise.all([put('changed', 'backed up'), put('deleted', 'backed up')]);
  await etcd.backUp();

  let context;
  const tasks = [{ name: 'expose', run: async (given) => void (context = given) }];
  const { logs } = await start({ writes: [ConfigMap], tasks }, { watchNamespaces: [namespace] });
  const cached = () =>
    Object.fromEntries(
      context.cache.list(ConfigMap).map(({ metadata, data }) => [metadata.name, data.value]),
    );
  for (let i = 0; i < 200; i++) await put('changed', `lost ${i}`);
  await eventually(() => expect(cached().changed).toBe('lost 199'));

  // The manager notices no outage, so only the revision can tell it.
  const watches = [...proxy.watches];
  proxy.freezeWatches();
  await context.client.delete(ConfigMap, { namespace, name: 'deleted' });
  await context.client.create(configMap(namespace, 'made', { value: 'lost' }));
  await test.cluster.restartApiServer(() => etcd.restore());
  await put('new', 'after');
  for (const watch of watches) watch.harm('reset');

  await eventually(() =>
    expect(cached()).toEqual({ changed: 'backed up', deleted: 'backed up', new: 'after' }),
  );
  expect(logs.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('revision has gone back'),
  );
  await context.client.apply(configMap(namespace, 'own', { value: 'at once' }));
  expect(cached().own).toBe('at once');
}, 180_000);
