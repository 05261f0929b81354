import type { View } from '../cache/view';
import type { Action } from '../client/action';
import type { PolicyRule } from '../kind/built-in-parts';
import type { Kind } from '../kind/kind';

/** Some verbs on one resource that a controller needs. */
export interface Grant {
  readonly group: string;
  /** With its subresource, as RBAC writes it: `pods/exec`. */
  readonly resource: string;
  readonly verbs: readonly string[];
  readonly names?: readonly string[];
  readonly where: 'cluster' | 'watched' | readonly string[];
  /** The declared kind that gave `resource`, which the server may know by another name. */
  readonly kind?: Kind;
  readonly onlyIfServed?: View;
  /** The `wherePermitted` view that it lets read the whole cluster. */
  readonly widens?: View;
  /** Its absence is reported, but the controller runs. */
  readonly advisory?: boolean;
  /** The runtime uses it on the controller's behalf; the controller's client may not. */
  readonly runtimeOnly?: boolean;
}

/** One question for an access review. No namespace means the whole cluster. */
export interface Permission {
  readonly verb: string;
  readonly group: string;
  readonly resource: string;
  readonly namespace?: string;
  readonly name?: string;
}

export function resourceOf({ plural }: Kind, subresource: string | undefined): string {
  return subresource ? `${plural}/${subresource}` : plural;
}

export function grantsOfRule(rule: PolicyRule, where: Grant['where']): Grant[] {
  const { apiGroups = [], resources = [], verbs, resourceNames } = rule;
  const names = resourceNames?.length ? resourceNames : undefined;
  return apiGroups.flatMap((group) =>
    resources.map((resource) => ({ group, resource, verbs, names, where })),
  );
}

/** What the grant comes to, where the server serves its kind otherwise than declared. */
export function asServed(grant: Grant, served: Kind): Grant {
  const [, subresource] = grant.resource.split('/');
  const where = served.scope === 'Cluster' ? 'cluster' : grant.where === 'cluster' ? 'watched' : grant.where;
  // Status is then written through the object itself, which a controller that has no status never does.
  if (subresource === 'status' && !served.hasStatus)
    return { ...grant, resource: served.plural, where, advisory: true };
  return { ...grant, resource: resourceOf(served, subresource), where };
}

export function grantCovers(grant: Grant, { verb, group, resource, namespace, name }: Permission): boolean {
  const { verbs, names, where } = grant;
  return (
    (grant.group === group || grant.group === '*') &&
    (grant.resource === resource || grant.resource === '*') &&
    (verbs.includes(verb) || verbs.includes('*')) &&
    (!names || (name !== undefined && names.includes(name))) &&
    (typeof where === 'string' || (namespace !== undefined && where.includes(namespace)))
  );
}

export function permissionFor({ kind, verb, subresource, namespace, name }: Action): Permission {
  return { verb, group: kind.group, resource: resourceOf(kind, subresource), namespace, name };
}

/** The namespaces in which a grant is needed; undefined for the whole cluster. */
export function namespacesOf(
  { where }: Grant,
  watched: readonly string[] | undefined,
): readonly string[] | undefined {
  if (where === 'cluster') return undefined;
  return where === 'watched' ? watched : where;
}

export function permissionsOf(grant: Grant, watched: readonly string[] | undefined): Permission[] {
  const { group, resource, verbs, names = [undefined] } = grant;
  return (namespacesOf(grant, watched) ?? [undefined]).flatMap((namespace) =>
    verbs.flatMap((verb) => names.map((name) => ({ verb, group, resource, namespace, name }))),
  );
}

/** As kubectl names it: `deployments.apps/scale`. */
export function describeResource({ group, resource, name }: Permission): string {
  return `${group ? resource.replace(/\/|$/, `.${group}$&`) : resource}${name ? ` "${name}"` : ''}`;
}

export function describePermission(permission: Permission): string {
  const { verb, namespace } = permission;
  return `${verb} ${describeResource(permission)} ${namespace ? `in namespace ${namespace}` : 'cluster-wide'}`;
}
