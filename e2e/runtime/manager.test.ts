import { writeFileSync } from 'node:fs';
import * as https from 'node:https';
import { join } from 'node:path';
import {
  ClusterRole,
  ClusterRoleBinding,
  ConfigMap,
  CustomResourceDefinition,
  defineController,
  defineIndex,
  defineView,
  Event,
  ForbiddenError,
  ResourceQuota,
  Secret,
  Service,
} from '@evenkeel/runtime';
import { selfSigned } from '../../packages/runtime/src/kubeconfig/certificates.fixture';
import { eventually, leastPrivilege } from '../support';
import { startFaultProxy } from './fault-proxy';
import { configMap, kindNamed, useCluster, Widget, widget } from './set-up';

const proxies = [];
const test = useCluster();
let client;
beforeAll(() => {
  client = test.cluster.client;
});
afterAll(() => Promise.all(proxies.map((proxy) => proxy.close())));

const statusOf = async (object, kind = Widget) => (await client.get(kind, object)).status;
const probe = async ({ manager }, path) => {
  const response = await fetch(`http://127.0.0.1:${manager.ports.health}${path}`);
  return { status: response.status, body: await response.text() };
};
const health = { address: '127.0.0.1:0' };

async function startBehindProxy(controllers, options) {
  const account = { namespace: 'default', name: `proxied-${proxies.length}` };
  const proxy = await startFaultProxy(
    await leastPrivilege(test.cluster, controllers, { ...options, account }),
  );
  proxies.push(proxy);
  return { proxy, ...(await test.start(controllers, { ...options, kubeConfig: proxy.kubeConfig })) };
}

describe('the cache', () => {
  it('yields deeply equal objects from get, list and watch', async () => {
    const namespace = await test.namespace();
    const seen = new Map();
    const listed = await client.create(configMap(namespace, 'listed'));
    const reconcile = (object) => void seen.set(object.metadata.name, object);
    await test.start([defineController({ name: 'see', for: ConfigMap, reconcile })], {
      watchNamespaces: [namespace],
    });
    const watched = await client.create(configMap(namespace, 'watched'));
    await eventually(() => expect([...seen.values()]).toEqual([listed, watched]));
    expect(await client.list(ConfigMap, { namespace })).toEqual([listed, watched]);
    expect(await client.get(ConfigMap, watched)).toEqual(watched);
  });

  it('reflects own creates, updates and deletes in get, list and lookups while the watch is delayed', async () => {
    const namespace = await test.namespace();
    const labelled = defineView(ConfigMap, {
      labels: { shown: 'yes' },
      project: ({ data }) => ({ colour: data.colour }),
    });
    const byColour = defineIndex(labelled, ({ colour }) => colour);
    const ref = { namespace, name: 'a' };
    const seen = [];
    const controller = defineController({
      name: 'own-writes',
      for: Widget,
      writes: [ConfigMap, Service],
      reads: [byColour],
      async reconcile(_, { cache, client }) {
        if (seen.length > 0) return;
        const release = started.proxy.holdWatches();
        const look = () =>
          seen.push([
            cache.get(ConfigMap, ref)?.data.colour,
            cache.list(labelled).length,
            cache.lookup(byColour, 'red').length,
          ]);
        await client.create(configMap(namespace, 'a', { colour: 'red' }, { shown: 'yes' })).then(look);
        await client.patch(ConfigMap, ref, { data: { colour: 'blue' } }).then(look);
        await client.patch(ConfigMap, ref, { metadata: { labels: { shown: 'no' } } }).then(look);
        await client.delete(ConfigMap, ref).then(look);
        await client.create(configMap(namespace, 'a', { colour: 'red' }, { shown: 'yes' })).then(look);
        await client.patch(ConfigMap, ref, { metadata: { finalizers: ['example.dev/hold'] } });
        await client.delete(ConfigMap, ref).then(look);
        await client.patch(ConfigMap, ref, { metadata: { finalizers: null } }).then(look);
        // This kind answers a delete with the object, not with a Status.
        await client.create(Service.manifest({ metadata: ref, spec: { clusterIP: 'None' } }));
        await client.delete(Service, ref);
        seen.push(cache.list(Service));
        release();
      },
    });
    const started = await startBehindProxy([controller], { watchNamespaces: [namespace] });
    await eventually(() => expect(started.proxy.watches.size).toBe(4));
    await client.create(widget(namespace, 'a'));
    await eventually(() => expect(started.reconciles()).not.toEqual([]));
    const [red, gone] = [
      ['red', 1, 1],
      [undefined, 0, 0],
    ];
    expect(seen).toEqual([red, ['blue', 1, 0], ['blue', 0, 0], gone, red, red, gone, []]);
  });

  it('holds only metadata where asked', async () => {
    const namespace = await test.namespace();
    const secret = (name) =>
      client.create(Secret.manifest({ metadata: { namespace, name }, stringData: { a: 'b' } }));
    const seen = [];
    const listed = await secret('listed');
    const view = defineView(Secret, { metadataOnly: true });
    await test.start(
      [defineController({ name: 'meta', for: view, reconcile: (object) => void seen.push(object) })],
      { watchNamespaces: [namespace] },
    );
    const watched = await secret('watched');
    await eventually(() =>
      expect(seen).toEqual(
        [listed, watched].map(({ apiVersion, kind, metadata }) => ({ apiVersion, kind, metadata })),
      ),
    );
  });

  it('syncs an added namespace and closes the watch of a removed one, without relisting the others', async () => {
    const [kept, removed, added] = [await test.namespace(), await test.namespace(), await test.namespace()];
    const controller = defineController({
      name: 'spaces',
      for: Widget,
      reconcile: () => ({ status: { seen: true } }),
    });
    const { manager, proxy } = await startBehindProxy([controller], {
      watchNamespaces: [kept, removed, added],
    });
    const watched = () => [...proxy.watches].map(({ url }) => url.split('/')[5]).sort();
    manager.setWatchNamespaces([kept, removed]);
    await eventually(() => expect(watched()).toEqual([kept, removed].sort()));
    const waiting = await client.create(widget(added, 'a'));
    proxy.requests.length = 0;

    manager.setWatchNamespaces([kept, added]);
    await eventually(async () => expect(await statusOf(waiting)).toEqual({ seen: true }));
    await eventually(() => expect(watched()).toEqual([kept, added].sort()));
    expect(proxy.requests.filter(({ url }) => url.includes(`/${kept}/`))).toEqual([]);
  });
});

