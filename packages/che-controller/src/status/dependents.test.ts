import { DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { ConfigMap, Service } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { CHE, cheCluster, ROUTING, routing } from '../che.fixture';
import { cheController } from '../index';

async function serving(served = routing()) {
  const cluster = createTestCluster({ controllers: cheController(), kinds: [CheClusterV1] });
  for (const object of [cheCluster(), served]) await cluster.create(object);
  await cluster.settle();
  return cluster;
}

test('a deleted CheCluster also waits for a routing with only sub-domains, but not for what that leaves', async () => {
  const cluster = await serving(routing({ m1: [{ name: 'web', targetPort: 3000 }] }));
  expect(cluster.list(ConfigMap)).toEqual([]);
  await cluster.delete(CheClusterV1, CHE);
  await cluster.settle();
  expect(cluster.get(CheClusterV1, CHE)?.status.devworkspaceStatus.message).toMatch('there are 1 ');

  const service = { ...ROUTING, name: 'wsid-service' };
  await cluster.patch(Service, service, { metadata: { finalizers: ['example.test/kept'] } });
  await cluster.delete(DevWorkspaceRouting, ROUTING);
  await cluster.settle();
  expect(cluster.get(Service, service)).toBeDefined();
  expect(cluster.get(CheClusterV1, CHE)).toBeUndefined();
});

test('a second CheCluster fails no routing that the first already serves', async () => {
  const cluster = await serving();
  const { status } = cluster.get(DevWorkspaceRouting, ROUTING);
  await cluster.create(cheCluster({ server: { cheHost: 'other.test' } }, { namespace: 'another' }));
  await cluster.settle();
  expect(cluster.get(DevWorkspaceRouting, ROUTING).status).toEqual({ ...status, phase: 'Ready' });
});
