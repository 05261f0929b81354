import { setTimeout as delay } from 'node:timers/promises';
import type { ClusterAccess, LocalCluster } from '@evenkeel/local-cluster';
import {
  ClusterRole,
  ClusterRoleBinding,
  type ObjectName,
  ServiceAccount,
  SubjectAccessReview,
} from '@evenkeel/runtime';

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
  const user = `system:serviceaccount:${account.namespace}:${account.name}`;
  const spec = { user, resourceAttributes: { verb: '*', group: '*', resource: '*' } };
  while (!(await cluster.client.create(SubjectAccessReview.manifest({ metadata: {}, spec }))).status?.allowed)
    await delay(POLL_MS, undefined, { signal });
  return access;
}
