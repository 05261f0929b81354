import type { Manifest, ManifestMeta } from '@evenkeel/runtime';

/** Label keys. Clients such as Eclipse Che select on them, so they never change. */
export const Label = {
  id: 'controller.devfile.io/devworkspace_id',
  name: 'controller.devfile.io/devworkspace_name',
  creator: 'controller.devfile.io/creator',
  source: 'controller.devfile.io/devworkspace-source',
  pvcType: 'controller.devfile.io/devworkspace_pvc_type',
  workspaceRbac: 'controller.devfile.io/workspace-rbac',
  watchConfigMap: 'controller.devfile.io/watch-configmap',
  watchSecret: 'controller.devfile.io/watch-secret',
  mount: 'controller.devfile.io/mount-to-devworkspace',
  gitCredential: 'controller.devfile.io/git-credential',
  gitTlsCredential: 'controller.devfile.io/git-tls-credential',
  pullSecret: 'controller.devfile.io/devworkspace_pullsecret',
  namespacedConfig: 'controller.devfile.io/namespaced-config',
  partOf: 'app.kubernetes.io/part-of',
} as const;

/** The value of `Label.partOf` on generated objects. */
export const PART_OF = 'devworkspace-operator';

/** Annotation keys. */
export const Annotation = {
  // On a DevWorkspace
  idOverride: 'controller.devfile.io/devworkspace_id_override',
  restrictedAccess: 'controller.devfile.io/restricted-access',
  debugStart: 'controller.devfile.io/debug-start',
  startedAt: 'controller.devfile.io/started-at',
  stoppedBy: 'controller.devfile.io/stopped-by',
  // On a DevWorkspaceTemplate or a DevWorkspaceOperatorConfig
  allowImportFrom: 'controller.devfile.io/allow-import-from',
  // On a Namespace
  podTolerations: 'controller.devfile.io/pod-tolerations',
  nodeSelector: 'controller.devfile.io/node-selector',
  // On an automounted object
  mountPath: 'controller.devfile.io/mount-path',
  mountAs: 'controller.devfile.io/mount-as',
  mountAccessMode: 'controller.devfile.io/mount-access-mode',
  mountReadOnly: 'controller.devfile.io/read-only',
  mountInclude: 'controller.devfile.io/mount-to-devworkspace-include',
  mountExclude: 'controller.devfile.io/mount-to-devworkspace-exclude',
  mountOnStart: 'controller.devfile.io/mount-on-start',
  // On a routing and its objects
  routingStarted: 'controller.devfile.io/devworkspace-started',
  endpointName: 'controller.devfile.io/endpoint_name',
  discoverableService: 'controller.devfile.io/discoverable-service',
} as const;

/** Keys of a devfile's `attributes`. */
export const Attribute = {
  // On the template
  storageType: 'controller.devfile.io/storage-type',
  externalConfig: 'controller.devfile.io/devworkspace-config',
  runtimeClass: 'controller.devfile.io/runtime-class',
  scc: 'controller.devfile.io/scc',
  projectClone: 'controller.devfile.io/project-clone',
  starterProject: 'controller.devfile.io/use-starter-project',
  bootstrap: 'controller.devfile.io/bootstrap-devworkspace',
  restore: 'controller.devfile.io/restore-workspace',
  restoreSource: 'controller.devfile.io/restore-source-image',
  // On the template or a component
  workspaceEnv: 'workspaceEnv',
  podOverrides: 'pod-overrides',
  // On a component
  containerOverrides: 'container-overrides',
  containerContribution: 'controller.devfile.io/container-contribution',
  mergeContribution: 'controller.devfile.io/merge-contribution',
  // Added by flattening
  importedBy: 'controller.devfile.io/imported-by',
  mergedContributions: 'controller.devfile.io/merged-contributions',
  endpointUrl: 'controller.devfile.io/endpoint-url',
} as const;

export const FinalizerName = {
  storage: 'storage.controller.devfile.io',
  rbac: 'rbac.controller.devfile.io',
  /** Found only on workspaces that early operators made. */
  serviceAccount: 'serviceaccount.controller.devfile.io',
  /** For the controllers of external routing classes. */
  routing: 'devworkspacerouting.controller.devfile.io',
} as const;

/** Where the operator runs and finds its global configuration, unless it is told otherwise. */
export const DEFAULT_NAMESPACE = 'devworkspace-controller';

/** The ServiceAccount that the operator runs as, unless it is told otherwise. */
export const DEFAULT_MANAGER_ACCOUNT = 'evenkeel';

/** che-operator works only while a pod has these labels and this account, to which it also grants rights. */
export const OPERATOR_IDENTITY = {
  serviceAccountName: 'devworkspace-controller-serviceaccount',
  labels: { 'app.kubernetes.io/name': 'devworkspace-controller', [Label.partOf]: PART_OF },
} as const;

export function isRestricted(metadata: ManifestMeta | undefined): boolean {
  return metadata?.annotations?.[Annotation.restrictedAccess] === 'true';
}

/** The entry by which what is made for an object inherits its restricted access, if it has one. */
export function restrictionOf({ metadata }: Manifest): Record<string, string> | undefined {
  const restricted = metadata.annotations?.[Annotation.restrictedAccess];
  return restricted ? { [Annotation.restrictedAccess]: restricted } : undefined;
}
