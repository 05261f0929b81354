import { definedWebhooks, type Webhook } from '../admission/webhook';
import { type Controllers, flattenControllers } from '../definition/controller';
import type { PolicyRule } from '../kind/built-in-parts';
import { type Grant, namespacesOf } from '../access/grant';

/** The options of a manager that change the rights it needs. */
export interface RbacOptions {
  /** As given to the manager. With them, namespaced kinds need only Roles. */
  readonly watchNamespaces?: readonly string[];
  /** As given to the manager. */
  readonly leaderElection?: { readonly namespace: string; readonly name: string; readonly shards?: number };
  /** As given to the manager. */
  readonly metrics?: { readonly authorize?: boolean };
  /** As given to the manager. */
  readonly admission?: { readonly webhooks: readonly Webhook[] };
}

/** The rules for one ClusterRole, and for a Role in each namespace. */
export interface Rbac {
  readonly cluster: PolicyRule[];
  readonly namespaces: Record<string, PolicyRule[]>;
}

function managerGrants({ leaderElection, metrics, admission }: RbacOptions): Grant[] {
  const grants = definedWebhooks(admission?.webhooks ?? []).flatMap(({ access }) => access.grants);
  if (leaderElection) {
    const lease = { group: 'coordination.k8s.io', resource: 'leases', where: [leaderElection.namespace] };
    grants.push(
      // A replica's own Lease is named after its identity, which no rule can know beforehand.
      { ...lease, verbs: leaderElection.shards ? ['create', 'list', 'update', 'delete'] : ['create'] },
      { ...lease, verbs: ['get', 'update'], names: [leaderElection.name] },
    );
  }
  if (metrics?.authorize) {
    const review = { verbs: ['create'], where: 'cluster' } as const;
    grants.push(
      { ...review, group: 'authentication.k8s.io', resource: 'tokenreviews' },
      { ...review, group: 'authorization.k8s.io', resource: 'subjectaccessreviews' },
    );
  }
  return grants;
}

/** One rule for each resource, in an order that depends only on the content. */
function rulesOf(grants: readonly Grant[]): PolicyRule[] {
  const rules = new Map<string, PolicyRule>();
  for (const { group, resource, verbs, names } of grants) {
    const id = [group, resource, ...(names ?? [])].join(' ');
    rules.set(id, {
      apiGroups: [group],
      resources: [resource],
      ...(names && { resourceNames: names }),
      verbs: [...new Set([...(rules.get(id)?.verbs ?? []), ...verbs])].sort(),
    });
  }
  return [...rules].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, rule]) => rule);
}

/** The least RBAC under which a manager can run these controllers, derived from their declarations. */
export function rbacFor(controllers: Controllers, options: RbacOptions = {}): Rbac {
  const declared = flattenControllers(controllers).flatMap(({ declarations }) => declarations.access.grants);
  const grants = [...declared, ...managerGrants(options)];
  const scopeOf = (grant: Grant): readonly string[] | undefined =>
    namespacesOf(grant, options.watchNamespaces);
  const namespaces = [...new Set(grants.flatMap((grant) => scopeOf(grant) ?? []))].sort();
  return {
    cluster: rulesOf(grants.filter((grant) => !scopeOf(grant))),
    namespaces: Object.fromEntries(
      namespaces.map((namespace) => [
        namespace,
        rulesOf(grants.filter((grant) => scopeOf(grant)?.includes(namespace))),
      ]),
    ),
  };
}
