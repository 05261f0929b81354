import {
  Attribute,
  type DevWorkspace,
  type EffectiveConfig,
  type Template,
} from '@evenkeel/devworkspace-api';
import { type Container, type EnvVar, stringAt, type Volume, type VolumeMount } from '@evenkeel/runtime';
import { attribute, booleanAttribute } from '../template/attributes';
import { containersOf, DEFAULT_PROJECTS_ROOT, PROJECTS_VOLUME } from '../template/components';
import { commonVariables, variables } from './environment';
import { configuredResources, toRequirements, withCaps } from './resources';

// The two containers that move a workspace's projects to and from a registry.

export const RESTORE_CONTAINER = 'workspace-restore';
export const REGISTRY_SECRET = 'devworkspace-backup-registry-auth';

/** Optional, since a registry may be open, and a workspace that has its files needs none. */
export const REGISTRY_VOLUME: Volume = {
  name: 'registry-auth-secret',
  secret: { secretName: REGISTRY_SECRET, optional: true },
};
const REGISTRY_MOUNT = { name: REGISTRY_VOLUME.name, mountPath: '/tmp/.docker', readOnly: true };

export function wantsRestore(template: Template): boolean {
  return booleanAttribute(template, Attribute.restore) === true && containersOf(template).length > 0;
}

/** The init container that fills empty projects from a backup. One that has had projects needs no source. */
export function restoreContainer(
  workspace: DevWorkspace,
  template: Template,
  { config, hasProjects }: { readonly config: EffectiveConfig; readonly hasProjects?: boolean },
  common: readonly EnvVar[],
): Container[] {
  const source = attribute(template, Attribute.restoreSource) ?? artifactOf(workspace, config);
  const isGiven = typeof source === 'string' && source.trim() !== '';
  // With no source it still runs: only the container can tell whether an earlier restore ever ended.
  if (!isGiven && !hasProjects) {
    throw new Error(
      source === undefined
        ? `set workspace.backupCronJob.registry.path, or the attribute ${Attribute.restoreSource}`
        : `attribute ${Attribute.restoreSource} must be the name of a backup`,
    );
  }
  if (!config.helperImage) {
    if (hasProjects) return [];
    throw new Error('the manager has no project clone image to restore with');
  }
  const { env = [], imagePullPolicy = config.workspace.imagePullPolicy } = config.workspace.restore ?? {};
  return [
    {
      ...helper(config, '--restore'),
      name: RESTORE_CONTAINER,
      imagePullPolicy,
      env: [
        ...env,
        ...common,
        ...variables({ PROJECTS_ROOT: DEFAULT_PROJECTS_ROOT }),
        ...registryVariables(config, isGiven ? source.trim() : undefined),
      ],
      volumeMounts: [{ name: PROJECTS_VOLUME, mountPath: DEFAULT_PROJECTS_ROOT }, REGISTRY_MOUNT],
    },
  ];
}

/** The container of a backup Job. `data` holds the directory `projects`. */
export function backupContainer(
  workspace: DevWorkspace,
  config: EffectiveConfig,
  { data, scratch }: Record<'data' | 'scratch', Omit<VolumeMount, 'mountPath'>>,
  apiServerHost?: string,
): Container {
  const { imagePullPolicy, containerSecurityContext, containerResourceCaps } = config.workspace;
  const container = {
    ...helper(config, '--backup'),
    name: 'backup-workspace',
    imagePullPolicy,
    securityContext: {
      ...(!containerSecurityContext.privileged && { allowPrivilegeEscalation: false }),
      ...containerSecurityContext,
    },
    env: [
      ...commonVariables(workspace, config, apiServerHost),
      ...variables({ BACKUP_SOURCE_PATH: `/workspace/${PROJECTS_VOLUME}`, TMPDIR: '/scratch' }),
      ...registryVariables(config, artifactOf(workspace, config)),
    ],
    volumeMounts: [
      { ...data, mountPath: '/workspace', readOnly: true },
      { ...scratch, mountPath: '/scratch' },
      REGISTRY_MOUNT,
    ],
  };
  return withCaps(container, containerResourceCaps);
}

/** Empty if none is configured. */
export function registryPathOf({ workspace }: EffectiveConfig): string {
  return (stringAt(workspace.backupCronJob, 'registry', 'path') ?? '').trim().replace(/\/$/, '');
}

/** The configured registry's host, if it is OpenShift's own. No other is ever sent a pod's token. */
export function tokenHostOf(config: EffectiveConfig): string | undefined {
  const [host = ''] = registryPathOf(config).split('/');
  const isOwn =
    /^(image-registry\.openshift-image-registry\.svc(\.cluster\.local)?(:\d+)?$|default-route-openshift-image-registry\.)/;
  return config.platform === 'openshift' && isOwn.test(host) ? host : undefined;
}

function helper({ helperImage, workspace }: EffectiveConfig, mode: string): Omit<Container, 'name'> {
  // Not among the configuration's defaults, where they would mark every running workspace as outdated.
  const { limits, requests } = workspace.restore?.resources ?? {};
  const resources = {
    limits: { memory: '1Gi', cpu: '500m', ...limits },
    requests: { memory: '128Mi', cpu: '100m', ...requests },
  };
  return {
    image: helperImage,
    command: ['/workspace-recovery.sh'],
    args: [mode],
    resources: toRequirements(configuredResources(resources)),
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
}

function artifactOf({ metadata }: DevWorkspace, config: EffectiveConfig): string | undefined {
  const path = registryPathOf(config);
  return path ? `${path}/${metadata.namespace ?? ''}/${metadata.name}:latest` : undefined;
}

function registryVariables(config: EffectiveConfig, artifact: string | undefined): EnvVar[] {
  return variables({
    ORAS_EXTRA_ARGS: config.workspace.backupCronJob?.oras?.extraArgs,
    BACKUP_IMAGE: artifact,
    REGISTRY_AUTH_FILE: `${REGISTRY_MOUNT.mountPath}/.dockerconfigjson`,
    REGISTRY_TOKEN_HOST: tokenHostOf(config),
  });
}
