import type { Rbac } from './rbac';
import { ClusterRole, ClusterRoleBinding, Role, RoleBinding, ServiceAccount } from '../kind/built-in';
import type { Manifest, ObjectName } from '../object/object';
import type { Labels } from '../selector/labels';

/** A ServiceAccount that holds these rules. */
export function rbacObjects(account: Required<ObjectName>, rbac: Rbac, labels: Labels): Manifest[] {
  const subjects = [{ kind: ServiceAccount.kind, ...account }];
  // Named for the account's namespace too, so that two installations do not overwrite each other's.
  const name = `${account.name}:${account.namespace}`;
  const roleRef = { apiGroup: Role.group, name };

  const clusterWide = [
    ClusterRole.manifest({ metadata: { name, labels }, rules: rbac.cluster }),
    ClusterRoleBinding.manifest({
      metadata: { name, labels },
      subjects,
      roleRef: { ...roleRef, kind: ClusterRole.kind },
    }),
  ];
  return [
    ServiceAccount.manifest({ metadata: { ...account, labels } }),
    ...(rbac.cluster.length > 0 ? clusterWide : []),
    ...Object.entries(rbac.namespaces).flatMap(([namespace, rules]) => [
      Role.manifest({ metadata: { name, namespace, labels }, rules }),
      RoleBinding.manifest({
        metadata: { name, namespace, labels },
        subjects,
        roleRef: { ...roleRef, kind: Role.kind },
      }),
    ]),
  ];
}
