import {
  ConfigMap,
  declareKind,
  defineController,
  defineView,
  DaemonSet,
  Deployment,
  Event,
  Job,
  Namespace,
  Node,
  Pod,
  StatefulSet,
  sleep,
} from '@evenkeel/runtime';
import { createTestCluster } from './index';
import { clusterWith, settings, site, Website, websiteCluster, websiteController } from './website.fixture';

const outcomes = (cluster) => cluster.passes.map(({ outcome }) => outcome);

describe('settle and advance', () => {
  test('run controllers, timers and Events to the end', async () => {
    const cluster = createTestCluster({ controllers: [websiteController()] });
    await cluster.create(site);
    await cluster.settle();
    await cluster.advance('10m');
    expect(cluster.get(Website, site)).toHaveCondition('Ready', 'False');
    expect(cluster.list(Event)).toHaveLength(1);
  });

  test('are the only times when a reconcile starts', async () => {
    const cluster = websiteCluster();
    await cluster.settle();
    cluster.clearHistory();
    await cluster.patch(Website, site, { spec: { replicas: 2 } });
    await new Promise(setImmediate);
    expect(cluster.passes).toEqual([]);
  });

  test('flush every pending Event', async () => {
    const cluster = clusterWith((website, { events }) => {
      for (const reason of 'ABCDEFGH') events.normal(website, reason, 'noted');
    });
    await cluster.settle();
    expect(cluster.list(Event)).toHaveLength(8);
  });

  test('fire each timer at its own time, and none early', async () => {
    const times = [];
    const cluster = clusterWith(
      (_, { clock }) => (times.push(clock.now()), { requeueAfter: '1h' }),
      {},
      { startTime: 0 },
    );
    await cluster.advance('2h59m59s');
    expect(times).toEqual([0, 3_600_000, 7_200_000]);
    expect(cluster.clock.now()).toBe(10_799_000);
  });

  test('let a quiet month pass without a single request', async () => {
    const cluster = clusterWith(() => undefined);
    await cluster.settle();
    const requests = () => cluster.registry.getSingleMetricAsString('rest_client_requests_total');
    const before = await requests();
    await cluster.advance('720h');
    expect(await requests()).toBe(before);
  });

  test('wait for a reconciler that does real I/O', async () => {
    const cluster = clusterWith(async () => {
      await new Promise((resolve) => setTimeout(resolve, 15));
      return { status: { note: 'done' } };
    });
    await cluster.settle();
    expect(cluster.get(Website, site).status).toEqual({ note: 'done' });
  });

  test.each(['its own', "the test's"])(
    'leave a reconciler asleep on %s clock until its time comes',
    async (whose) => {
      const cluster = clusterWith(async (_, { clock, signal }) => {
        await sleep(whose === 'its own' ? clock : cluster.clock, 60_000, signal);
        return { status: { note: 'awake' } };
      });
      await cluster.advance('59s');
      expect(cluster.get(Website, site).status).toBeUndefined();
      await cluster.advance('1s');
      expect(cluster.get(Website, site).status).toEqual({ note: 'awake' });
    },
  );

  test('can leave a hanging reconcile to its deadline', async () => {
    const cluster = clusterWith(
      (_, { signal }) => new Promise((_, reject) => (signal.onabort = () => reject(signal.reason))),
    );
    await expect(cluster.advance('5m', { leaveRunning: true })).rejects.toThrow('took longer than 5m');
  });

  test("work under jest's fake timers", async () => {
    jest.useFakeTimers();
    try {
      const cluster = websiteCluster();
      await cluster.advance('10m');
      expect(cluster).toHaveEvent({ reason: 'TooSlow' });
    } finally {
      jest.useRealTimers();
    }
  });

  test('refuse to overlap, or to go back in time', async () => {
    const cluster = websiteCluster();
    const first = cluster.settle();
    await expect(cluster.settle()).rejects.toThrow('already running');
    await first;
    await expect(cluster.advance('-1s')).rejects.toThrow('cannot advance by -1s');
  });
});

