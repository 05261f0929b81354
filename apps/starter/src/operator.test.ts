import { Deployment } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { operator } from './operator';
import { Website } from './website';

const website = (image: string, name = 'blog') => Website.manifest({ metadata: { name }, spec: { image } });

test('a website is ready once its pods are, and then nothing is written', async () => {
  const cluster = createTestCluster({ operator });
  const site = await cluster.create(website('nginx:1.29'));
  await cluster.settle();
  expect(cluster.get(Website, site)).toHaveCondition('Ready', 'False');

  cluster.markReady(Deployment, site);
  await cluster.settle();
  expect(cluster.get(Website, site)).toHaveCondition('Ready', 'True');
  await cluster.checkIdempotence();
});

test('a deleted Deployment comes back', async () => {
  const cluster = createTestCluster({ operator });
  const site = await cluster.create(website('nginx:1.29'));
  await cluster.settle();

  await cluster.delete(Deployment, { namespace: 'default', name: 'blog' });
  await cluster.settle();
  expect(cluster.get(Deployment, site)?.spec?.replicas).toBe(1);
});

test('an image with no version is refused, and so is a long name', async () => {
  const cluster = createTestCluster({ operator });
  for (const image of ['nginx', 'nginx:latest', 'localhost:5000/nginx'])
    await expect(cluster.create(website(image))).rejects.toThrow(`pin ${image} to a version`);
  await expect(cluster.create(website('nginx:1.29', 'a'.repeat(64)))).rejects.toThrow('at most 63');
});
