import { among, pathSegment, subdomain } from '../rules/checks';
import { checked, eachOf, forbidden, hasChanged, noneOf, required } from '../rules/problems';
import type { Problems, Rulebook } from '../rules/rules';

export const RBAC_GROUP = 'rbac.authorization.k8s.io';

const keepsRole = (binding: object, old: object): Problems =>
  hasChanged(binding, old, 'roleRef') && 'roleRef: Invalid value: cannot change roleRef';

export const RBAC: Rulebook = {
  PolicyRule: {
    check: (rule) =>
      rule.nonResourceURLs
        ? noneOf(rule, ['apiGroups', 'resources', 'resourceNames'], 'the rule is about nonResourceURLs')
        : [
            !rule.apiGroups && required('apiGroups', 'the core group is ""'),
            !rule.resources && required('resources'),
          ],
  },
  Role: {
    check: ({ rules }) =>
      eachOf(
        'rules',
        rules,
        (rule) => rule.nonResourceURLs && forbidden('nonResourceURLs', 'only a ClusterRole has them'),
      ),
  },
  AggregationRule: { required: ['clusterRoleSelectors'] },
  RoleRef: {
    defaults: { apiGroup: RBAC_GROUP },
    fields: { apiGroup: among(RBAC_GROUP), kind: among('Role', 'ClusterRole'), name: pathSegment },
  },
  Subject: {
    complete: ({ kind, apiGroup }) => kind !== 'ServiceAccount' && !apiGroup && { apiGroup: RBAC_GROUP },
    fields: { kind: among('ServiceAccount', 'User', 'Group') },
    check: ({ kind, apiGroup, name }) =>
      kind === 'ServiceAccount'
        ? [checked('apiGroup', apiGroup, among('')), checked('name', name, subdomain)]
        : checked('apiGroup', apiGroup, among(RBAC_GROUP)),
  },
  SubjectAccessReview: {
    check: ({ metadata }) =>
      Object.values(metadata ?? {}).some(Boolean) && forbidden('metadata', 'must be empty'),
  },
  SubjectAccessReviewSpec: {
    oneOf: ['resourceAttributes', 'nonResourceAttributes'],
    check: ({ user, groups }) => !user && !groups && required('user', 'or groups'),
  },
  LabelSelectorAttributes: { unchecked: ['requirements'], oneOf: ['rawSelector', 'requirements'] },
  FieldSelectorAttributes: { oneOf: ['rawSelector', 'requirements'] },
  RoleBinding: { checkUpdate: keepsRole },
  ClusterRoleBinding: {
    check: ({ roleRef, subjects }) => [
      checked('roleRef.kind', roleRef?.kind, among('ClusterRole')),
      eachOf(
        'subjects',
        subjects,
        ({ kind, namespace }) => kind === 'ServiceAccount' && !namespace && required('namespace'),
      ),
    ],
    checkUpdate: keepsRole,
  },
};
