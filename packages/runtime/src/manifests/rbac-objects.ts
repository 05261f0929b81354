import type { Rbac } from './rbac';
import { ClusterRole, ClusterRoleBinding, Role, RoleBinding, ServiceAccount } from '../kind/built-in';
import type { PolicyRule } from '../kind/built-in-parts';
import type { Manifest, ObjectName } from '../object/object';
import type { Labels } from '../selector/labels';

/** A ServiceAccount that holds these rules. */
export function rbacObjects(account: Required<ObjectName>, rbac: Rbac, labels: Labels): Manifest[] {
  const subjects = [{ kind: ServiceAccount.kind, ...account }];
  // Named for the account's namespace too, so that two installations do not overwrite each other's.
  const name = `${account.name}:${account.namespace}`;
  const grant = (rules: PolicyRule[], namespace?: string): Manifest[] => {
    const [role, binding] = namespace ? [Role, RoleBinding] : [ClusterRole, ClusterRoleBinding];
    const metadata = { name, ...(namespace && { namespace }), labels };
    const roleRef = { apiGroup: role.group, name, kind: role.kind };
    return [role.manifest({ metadata, rules }), binding.manifest({ metadata, subjects, roleRef })];
  };
  return [
    ServiceAccount.manifest({ metadata: { ...account, labels } }),
    ...(rbac.cluster.length > 0 ? grant(rbac.cluster) : []),
    ...Object.entries(rbac.namespaces).flatMap(([namespace, rules]) => grant(rules, namespace)),
  ];
}
