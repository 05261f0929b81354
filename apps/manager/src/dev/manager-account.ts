import { setTimeout as delay } from 'node:timers/promises';
import type { ClusterAccess, LocalCluster } from '@evenkeel/local-cluster';
import { ClusterRole, ClusterRoleBinding, type ObjectName, ServiceAccount, valueAt } from '@evenkeel/runtime';

const POLL_MS = 20;

/**
 * Credentials for the manager under `dev`. They are not the user's, because admission trusts the manager by
 * name. They allow everything, because a workspace's Kubernetes components may be of any kind.
 */
export async function managerAccess(
  cluster: LocalCluster,
  account: Required<ObjectName>,
  signal: AbortSignal,
): Promise<ClusterAccess> {
  const access = await cluster.serviceAccount(account);
  await cluster.client.apply(
    ClusterRoleBinding.manifest({
      metadata: { name: 'evenkeel-dev' },
      subjects: [{ kind: ServiceAccount.kind, ...account }],
      roleRef: { apiGroup: ClusterRole.group, kind: ClusterRole.kind, name: 'cluster-admin' },
    }),
  );
  // The authorizer learns of a binding a moment after it is stored.
  const review = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SubjectAccessReview',
    metadata: {},
    spec: {
      user: `system:serviceaccount:${account.namespace}:${account.name}`,
      resourceAttributes: { verb: '*', group: '*', resource: '*' },
    },
  };
  while (valueAt(await cluster.client.create(review), 'status', 'allowed') !== true)
    await delay(POLL_MS, undefined, { signal });
  return access;
}
