import { ClusterRoleBinding, ConfigMap, Role } from '@evenkeel/runtime';
import { EXPECTED, granter, strongRole, tryGrants } from '../contract/escalation.fixture';
import { createTestCluster } from '../index';

const trigger = ConfigMap.manifest({ metadata: { name: 'a' } });

test('a controller grants only what it holds, or may escalate or bind', async () => {
  let outcomes;
  const controller = granter(async (_, { client }) => void (outcomes ??= await tryGrants(client)));
  const cluster = createTestCluster({ controllers: [controller] });
  await cluster.create(strongRole);
  await cluster.create(trigger);
  await cluster.settle();
  expect(outcomes).toEqual(EXPECTED);
});

test('the refusal names the right, and a binding of the manager supplies it', async () => {
  const cluster = createTestCluster({
    controllers: [granter(async (_, { client }) => void (await client.create(strongRole)))],
  });
  await cluster.create(trigger);
  await expect(cluster.settle()).rejects.toThrow('"resources":["secrets"],"verbs":["list"]');
  await cluster.create(
    ClusterRoleBinding.manifest({
      metadata: { name: 'all' },
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin' },
      subjects: [{ kind: 'ServiceAccount', namespace: 'default', name: 'manager' }],
    }),
  );
  await cluster.reconcile(ConfigMap, trigger);
  expect(cluster.list(Role)).toHaveLength(1);
});
