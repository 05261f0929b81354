import { Deployment, Node, Service } from '@evenkeel/runtime';
import { checkCrashSafety, createTestCluster, type TestCluster } from '@evenkeel/testing';
import { dnsAt } from './dns';
import { type FakeDns, startFakeDns } from './fake-dns.fixture';
import { operator } from './operator';
import { Website } from './website';
import { websiteController } from './website-controller';

const website = (name: string, host = 'blog.example.test') =>
  Website.manifest({ metadata: { name, namespace: 'default' }, spec: { image: 'blog:1', host } });
const blog = website('blog');

let dns: FakeDns;
let cluster: TestCluster;

beforeEach(async () => {
  dns = await startFakeDns();
  cluster = createTestCluster({
    operator: operator.with({ dnsUrl: dns.url }),
    allowErrors: /DNS service answered/,
  });
});
afterEach(() => dns.stop());

/** Plays the cloud's load balancer. */
async function publish(site: typeof blog, on = cluster) {
  await on.create(site);
  await on.settle();
  on.setStatus(Service, site, { loadBalancer: { ingress: [{ ip: '192.0.2.7' }] } });
  await on.settle();
}

const records = () => [...dns.records.values()];

describe('a website', () => {
  test('waits for an address, gets its record, and is ready with its pods', async () => {
    await cluster.create(blog);
    await cluster.settle();
    expect(cluster.get(Website, blog)).toHaveCondition('Ready', 'False', { reason: 'NoAddress' });
    expect(records()).toEqual([]);

    cluster.setStatus(Service, blog, { loadBalancer: { ingress: [{ ip: '192.0.2.7' }] } });
    await cluster.settle();
    expect(cluster.get(Website, blog)).toHaveCondition('Ready', 'False', { reason: 'Starting' });
    expect(records()).toEqual([{ host: 'blog.example.test', target: '192.0.2.7' }]);

    cluster.markReady(Deployment, blog);
    await cluster.checkIdempotence();
    expect(cluster.get(Website, blog)).toHaveCondition('Ready', 'True');
  });

  test('leaves no record of an old host, or of an address that it has lost', async () => {
    await publish(blog);
    await cluster.patch(Website, blog, { spec: { host: 'news.example.test' } });
    await cluster.settle();
    expect(records()).toMatchObject([{ host: 'news.example.test' }]);

    cluster.setStatus(Service, blog, { loadBalancer: { ingress: [] } });
    await cluster.settle();
    expect(records()).toEqual([]);
  });

  test('gets back a record that someone removed', async () => {
    await publish(blog);
    dns.records.clear();
    await cluster.advance('10m');
    expect(records()).toHaveLength(1);
  });

  test('says that its host is taken, and gets it once it is free', async () => {
    const rival = website('rival');
    await publish(blog);
    await publish(rival);
    expect(cluster.get(Website, rival)).toHaveCondition('Ready', 'False', { message: /test is taken/ });

    await cluster.delete(Website, blog);
    await cluster.advance('1s');
    expect([...dns.records.keys()]).toEqual([cluster.get(Website, rival)?.metadata.uid]);
  });

  test('is not deleted until its record is', async () => {
    await publish(blog);
    dns.isDown = true;
    await cluster.delete(Website, blog);
    await cluster.settle();
    expect(cluster.get(Website, blog)).toHaveCondition('Ready', 'False', { message: /503/ });

    dns.isDown = false;
    await cluster.advance('1s');
    expect(cluster.get(Website, blog)).toBeUndefined();
    expect(records()).toEqual([]);
  });

  test('leaves no record behind, wherever the operator crashes', async () => {
    const { crashPoints } = await checkCrashSafety(async ({ createCluster, crashPoint }) => {
      const { put, remove } = dnsAt(dns.url);
      const fragile = { put: crashPoint('put', put), remove: crashPoint('remove', remove) };
      const crashing = createCluster({ controllers: () => [websiteController(fragile)] });
      await publish(blog, crashing);
      expect(records()).toHaveLength(1);
      await crashing.delete(Website, blog);
      await crashing.settle();
      expect(records()).toEqual([]);
    });
    expect(crashPoints).toEqual(expect.arrayContaining(['put', 'remove']));
  });
});

test('a node that has no zone after ten minutes is reported', async () => {
  const zoned = { name: 'zoned', labels: { 'topology.kubernetes.io/zone': 'a' } };
  cluster.seed(Node.manifest({ metadata: zoned }));
  const lost = cluster.seed(Node.manifest({ metadata: { name: 'lost' } }));
  const message = /lacks the label/;
  await cluster.advance('9m');
  expect(cluster).not.toHaveEvent({ message });

  await cluster.advance('1m');
  expect(cluster).toHaveEvent({ message, object: lost });
  expect(cluster).not.toHaveEvent({ message, object: Node.manifest({ metadata: zoned }) });
});
