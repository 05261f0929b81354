import { CheClusterV1 } from '@evenkeel/installer-controller';
import { ConfigMap, Deployment, type Manifest } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { CHE, cheCluster, CONFIG, routing } from '../che.fixture';
import { cheController } from '../index';

const start = () => createTestCluster({ controllers: cheController(), kinds: [CheClusterV1] });
const operator = (metadata: Manifest['metadata']) =>
  Deployment.manifest({ metadata: { ...CHE, ...metadata } });

test.each([
  [operator({ name: 'che-operator', namespace: 'operators' }), /Deployment operators\/che-operator exists/],
  [
    operator({ name: 'x', labels: { 'app.kubernetes.io/component': 'devspaces-operator' } }),
    /eclipse-che\/x/,
  ],
  [
    { ...cheCluster({}, { name: 'live' }), status: { cheVersion: '7.100' } },
    /eclipse-che\/live has status.cheVersion/,
  ],
])('nothing is written, and an Event says why (%#)', async (sign, message) => {
  const cluster = start();
  for (const object of [sign, cheCluster(), routing()]) cluster.seed(object);
  await cluster.settle();
  expect(cluster).not.toHaveWritten();
  expect(cluster).toHaveEvent({ type: 'Warning', reason: 'StandingDown', message });
});

test('only our routes go, only while it is there, and not for a namesake in a user namespace', async () => {
  const cluster = start();
  for (const object of [cheCluster(), routing()]) await cluster.create(object);
  await cluster.settle();
  const { labels, annotations } = cluster.get(ConfigMap, CONFIG)?.metadata ?? {};
  cluster.seed(operator({ name: 'che-operator', namespace: 'alice' }));
  await cluster.settle();
  expect(cluster.list(ConfigMap)).toHaveLength(1);

  const deployment = operator({ name: 'che-operator' });
  cluster.seed(deployment);
  cluster.seed(ConfigMap.manifest({ metadata: { ...CONFIG, name: 'wsid-route', labels, annotations } }));
  await cluster.settle();
  expect(cluster.list(ConfigMap).map(({ metadata }) => metadata.name)).toEqual(['wsid-route']);
  await cluster.delete(Deployment, deployment);
  await cluster.settle();
  expect(cluster.list(ConfigMap)).toHaveLength(2);
});