describe('kinds that come and go', () => {
  it('resumes reconciling when a CRD is installed, removed and installed again, and leaks no watch', async () => {
    const namespace = await test.namespace();
    const Gadget = kindNamed('Gadget');
    const optional = defineView(Gadget, { optional: true });
    const started = await startBehindProxy(
      [
        defineController({ name: 'gadget', for: Gadget, reconcile: () => ({ status: { seen: true } }) }),
        defineController({
          name: 'counter',
          for: Widget,
          reads: [optional],
          reconcile: (_, { cache }) => ({
            status: { served: cache.serves(optional), gadgets: cache.list(optional).length },
          }),
        }),
      ],
      { watchNamespaces: [namespace], health },
    );
    const counter = await client.create(widget(namespace, 'counter'));
    for (let round = 0; round < 2; round++) {
      await eventually(async () => expect(await statusOf(counter)).toEqual({ served: false, gadgets: 0 }));
      await eventually(() => expect(started.proxy.watches.size).toBe(1));
      expect(await probe(started, '/readyz?verbose')).toEqual({
        status: 200,
        body: expect.stringContaining(
          '[+]controller:gadget ok: waiting for gadgets.example.dev v1 to be served',
        ),
      });

      await test.cluster.installCrds([Gadget]);
      const gadget = await client.create(Gadget.manifest({ metadata: { namespace, name: 'a' }, spec: {} }));
      await eventually(async () => expect(await statusOf(gadget, Gadget)).toEqual({ seen: true }));
      await eventually(async () => expect(await statusOf(counter)).toEqual({ served: true, gadgets: 1 }));
      await eventually(() => expect(started.proxy.watches.size).toBe(2));
      await client.delete(CustomResourceDefinition, Gadget.crd());
    }
  });
});

