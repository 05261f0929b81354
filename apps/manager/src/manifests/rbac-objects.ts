import {
  ClusterRole,
  ClusterRoleBinding,
  type Manifest,
  Namespace,
  rbacFor,
  Role,
  RoleBinding,
  ServiceAccount,
} from '@evenkeel/runtime';
import { managerAccountOf } from '../controllers/webhook-config';
import type { Settings } from '../settings/settings';

/** The operator's namespace and ServiceAccount, with the least rights under which these settings run. */
export function rbacObjects(settings: Settings): Manifest[] {
  const { watchNamespaces, leaderElection, metrics } = settings;
  const rbac = rbacFor(
    settings.controllers.map((entry) => entry.create(settings)),
    { watchNamespaces, leaderElection, metrics: { authorize: metrics?.secure } },
  );
  const account = { name: managerAccountOf(settings), namespace: settings.namespace };
  const subjects = [{ kind: ServiceAccount.kind, ...account }];
  // Named for the account's namespace too, so that two installations do not overwrite each other's.
  const name = `${account.name}:${settings.namespace}`;
  const roleRef = { apiGroup: Role.group, name };

  const clusterWide = [
    ClusterRole.manifest({ metadata: { name }, rules: rbac.cluster }),
    ClusterRoleBinding.manifest({
      metadata: { name },
      subjects,
      roleRef: { ...roleRef, kind: ClusterRole.kind },
    }),
  ];
  return [
    Namespace.manifest({ metadata: { name: settings.namespace } }),
    ServiceAccount.manifest({ metadata: account }),
    ...(rbac.cluster.length > 0 ? clusterWide : []),
    ...Object.entries(rbac.namespaces).flatMap(([namespace, rules]) => [
      Role.manifest({ metadata: { name, namespace }, rules }),
      RoleBinding.manifest({
        metadata: { name, namespace },
        subjects,
        roleRef: { ...roleRef, kind: Role.kind },
      }),
    ]),
  ];
}