describe('reconcile', () => {
  test('runs one reconcile of one object, and returns its result', async () => {
    const cluster = websiteCluster();
    cluster.seed({ ...site, metadata: { name: 'other', namespace: 'web' } });
    expect(await cluster.reconcile(Website, site)).toMatchObject({
      outcome: 'requeue_after',
      requeueAfterMs: 600_000,
      writes: ['patch Deployment web/blog', 'patch Website web/blog status'],
    });
    expect(outcomes(cluster)).toHaveLength(1);
  });

  test('returns an error that is allowed', async () => {
    const error = new Error('no');
    const cluster = clusterWith(() => Promise.reject(error));
    expect(await cluster.reconcile(Website, site, { allowErrors: true })).toMatchObject({
      outcome: 'error',
      error,
    });
  });

  test('says why there is nothing to run', async () => {
    const other = defineController({
      name: 'other',
      for: defineView(Website, { labels: { a: 'b' } }),
      reconcile() {},
    });
    const cluster = createTestCluster({ controllers: [websiteController(), other] });
    await expect(cluster.reconcile(Website, site)).rejects.toThrow('web/blog: it does not exist');
    cluster.seed(site);
    await expect(cluster.reconcile(Website, site)).rejects.toThrow(
      "name one, as in { controller: 'website' }",
    );
    await expect(cluster.reconcile(Website, site, { controller: 'other' })).rejects.toThrow(
      'not in its cache',
    );
    await expect(cluster.reconcile(Namespace, { name: 'web' })).rejects.toThrow(
      'No controller reconciles Namespace',
    );
  });
});

describe('set-up', () => {
  const containers = [{ name: 'a', image: 'a:1' }];

  test('seeds an object with its status and age, leaving the manifest unfrozen', () => {
    const cluster = createTestCluster({ startTime: '2031-05-05T12:00:00Z' });
    const manifest = Node.manifest({
      metadata: { name: 'n' },
      status: { nodeInfo: { kubeletVersion: 'v1' } },
    });
    cluster.seed(manifest, { age: '2h' });
    expect(cluster.get(Node, manifest)).toMatchObject({
      metadata: { creationTimestamp: '2031-05-05T10:00:00Z' },
      status: manifest.status,
    });
    expect(Object.isFrozen(manifest.status.nodeInfo)).toBe(false);
    expect(() => cluster.seed(manifest)).toThrow('Node n: it exists already');
  });

  test('keeps a seeded object that is invalid, or whose owner was not seeded', async () => {
    const cluster = createTestCluster({ kinds: [Website] });
    const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'r', uid: 'r' }];
    cluster.seed({ ...site, metadata: { ...site.metadata, ownerReferences }, spec: {} });
    await cluster.patch(Website, site, { metadata: { labels: { a: 'b' } } });
    expect(cluster.list(Website, { labels: { a: 'b' } })).toHaveLength(1);
  });

  test('puts an object without a namespace in default, and makes a missing one', async () => {
    const cluster = createTestCluster();
    await cluster.create(settings({}, { namespace: undefined }));
    await cluster.create(settings());
    expect(cluster.get(ConfigMap, { name: 'settings' }).metadata.namespace).toBe('default');
    expect(cluster.list(Namespace).map(({ metadata }) => metadata.name)).toEqual(['default', 'web']);
  });

  test('gives an object the same uid in every cluster, whatever was tried before', async () => {
    const [plain, busy] = [createTestCluster(), createTestCluster()];
    await busy.create(settings({}, { name: 'other' }));
    await busy.create(settings(), { dryRun: true });
    expect((await busy.create(settings())).metadata.uid).toBe((await plain.create(settings())).metadata.uid);
  });

  test('marks a Deployment ready or failed', async () => {
    const cluster = websiteCluster();
    await cluster.settle();
    cluster.markReady(Deployment, site);
    await cluster.settle();
    expect(cluster.get(Website, site)).toHaveCondition('Ready', 'True');
    cluster.markFailed(Deployment, site);
    await cluster.settle();
    expect(cluster.get(Deployment, site)).toHaveCondition('Progressing', 'False', {
      reason: 'ProgressDeadlineExceeded',
    });
    expect(cluster.get(Website, site)).toHaveCondition('Ready', 'False');
  });

  test('marks a StatefulSet or a DaemonSet', () => {
    const cluster = createTestCluster();
    const [metadata, template] = [{ name: 'a' }, { spec: { containers } }];
    cluster.seed(StatefulSet.manifest({ metadata, spec: { replicas: 3, template } }));
    cluster.seed(DaemonSet.manifest({ metadata, spec: { template } }));
    const statuses = () => [StatefulSet, DaemonSet].map((kind) => cluster.get(kind, metadata).status);
    for (const kind of [StatefulSet, DaemonSet]) cluster.markReady(kind, metadata);
    expect(statuses()).toMatchObject([
      {
        observedGeneration: 1,
        readyReplicas: 3,
        updatedReplicas: 3,
        currentRevision: statuses()[0].updateRevision,
      },
      { observedGeneration: 1, desiredNumberScheduled: 1, numberReady: 1, numberAvailable: 1 },
    ]);
    for (const kind of [StatefulSet, DaemonSet]) cluster.markFailed(kind, metadata);
    expect(statuses()).toMatchObject([
      { replicas: 3, availableReplicas: 0 },
      { numberReady: 0, numberUnavailable: 1 },
    ]);
    expect(statuses()[0]).not.toHaveProperty('readyReplicas');
  });

  test('marks a pod or a Job, and nothing else', () => {
    const cluster = createTestCluster();
    const pod = cluster.seed(Pod.manifest({ metadata: { name: 'p' }, spec: { containers } }));
    cluster.markFailed(Pod, pod, { reason: 'ImagePullBackOff' });
    expect(cluster.get(Pod, pod).status).toMatchObject({
      phase: 'Pending',
      containerStatuses: [{ state: { waiting: { reason: 'ImagePullBackOff' } } }],
    });
    cluster.markReady(Pod, pod);
    expect(cluster.get(Pod, pod)).toHaveCondition('Ready', 'True');

    const job = cluster.seed(
      Job.manifest({ metadata: { name: 'j' }, spec: { template: { spec: { containers } } } }),
    );
    cluster.markReady(Job, job);
    expect(cluster.get(Job, job)).toHaveCondition('Complete', 'True');
    expect(() => cluster.markReady(Namespace, { name: 'default' })).toThrow('use setStatus for a Namespace');
  });
});