describe('permissions', () => {
  const free = defineController({
    name: 'free',
    for: Widget,
    reconcile: ({ status }) => ({ status: { ...status, free: true } }),
  });
  const needy = (reconcile) => defineController({ name: 'needy', for: Widget, owns: [ConfigMap], reconcile });
  const makeChild = async ({ metadata: { namespace, name }, status }, { client }) => {
    await client.apply(configMap(namespace, name));
    return { status: { ...status, needy: true } };
  };

  it('names what is missing at start without hanging, runs the others, and recovers with the grant', async () => {
    const options = {
      watchNamespaces: [await test.namespace()],
      account: { namespace: 'default', name: 'short' },
      health,
    };
    const [namespace] = options.watchNamespaces;
    const { kubeConfig } = await leastPrivilege(test.cluster, [free], options);
    const started = await test.start([free, needy(makeChild)], { ...options, kubeConfig });
    const object = await client.create(widget(namespace, 'a'));
    await eventually(async () => expect(await statusOf(object)).toEqual({ free: true }));

    const missing = `list configmaps in namespace ${namespace}`;
    expect(started.logs).toContainEqual({
      level: 'error',
      controller: 'needy',
      message: expect.stringContaining(missing),
    });
    expect(
      await started.metric('evenkeel_missing_permissions', {
        controller: 'needy',
        verb: 'list',
        resource: 'configmaps',
        scope: namespace,
      }),
    ).toBe(1);
    const { status, body } = await probe(started, '/readyz?verbose');
    expect([status, body]).toEqual([
      200,
      expect.stringMatching(`controller:needy ok: .*waiting for permission to ${missing}`),
    ]);

    await leastPrivilege(test.cluster, [free, needy(makeChild)], options);
    await eventually(async () => expect(await statusOf(object)).toEqual({ free: true, needy: true }));
    expect(await started.metric('evenkeel_missing_permissions')).toBe(0);
  });

  it('notices a grant that is revoked while it runs', async () => {
    const options = {
      watchNamespaces: [await test.namespace()],
      account: { namespace: 'default', name: 'revoked' },
    };
    const [namespace] = options.watchNamespaces;
    const { kubeConfig } = await leastPrivilege(test.cluster, [needy(makeChild)], options);
    const started = await test.start([needy(makeChild)], { ...options, kubeConfig });
    await leastPrivilege(test.cluster, [free], options);
    let made = 0;
    await eventually(async () => {
      await client.create(widget(namespace, `w${made++}`));
      expect(
        await started.metric('evenkeel_missing_permissions', { verb: 'patch', resource: 'configmaps' }),
      ).toBe(1);
    });
    await leastPrivilege(test.cluster, [needy(makeChild)], options);
    await eventually(async () => expect(await client.list(ConfigMap, { namespace })).toHaveLength(made));
  });

  it('holds up only the namespace that lacks its Role', async () => {
    const [granted, denied] = [await test.namespace(), await test.namespace()];
    const account = { namespace: 'default', name: 'partial' };
    const { kubeConfig } = await leastPrivilege(test.cluster, [free], {
      watchNamespaces: [granted],
      account,
    });
    const { manager } = await test.start([free], { watchNamespaces: [granted, denied], kubeConfig });
    const object = await client.create(widget(granted, 'a'));
    await eventually(async () => expect(await statusOf(object)).toEqual({ free: true }));
    expect(manager.readiness().checks[0].detail).toContain(
      `running; waiting for permission to get widgets.example.dev in namespace ${denied}`,
    );
  });

  it("does not take a tenant's quota for a missing permission", async () => {
    const namespace = await test.namespace();
    const hard = { 'count/configmaps': '0' };
    const quota = await client.create(
      ResourceQuota.manifest({ metadata: { namespace, name: 'none' }, spec: { hard } }),
    );
    await client.updateStatus({ ...quota, status: { hard, used: hard } });
    const errors = [];
    const started = await test.start(
      [needy((...args) => makeChild(...args).catch((error) => void errors.push(error)))],
      { watchNamespaces: [namespace] },
    );
    await client.create(widget(namespace, 'a'));
    await eventually(() => expect(errors).toEqual([expect.any(ForbiddenError)]));
    expect(await started.metric('evenkeel_missing_permissions')).toBe(0);
  });
});

describe('what an operator sees', () => {
  it('folds repeated Events into one', async () => {
    const namespace = await test.namespace();
    const reconcile = (object, { events }) => events.warning(object, 'Slow', 'x'.repeat(5000));
    await test.start([defineController({ name: 'noisy', for: Widget, reconcile })], {
      watchNamespaces: [namespace],
    });
    const object = await client.create(widget(namespace, 'a'));
    const expectCount = (count) =>
      eventually(async () =>
        expect(
          await client.list(Event, { namespace, fields: { 'involvedObject.uid': object.metadata.uid } }),
        ).toEqual([
          expect.objectContaining({
            count,
            type: 'Warning',
            reason: 'Slow',
            source: { component: 'noisy' },
            message: `${'x'.repeat(1021)}…`,
          }),
        ]),
      );
    await expectCount(1);
    await client.patch(Widget, object, { spec: { again: true } });
    await expectCount(2);
  });

  it('gets metrics over TLS, and only with a token that may read them', async () => {
    const { cert, key } = await selfSigned('metrics');
    const tls = {
      certFile: join(test.cluster.folder, 'metrics.crt'),
      keyFile: join(test.cluster.folder, 'metrics.key'),
    };
    writeFileSync(tls.certFile, cert);
    writeFileSync(tls.keyFile, key);
    const { manager } = await test.start([], { metrics: { address: '127.0.0.1:0', tls, authorize: true } });
    const scrape = (token) =>
      new Promise((resolve, reject) => {
        const options = {
          ca: cert,
          agent: false,
          headers: token ? { authorization: `Bearer ${token}` } : {},
        };
        https
          .get(`https://127.0.0.1:${manager.ports.metrics}/metrics`, options, (response) =>
            resolve(response.resume().statusCode),
          )
          .on('error', reject);
      });

    const scraper = { namespace: 'default', name: 'scraper' };
    await client.create(
      ClusterRole.manifest({
        metadata: { name: 'scraper' },
        rules: [{ nonResourceURLs: ['/metrics'], verbs: ['get'] }],
      }),
    );
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'scraper' };
    await client.create(
      ClusterRoleBinding.manifest({
        metadata: { name: 'scraper' },
        roleRef,
        subjects: [{ kind: 'ServiceAccount', ...scraper }],
      }),
    );
    const stranger = await test.cluster.serviceAccount({ namespace: 'default', name: 'stranger' });
    expect([await scrape(undefined), await scrape('nonsense'), await scrape(stranger.token)]).toEqual([
      401, 401, 403,
    ]);
    // A new token each time, since verdicts are cached and the binding takes a moment.
    await eventually(async () =>
      expect(await scrape((await test.cluster.serviceAccount(scraper)).token)).toBe(200),
    );
  });
});
