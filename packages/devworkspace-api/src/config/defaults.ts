import type { OperatorSettings } from '../kinds/operator-settings';

/** The kind of cluster, which some defaults depend on. */
export type Platform = 'kubernetes' | 'openshift';

type With<T, Keys extends keyof T> = T & { readonly [Key in Keys]-?: NonNullable<T[Key]> };
type Section<Name extends keyof OperatorSettings> = NonNullable<OperatorSettings[Name]>;
type Workspace = Section<'workspace'>;
type Filled<Name extends keyof Workspace> = Required<NonNullable<Workspace[Name]>>;

/** Settings in which whatever has a default is present. */
export interface CompleteSettings {
  readonly enableExperimentalFeatures: boolean;
  readonly routing: With<Section<'routing'>, 'defaultRoutingClass'>;
  readonly webhook: With<Section<'webhook'>, 'replicas'>;
  readonly workspace: With<Workspace, keyof typeof WORKSPACE | keyof typeof KUBERNETES> & {
    readonly defaultStorageSize: Filled<'defaultStorageSize'>;
    readonly persistUserHome: Filled<'persistUserHome'>;
    readonly overrides: Filled<'overrides'>;
    readonly cleanupCronJob: Filled<'cleanupCronJob'>;
  };
}

const KUBERNETES = {
  podSecurityContext: { runAsUser: 1234, runAsGroup: 0, runAsNonRoot: true, fsGroup: 1234 },
  containerSecurityContext: {},
  overrides: {
    restrictedContainerOverrideFields: [
      'securityContext.privileged=true',
      'securityContext.runAsNonRoot=false',
      'securityContext.runAsUser=0',
      'securityContext.allowPrivilegeEscalation=true',
      'securityContext.procMount=Unmasked',
      'securityContext.capabilities.add',
    ],
    restrictedPodOverrideFields: [
      'hostNetwork=true',
      'hostPID=true',
      'hostIPC=true',
      'securityContext.runAsNonRoot=false',
      'securityContext.runAsUser=0',
      'volumes.hostPath',
    ],
  },
};

/** Security context constraints pick the user and police the pod there. */
const OPENSHIFT = {
  podSecurityContext: {},
  containerSecurityContext: {
    readOnlyRootFilesystem: false,
    runAsNonRoot: true,
    allowPrivilegeEscalation: false,
    capabilities: { drop: ['ALL'] },
  },
  overrides: { restrictedContainerOverrideFields: [], restrictedPodOverrideFields: [] },
};

const WORKSPACE = {
  imagePullPolicy: 'Always',
  deploymentStrategy: 'Recreate',
  pvcName: 'claim-devworkspace',
  defaultStorageSize: { common: '10Gi', perWorkspace: '10Gi' },
  persistUserHome: { enabled: false, disableInitContainer: false },
  serviceAccount: { disableCreation: false },
  idleTimeout: '15m',
  progressTimeout: '5m',
  ignoredUnrecoverableEvents: [],
  cleanupOnStop: false,
  defaultContainerResources: { limits: { memory: '256Mi' }, requests: { memory: '128Mi' } },
  projectClone: {
    resources: { limits: { memory: '1Gi', cpu: '1000m' }, requests: { memory: '128Mi', cpu: '100m' } },
  },
  cleanupCronJob: { enable: false, dryRun: false, retainTime: 2_592_000, schedule: '0 0 1 * *' },
} satisfies Workspace;

export function defaultSettings(platform: Platform): CompleteSettings {
  return {
    enableExperimentalFeatures: false,
    routing: { defaultRoutingClass: 'basic' },
    webhook: { replicas: 2 },
    workspace: { ...(platform === 'openshift' ? OPENSHIFT : KUBERNETES), ...WORKSPACE },
  };
}
