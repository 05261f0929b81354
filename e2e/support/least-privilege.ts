import type { ClusterAccess, LocalCluster } from '@evenkeel/local-cluster';
import {
  ClusterRole,
  ClusterRoleBinding,
  type Controllers,
  Namespace,
  type PolicyRule,
  rbacFor,
  type RbacOptions,
  Role,
  RoleBinding,
} from '@evenkeel/runtime';
import { eventually } from './eventually';
import { request } from './request';

export interface LeastPrivilegeOptions extends RbacOptions {
  /** Default: `manager` in `default`. */
  readonly account?: { readonly name: string; readonly namespace: string };
}

/** The authorizer learns of a binding from a watch, a moment after it is stored. */
async function waitForGrant(cluster: LocalCluster, user: string, rules: PolicyRule[], namespace?: string) {
  const rule = rules.at(-1);
  if (!rule) return;
  const [resource, subresource] = (rule.resources?.[0] ?? '').split('/');
  const resourceAttributes = {
    ...{ namespace, resource, subresource },
    ...{ group: rule.apiGroups?.[0], verb: rule.verbs[0], name: rule.resourceNames?.[0] },
  };
  await eventually(async () => {
    const { body } = await request(`${cluster.server}/apis/authorization.k8s.io/v1/subjectaccessreviews`, {
      ...cluster,
      body: { spec: { user, resourceAttributes } },
    });
    if (JSON.parse(body).status.allowed !== true)
      throw new Error(`${user} has not got its grant yet: ${body}`);
  });
}

/** A ServiceAccount that holds exactly `rbacFor(controllers, options)`. Its roles are named `NAMESPACE-NAME`. */
export async function leastPrivilege(
  cluster: LocalCluster,
  controllers: Controllers,
  { account = { name: 'manager', namespace: 'default' }, ...options }: LeastPrivilegeOptions = {},
): Promise<ClusterAccess> {
  const { client } = cluster;
  const access = await cluster.serviceAccount(account);
  const rbac = rbacFor(controllers, options);
  const name = `${account.namespace}-${account.name}`;
  const user = `system:serviceaccount:${account.namespace}:${account.name}`;
  const binding = (kind: string) => ({
    subjects: [{ kind: 'ServiceAccount', ...account }],
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name },
  });

  await client.apply(ClusterRole.manifest({ metadata: { name }, rules: rbac.cluster }));
  await client.apply(ClusterRoleBinding.manifest({ metadata: { name }, ...binding('ClusterRole') }));
  await waitForGrant(cluster, user, rbac.cluster);
  for (const [namespace, rules] of Object.entries(rbac.namespaces)) {
    await client.apply(Namespace.manifest({ metadata: { name: namespace } }));
    await client.apply(Role.manifest({ metadata: { name, namespace }, rules }));
    await client.apply(RoleBinding.manifest({ metadata: { name, namespace }, ...binding('Role') }));
    await waitForGrant(cluster, user, rules, namespace);
  }
  return access;
}