describe('kinds', () => {
  const Route = declareKind({ group: 'example.dev', version: 'v1', kind: 'Route' });
  const route = Route.manifest({ metadata: { name: 'r' } });

  test('a controller stops when its kind goes, and resumes when it returns', async () => {
    const cluster = websiteCluster();
    await cluster.settle();
    cluster.removeKind(Website);
    await cluster.settle();
    expect(cluster.list(Deployment)).toEqual([]);
    expect(cluster).toHaveLogged(/Waiting for websites.example.dev/);

    cluster.addKind(Website);
    await cluster.create(site);
    await cluster.settle();
    expect(cluster.list(Deployment)).toHaveLength(1);
  });

  test('an optional kind is served only once it is added', async () => {
    const routes = defineView(Route, { optional: true });
    const cluster = clusterWith((_, { cache }) => ({ status: { note: `${cache.list(routes).length}` } }), {
      reads: [routes],
    });
    await cluster.settle();
    await expect(cluster.create(route)).rejects.toThrow(
      'does not serve Route in example.dev/v1: list it in `kinds`',
    );
    cluster.addKind(Route);
    await cluster.create(route);
    await cluster.settle();
    expect(cluster.get(Website, site).status.note).toBe('1');
  });

  test('a built-in kind can go and come too', async () => {
    const cluster = websiteCluster();
    cluster.removeKind(Deployment);
    await cluster.settle();
    expect(cluster.manager.readiness().checks).toContainEqual(
      expect.objectContaining({ detail: expect.stringContaining('deployments.apps') }),
    );
    cluster.addKind(Deployment);
    await cluster.settle();
    expect(cluster.list(Deployment)).toHaveLength(1);
  });
});
