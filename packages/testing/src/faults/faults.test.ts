import { ConfigMap, ConnectionError, Deployment, Event } from '@evenkeel/runtime';
import { createTestCluster } from '../index';
import { clusterWith, settings, site, Website, websiteCluster, websiteController } from '../website.fixture';

const outcomes = (cluster) => cluster.passes.map(({ outcome }) => outcome);
const mirrorSettings = () =>
  clusterWith(
    (_, { cache }) => ({ status: { note: cache.get(ConfigMap, settings())?.data.note ?? 'none' } }),
    { reads: [ConfigMap] },
  );
const noteIn = (cluster) => cluster.get(Website, site).status.note;

describe('failNext', () => {
  test('refuses one matching request, and the reconcile is retried with no time passing', async () => {
    const cluster = websiteCluster();
    const fault = cluster.failNext({ verb: 'patch', kind: Deployment }, 500);
    const before = cluster.clock.now();
    await cluster.settle();
    expect(outcomes(cluster)).toEqual(['error', 'requeue_after']);
    expect(cluster.writes[0]).toMatchObject({ verb: 'apply', name: 'blog', refusedWith: 500 });
    expect([fault.hits, cluster.clock.now()]).toEqual([1, before]);
  });

  test('can last until it is cancelled, and then backoff brings the recovery', async () => {
    const cluster = websiteCluster();
    const fault = cluster.failNext({ kind: Deployment }, 503, { times: Infinity });
    await cluster.advance('1m');
    expect(cluster.list(Deployment)).toEqual([]);
    fault.cancel();
    await cluster.advance('2m');
    expect(cluster.list(Deployment)).toHaveLength(1);
  });

  test('makes the client wait out a Retry-After', async () => {
    const cluster = websiteCluster();
    cluster.failNext({ verb: 'apply' }, 429, { retryAfter: '3s' });
    await cluster.advance('2s');
    expect(cluster.list(Deployment)).toEqual([]);
    await cluster.advance('1s');
    expect(outcomes(cluster)).toEqual(['requeue_after']);
  });

  test("spares watches, Events and the test's own requests unless they are named", async () => {
    const cluster = clusterWith((website, { events }) => events.normal(website, 'Seen', 'seen'));
    const fault = cluster.failNext({}, 500);
    await cluster.create(settings());
    await cluster.settle();
    expect([fault.hits, cluster.list(Event).length]).toEqual([0, 1]);
  });

  test('does not excuse an error that outlives the fault', async () => {
    const cluster = clusterWith(
      async (_, { client }) => {
        await client.apply(settings());
        throw new Error('a bug');
      },
      { writes: [ConfigMap] },
    );
    cluster.failNext({ kind: ConfigMap }, 500);
    await expect(cluster.settle()).rejects.toThrow('a bug');
  });

  test('needs a status that is a failure', () => {
    expect(() => websiteCluster().failNext({}, 200)).toThrow('from 400 to 599, not 200');
  });
});

test('loseNextResponse carries out the write, and tells the controller nothing', async () => {
  const cluster = websiteCluster();
  cluster.loseNextResponse({ kind: Deployment });
  expect((await cluster.reconcile(Website, site)).error).toBeInstanceOf(ConnectionError);
  expect(cluster.list(Deployment)).toHaveLength(1);
});

test('holdWatch keeps a cache stale until it is released', async () => {
  const cluster = mirrorSettings();
  await cluster.settle();
  const release = cluster.holdWatch(ConfigMap);
  await cluster.create(settings({ note: 'new' }));
  await cluster.reconcile(Website, site);
  expect(noteIn(cluster)).toBe('none');
  release();
  await cluster.settle();
  expect(noteIn(cluster)).toBe('new');
});

test.each([
  [false, 'error'],
  [true, 'expired'],
])('after breakWatch with expired: %s, the cache finds what it missed', async (expired, reason) => {
  const cluster = mirrorSettings();
  expect(() => cluster.breakWatch(ConfigMap)).toThrow('Nothing watches ConfigMap');
  await cluster.settle();
  cluster.breakWatch(ConfigMap, { expired });
  await cluster.create(settings({ note: 'missed' }));
  await cluster.settle();
  expect(noteIn(cluster)).toBe('missed');
  expect(await cluster.registry.metrics()).toContain(`{resource="configmaps",reason="${reason}"} 1`);
});

test('restart makes the controllers anew, and they find their timers again', async () => {
  const controllers = jest.fn(() => [websiteController()]);
  const cluster = createTestCluster({ controllers });
  cluster.seed(site);
  await cluster.advance('5m');
  await cluster.restart();
  await cluster.advance('5m');
  expect(controllers).toHaveBeenCalledTimes(2);
  expect(cluster.passes.map(({ trigger }) => trigger)).toEqual(['initial list', 'initial list', 'timer']);
  expect(cluster).toHaveEvent({ reason: 'TooSlow' });
});
