import type { DevWorkspace, Template } from '@evenkeel/devworkspace-api';
import type { Container, Manifest, PersistentVolumeClaim, Volume, VolumeMount } from '@evenkeel/runtime';
import { type Containers, mapContainers } from '../containers/containers';
import { compact, repeated } from '../lists';
import { claimFor, type ClaimInputs, sizeOf } from '../storage/claim';
import { persistentVolumes, type StorageType, volumesInUse } from '../storage/storage-type';
import { PROJECTS_VOLUME, type WithVolume } from '../template/components';
import { idOf } from '../template/identity';

const REWRITE_FAILED = 'Could not rewrite container volume mounts';

interface StorageInputs extends ClaimInputs {
  readonly type: StorageType;

  /** The pod's volumes that are no components. Their mounts are left alone. */
  readonly otherVolumes: readonly string[];
}

interface Storage extends Containers {
  readonly volumes: readonly Volume[];
  readonly claim?: Manifest<PersistentVolumeClaim>;
}

/** Backs each volume component with an emptyDir or with a directory of the claim. */
export function provideStorage(
  workspace: DevWorkspace,
  template: Template,
  pod: Containers,
  inputs: StorageInputs,
): Storage {
  const declared = volumesInUse(template);
  const [duplicate] = repeated(declared.map(({ name }) => name));
  if (duplicate !== undefined)
    throw new Error(`${REWRITE_FAILED}: volume component '${duplicate}' is defined multiple times`);

  const persistent = persistentVolumes(template, inputs.type);
  const isShared = inputs.type === 'per-user';
  const claim = persistent.length > 0 ? claimFor(workspace, persistent, inputs) : undefined;
  const claimName = claim?.metadata.name;

  // The clone container mounts the projects even when no component does.
  const isMounted = [...pod.containers, ...pod.initContainers].some(({ volumeMounts }) =>
    volumeMounts?.some(({ name }) => name === PROJECTS_VOLUME),
  );
  const volumes = new Map<string, WithVolume>(
    isMounted ? [[PROJECTS_VOLUME, { name: PROJECTS_VOLUME, volume: {} }]] : [],
  );
  for (const volume of declared) volumes.set(volume.name, volume);

  const rewrite = (mount: VolumeMount, container: Container): VolumeMount => {
    const component = volumes.get(mount.name);
    if (!component && !inputs.otherVolumes.includes(mount.name)) {
      throw new Error(
        `${REWRITE_FAILED}: container '${container.name}' references undefined volume '${mount.name}'`,
      );
    }
    if (!claimName || !component || component.volume.ephemeral) return mount;
    return { ...mount, name: claimName, subPath: isShared ? `${idOf(workspace)}/${mount.name}` : mount.name };
  };
  return {
    ...mapContainers(pod, (container) =>
      compact({
        ...container,
        volumeMounts: container.volumeMounts?.map((mount) => rewrite(mount, container)),
      }),
    ),
    volumes: [
      ...[...volumes.values()].filter(({ volume }) => !claimName || volume.ephemeral).map(emptyDir),
      ...(claimName ? [{ name: claimName, persistentVolumeClaim: { claimName } }] : []),
    ],
    claim,
  };
}

function emptyDir(component: WithVolume): Volume {
  return { name: component.name, emptyDir: compact({ sizeLimit: sizeOf(component)?.toString() }) };
}
