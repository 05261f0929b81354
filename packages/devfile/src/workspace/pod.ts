import { Annotation, type DevWorkspace, type Template } from '@evenkeel/devworkspace-api';
import {
  type Manifest,
  parseDuration,
  type PersistentVolumeClaim,
  type Volume,
  type VolumeMount,
} from '@evenkeel/runtime';
import { AUTOMOUNT_FAILED, type Automounts } from '../automount/automounts';
import { ASKPASS_MOUNT, ASKPASS_VOLUME } from '../automount/ssh';
import { tokenVolumes } from '../automount/tokens';
import { REGISTRY_VOLUME, RESTORE_CONTAINER, restoreContainer, wantsRestore } from '../containers/backup';
import { type Containers, devfileContainers, mapContainers } from '../containers/containers';
import { commonVariables, withVariables, workspaceVariables } from '../containers/environment';
import { projectCloneContainer, withConfiguredInitContainers } from '../containers/init-containers';
import { withCaps } from '../containers/resources';
import type { PostStartMode } from '../events/scripts';
import { step } from '../failure';
import { LIMITS } from '../limits';
import { overriddenVolumeNames } from '../overrides/overrides';
import type { ClaimInputs } from '../storage/claim';
import { validateProjects } from '../template/projects';
import { checkMountPaths, checkVolumeNames, withAutomounts } from './attach-automounts';
import { METADATA_MOUNT, METADATA_VARIABLES, metadataVolume } from './metadata';
import { DEVFILE_FAILED, type ResolvedWorkspace } from './resolve';
import { provideStorage } from './volumes';

/** What `planPod` needs to know of the cluster. */
export interface PodInputs extends ClaimInputs {
  readonly automounts: Automounts;
  /** The address at which pods reach the API server. It is exempted from the proxy. */
  readonly apiServerHost?: string;
  /** Whether an earlier start has given it projects, so that it can start without a backup to restore. */
  readonly hasProjects?: boolean;
}

/** The parts of a workspace's pod that do not depend on its routing or its account. */
export interface PodPlan extends Containers {
  readonly volumes: readonly Volume[];
  /** For every container, those that routing adds included. */
  readonly commonMounts: readonly VolumeMount[];
  /** To create if absent. A claim is never updated. */
  readonly claim?: Manifest<PersistentVolumeClaim>;
}

/** Turns a resolved devfile into containers, volumes and a claim. */
export function planPod(
  workspace: DevWorkspace,
  { template, storageType }: ResolvedWorkspace,
  inputs: PodInputs,
): PodPlan {
  const { entries } = inputs.automounts;
  const bare = allContainers(workspace, template, inputs);
  const tokens = step('Failed to mount ServiceAccount tokens to workspace', 'BadRequest', () =>
    tokenVolumes(inputs.config.workspace.serviceAccount.serviceAccountTokens),
  );
  const builtIn = [
    ...tokens.map(({ volume }) => volume),
    ASKPASS_VOLUME,
    ...(restores(bare) ? [REGISTRY_VOLUME] : []),
  ];
  const volumes = [...builtIn, ...entries.flatMap(({ volume }) => volume ?? [])];
  step(AUTOMOUNT_FAILED, 'InfrastructureFailure', () => checkMountPaths(entries, bare));
  // Storage comes first: a persistent volume becomes a directory of the claim, which frees its name.
  const storage = step('Error provisioning storage', 'InfrastructureFailure', () => {
    const otherVolumes = [...volumes.map(({ name }) => name), ...overriddenVolumeNames(template)];
    return provideStorage(workspace, template, bare, { ...inputs, type: storageType, otherVolumes });
  });
  step(AUTOMOUNT_FAILED, 'InfrastructureFailure', () =>
    checkVolumeNames(entries, [...builtIn, ...storage.volumes]),
  );
  const mounted = mapContainers(storage, (container) => withAutomounts(container, entries));
  step(DEVFILE_FAILED, 'BadRequest', () => checkSize(mounted));
  return {
    ...storage,
    ...mapContainers(mounted, (container) => withVariables(container, METADATA_VARIABLES)),
    volumes: [...volumes, ...storage.volumes, metadataVolume(workspace)],
    commonMounts: [...tokens.map(({ mount }) => mount), ASKPASS_MOUNT, METADATA_MOUNT],
  };
}

/** Whether the pod may need the credentials of the backup registry. */
export function restores({ initContainers }: Pick<Containers, 'initContainers'>): boolean {
  return initContainers.some(({ name }) => name === RESTORE_CONTAINER);
}

function allContainers(workspace: DevWorkspace, template: Template, inputs: PodInputs): Containers {
  const { config, apiServerHost } = inputs;
  const settings = config.workspace;
  const common = commonVariables(workspace, config, apiServerHost);
  const own = step(DEVFILE_FAILED, 'BadRequest', () =>
    devfileContainers(template, settings, postStartMode(workspace, inputs)),
  );
  const shared = step('Failed to process workspace environment variables', 'BadRequest', () =>
    workspaceVariables(template),
  );
  const { containers, initContainers } = mapContainers(own, (container) =>
    withVariables(container, [...common, ...shared]),
  );
  step('Invalid devfile', 'BadRequest', () => validateProjects(template));
  const fetch = step(DEVFILE_FAILED, 'BadRequest', () => wantsRestore(template))
    ? step('Failed to set up workspace-restore init container', 'InfrastructureFailure', () =>
        restoreContainer(workspace, template, inputs, common),
      )
    : step('Failed to set up project-clone init container', 'InfrastructureFailure', () =>
        projectCloneContainer(template, settings, common),
      );
  return {
    containers,
    initContainers: step('Failed to merge init containers', 'BadRequest', () =>
      withConfiguredInitContainers([...fetch, ...initContainers], template, settings).map((it) =>
        withCaps(it, settings.containerResourceCaps),
      ),
    ),
  };
}

/** Shared variables and mounts are repeated in each container, so a small devfile can make a huge pod. */
function checkSize({ containers, initContainers }: Containers): void {
  let size = 0;
  for (const container of [...containers, ...initContainers]) {
    size += JSON.stringify(container).length;
    if (size > LIMITS.expandedSize)
      throw new Error(`the containers are larger than the limit of ${LIMITS.expandedSize / 2 ** 20} MiB`);
  }
}

function postStartMode({ metadata }: DevWorkspace, { config, automounts }: PodInputs): PostStartMode {
  const { postStartTimeout } = config.workspace;
  const seconds = (milliseconds: number): number => Math.max(0, Math.ceil(milliseconds / 1000));
  return {
    timeoutSeconds: postStartTimeout ? seconds(parseDuration(postStartTimeout)) : undefined,
    debugSeconds:
      metadata.annotations?.[Annotation.debugStart] === 'true'
        ? seconds(config.progressTimeoutMs)
        : undefined,
    startsSshAgent: config.enableExperimentalFeatures && automounts.hasSshPassphrase,
  };
}
