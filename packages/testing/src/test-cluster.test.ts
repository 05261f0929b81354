import { Deployment, Event } from '@evenkeel/runtime';
import { checkCrashSafety, createTestCluster } from './index';
import { site, Website, websiteController } from './website.fixture';

test('sketch', async () => {
  const cluster = createTestCluster({ controllers: [websiteController()] });
  await cluster.create(site);
  await cluster.settle();
  await cluster.advance('10m');
  expect(cluster.get(Website, site)).toHaveCondition('Ready', 'False');
  expect(cluster.list(Event)).toHaveLength(1);
  cluster.markReady(Deployment, site);
  await cluster.settle();
  expect(cluster.get(Website, site)).toHaveCondition('Ready', 'True');
  await cluster.checkIdempotence();
  await cluster.delete(Website, site);
  expect(cluster.list(Deployment)).toEqual([]);
  await checkCrashSafety(async ({ createCluster }) => {
    const cluster = createCluster({ controllers: [websiteController()] });
    await cluster.create(site);
    await cluster.settle();
  });
});
