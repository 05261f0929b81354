import {
  ClusterRole,
  ClusterRoleBinding,
  ConfigMap,
  defineController,
  Role,
  RoleBinding,
  Secret,
} from '@evenkeel/runtime';
import { outcomeOf } from './world.fixture';

const apiGroup = 'rbac.authorization.k8s.io';
const rule = (resource, verbs, more = {}) => ({ apiGroups: [''], resources: [resource], verbs, ...more });
const metadata = (kind, name) => ({ name, ...(kind.scope === 'Namespaced' && { namespace: 'default' }) });
const role = (kind, name, ...rules) => kind.manifest({ metadata: metadata(kind, name), rules });
const binding = (kind, roleKind, name) =>
  kind.manifest({
    metadata: metadata(kind, `to-${name}`),
    roleRef: { apiGroup, kind: roleKind.kind, name },
    subjects: [{ kind: 'User', name: 'guest' }],
  });

/** A controller that makes roles and bindings. */
export const granter = (reconcile = async () => undefined) =>
  defineController({
    name: 'granter',
    for: ConfigMap,
    access: [
      ...[Role, ClusterRole, RoleBinding, ClusterRoleBinding].map((kind) => ({
        kind,
        verbs: ['get', 'create', 'patch'],
      })),
      { kind: Secret, verbs: ['get'], names: ['mine'], namespaces: ['default'] },
    ],
    rules: [
      { apiGroups: [apiGroup], resources: ['roles'], resourceNames: ['free'], verbs: ['escalate'] },
      { apiGroups: [apiGroup], resources: ['clusterroles'], resourceNames: ['edit'], verbs: ['bind'] },
    ],
    reconcile,
  });

/** An administrator makes it beforehand. */
export const strongRole = role(Role, 'strong', rule('secrets', ['list']));

const FORBIDDEN = '403 ForbiddenError';
const mine = rule('secrets', ['get'], { resourceNames: ['mine'] });
const GRANTS = [
  ['create', role(Role, 'reader', rule('configmaps', ['get', 'list']), mine), 'accepted'],
  ['create', role(Role, 'a', rule('configmaps', ['delete'])), FORBIDDEN],
  ['create', role(Role, 'a', rule('configmaps', ['*'])), FORBIDDEN],
  ['apply', role(Role, 'a', rule('secrets', ['get'])), FORBIDDEN],
  ['create', role(ClusterRole, 'a', mine), FORBIDDEN],
  ['create', role(ClusterRole, 'health', { nonResourceURLs: ['/healthz'], verbs: ['get'] }), 'accepted'],
  ['create', { ...role(ClusterRole, 'a'), aggregationRule: { clusterRoleSelectors: [{}] } }, FORBIDDEN],
  // A create's path has no name for the right to go by.
  ['create', role(Role, 'free', rule('pods', ['*'])), FORBIDDEN],
  ['apply', role(Role, 'free', rule('pods', ['*'])), 'accepted'],
  ['create', binding(RoleBinding, Role, 'reader'), 'accepted'],
  ['create', binding(RoleBinding, Role, 'strong'), FORBIDDEN],
  ['create', binding(RoleBinding, Role, 'absent'), '404 NotFoundError'],
  ['create', binding(RoleBinding, ClusterRole, 'edit'), 'accepted'],
  ['create', binding(ClusterRoleBinding, ClusterRole, 'cluster-admin'), FORBIDDEN],
  ['create', binding(ClusterRoleBinding, ClusterRole, 'system:auth-delegator'), FORBIDDEN],
];

export const EXPECTED = GRANTS.map(([, , outcome]) => outcome);

/** How each grant ends for a client with the granter's rights. */
export async function tryGrants(client): Promise<string[]> {
  const outcomes = [];
  for (const [verb, manifest] of GRANTS) outcomes.push(await outcomeOf(client[verb](manifest)));
  return outcomes;
}
