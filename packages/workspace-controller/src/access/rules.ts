import type { AccessRule, PolicyRule } from '@evenkeel/runtime';

const READ = ['get', 'list', 'watch'];
const EDIT = ['get', 'list', 'create', 'patch', 'update', 'delete'];

/** Enough for an editor to stop its workspace, and no more than whoever made that workspace has. */
export const EDIT_WORKSPACES: PolicyRule = {
  apiGroups: ['workspace.devfile.io'],
  resources: ['devworkspaces'],
  verbs: ['get', 'watch', 'list', 'patch', 'update'],
};

/** What the tools in a workspace may do in its namespace. */
export const WORKSPACE_RULES: readonly PolicyRule[] = [
  { apiGroups: [''], resources: ['pods/exec'], verbs: ['create'] },
  { apiGroups: [''], resources: ['pods'], verbs: READ },
  { apiGroups: ['metrics.k8s.io'], resources: ['pods'], verbs: READ },
  { apiGroups: ['apps', 'extensions'], resources: ['deployments', 'replicasets'], verbs: READ },
  { apiGroups: [''], resources: ['secrets'], verbs: EDIT },
  { apiGroups: [''], resources: ['configmaps'], verbs: EDIT },
  EDIT_WORKSPACES,
  { apiGroups: ['controller.devfile.io'], resources: ['devworkspaceroutings'], verbs: READ },
  {
    apiGroups: ['workspace.devfile.io'],
    resources: ['devworkspacetemplates'],
    verbs: ['get', 'create', 'patch', 'update', 'delete', 'list', 'watch'],
  },
];

export const USE_SCC: PolicyRule = {
  apiGroups: ['security.openshift.io'],
  resources: ['securitycontextconstraints'],
  verbs: ['use'],
};

export const IMAGE_PULLER = 'system:image-puller';

/** Kubernetes lets the manager hand out only what it has itself. */
export const GRANTED_RULES: readonly AccessRule[] = [
  ...WORKSPACE_RULES,
  USE_SCC,
  {
    apiGroups: ['rbac.authorization.k8s.io'],
    resources: ['clusterroles'],
    resourceNames: [IMAGE_PULLER],
    verbs: ['bind'],
  },
];
