import {
  ClusterRole,
  ClusterRoleBinding,
  jsonEqual,
  type KubeObject,
  type PolicyRule,
  Role,
  RoleBinding,
  valueAt,
} from '@evenkeel/runtime';
import type { Grantor } from '../api/request';
import type { Stored } from '../api/resource';
import { notFound, refused } from '../api/status-error';
import { RBAC_GROUP } from '../built-in/rbac';

type Binding = RoleBinding | ClusterRoleBinding;

const reviews = (ofIdentity: string, ...ofAccess: string[]): PolicyRule[] => [
  { apiGroups: ['authentication.k8s.io'], resources: [ofIdentity], verbs: ['create'] },
  { apiGroups: ['authorization.k8s.io'], resources: ofAccess, verbs: ['create'] },
];

const EVERYTHING = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
const EVERYONE: readonly PolicyRule[] = [
  ...reviews('selfsubjectreviews', 'selfsubjectaccessreviews', 'selfsubjectrulesreviews'),
  {
    verbs: ['get'],
    nonResourceURLs: [
      '/api',
      '/api/*',
      '/apis',
      '/apis/*',
      '/healthz',
      '/livez',
      '/openapi',
      '/openapi/*',
      '/readyz',
      '/version',
      '/version/',
    ],
  },
];

/** Of the roles that every cluster has, a part: whoever lacks that cannot hold the whole. */
const VIEW = {
  apiGroups: [''],
  resources: ['pods', 'pods/log', 'endpoints', 'replicationcontrollers'],
  verbs: ['get', 'list', 'watch'],
};
const STANDARD_ROLES = new Map<string, readonly PolicyRule[]>([
  ['cluster-admin', EVERYTHING],
  ...['view', 'edit', 'admin'].map((name): [string, PolicyRule[]] => [name, [VIEW]]),
  ['system:auth-delegator', reviews('tokenreviews', 'subjectaccessreviews')],
]);

/** One rule for each verb on each resource. */
function singleRights({
  verbs = [],
  apiGroups = [],
  resources = [],
  resourceNames,
  nonResourceURLs = [],
}: Partial<PolicyRule>): PolicyRule[] {
  const names = resourceNames?.map((name) => ({ resourceNames: [name] })) ?? [{}];
  const targets = [
    ...nonResourceURLs.map((url) => ({ nonResourceURLs: [url] })),
    ...apiGroups.flatMap((group) =>
      resources.flatMap((resource) =>
        names.map((name) => ({ apiGroups: [group], resources: [resource], ...name })),
      ),
    ),
  ];
  return targets.flatMap((target) => verbs.map((verb) => ({ ...target, verbs: [verb] })));
}

function covers(held: PolicyRule, right: PolicyRule): boolean {
  const allows = (
    field: keyof PolicyRule,
    isAlso: (own: string, wanted: string) => boolean = () => false,
  ): boolean =>
    (right[field] ?? []).every((wanted) =>
      held[field]?.some((own) => own === wanted || own === '*' || isAlso(own, wanted)),
    );
  return (
    allows('verbs') &&
    allows('apiGroups') &&
    allows('resources', (own, wanted) => own === wanted.replace(/^[^/]+(?=\/)/, '*')) &&
    allows('nonResourceURLs', (own, wanted) => own.endsWith('*') && wanted.startsWith(own.slice(0, -1))) &&
    (!held.resourceNames?.length || held.resourceNames.includes(right.resourceNames?.[0] ?? ''))
  );
}

/** Whoever aggregates roles could come by any right. */
function rulesOf(role: KubeObject): readonly PolicyRule[] {
  if (valueAt(role, 'aggregationRule')) return EVERYTHING;
  return (Role.is(role) || ClusterRole.is(role) ? role.rules : undefined) ?? [];
}

function rulesBoundBy({ roleRef, metadata }: Binding, stored: Stored): readonly PolicyRule[] | undefined {
  const isLocal = roleRef.kind === Role.kind;
  const role = stored
    .list(isLocal ? Role : ClusterRole)
    .find(
      ({ metadata: { name, namespace } }) =>
        name === roleRef.name && (!isLocal || namespace === metadata.namespace),
    );
  if (role && (Role.is(role) || ClusterRole.is(role))) return role.rules ?? [];
  return isLocal
    ? undefined
    : (STANDARD_ROLES.get(roleRef.name) ?? (roleRef.name.startsWith('system:') ? [] : undefined));
}

function isBinding(object: KubeObject): object is Binding {
  return RoleBinding.is(object) || ClusterRoleBinding.is(object);
}

function heldBy(grantor: Grantor, namespace: string | undefined, stored: Stored): PolicyRule[] {
  const { username, groups = [] } = grantor.user;
  const isTheirs = ({ subjects = [], metadata }: Binding): boolean =>
    (metadata.namespace ?? namespace) === namespace &&
    subjects.some(({ kind, name, namespace: home = metadata.namespace ?? '' }) =>
      kind === 'Group'
        ? groups.includes(name)
        : username === (kind === 'User' ? name : `system:serviceaccount:${home}:${name}`),
    );
  const bindings = [...stored.list(ClusterRoleBinding), ...stored.list(RoleBinding)]
    .filter(isBinding)
    .filter(isTheirs);
  return [
    ...EVERYONE,
    ...grantor.rulesIn(namespace),
    ...bindings.flatMap((binding) => rulesBoundBy(binding, stored) ?? []),
  ];
}

/** Nobody grants what they do not hold, unless they may `escalate` the role or `bind` it. */
export function assertNoEscalation(
  grantor: Grantor,
  object: KubeObject,
  old: KubeObject | undefined,
  /** The name in the request's path, which a create does not have. */
  pathName: string | undefined,
  stored: Stored,
): void {
  const kind = [Role, ClusterRole, RoleBinding, ClusterRoleBinding].find((its) => its.is(object));
  if (!kind) return;
  const content = ({ metadata, ...rest }: KubeObject): unknown => [
    rest,
    metadata.labels,
    metadata.annotations,
  ];
  if (old && jsonEqual(content(object), content(old))) return;

  const { name, namespace } = object.metadata;
  const [verb, role, roleName] = isBinding(object)
    ? ['bind', object.roleRef.kind === Role.kind ? Role : ClusterRole, object.roleRef.name]
    : ['escalate', kind, pathName];
  const held = heldBy(grantor, namespace, stored);
  const holds = (right: PolicyRule): boolean => held.some((rule) => covers(rule, right));
  if (
    holds({
      verbs: [verb],
      apiGroups: [RBAC_GROUP],
      resources: [role.plural],
      resourceNames: roleName ? [roleName] : [],
    })
  )
    return;

  const granted = isBinding(object) ? rulesBoundBy(object, stored) : rulesOf(object);
  if (!granted) throw notFound(role, roleName ?? '');
  const lacking = granted.flatMap(singleRights).filter((right) => !holds(right));
  if (lacking.length === 0) return;
  const rights = lacking.map((right) => JSON.stringify(right)).join(', ');
  throw refused(
    kind,
    name,
    `user "${grantor.user.username}" is attempting to grant RBAC permissions not currently held: ${rights}. Declare them in the controller's \`rules\`, or the verb ${verb}`,
  );
}
