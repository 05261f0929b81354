import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import { step } from '../failure';
import { textAttribute } from '../template/attributes';
import {
  containersOf,
  mountsSources,
  PROJECTS_VOLUME,
  volumesOf,
  type WithVolume,
} from '../template/components';

/**
 * Where a workspace's files are kept: on its namespace's shared claim, on a claim of its own, or only in
 * its pod.
 */
export type StorageType = 'per-user' | 'per-workspace' | 'ephemeral';

/** The storage strategy that a template's attribute selects. */
export function storageTypeOf(template: Template): StorageType {
  return step('Error provisioning storage', 'BadRequest', () => {
    const type = textAttribute(template, Attribute.storageType) ?? '';
    if (type === '' || type === 'common') return 'per-user';
    if (type === 'per-user' || type === 'per-workspace' || type === 'ephemeral') return type;
    throw new Error(
      `configured storage type not supported: ${JSON.stringify(type)}; use per-user, per-workspace or ephemeral`,
    );
  });
}

/** The declared volumes, and `projects` if it is used without being declared. */
export function volumesInUse(template: Template): WithVolume[] {
  const declared = volumesOf(template);
  const isImplied =
    containersOf(template).some(mountsSources) && !declared.some(({ name }) => name === PROJECTS_VOLUME);
  return isImplied ? [...declared, { name: PROJECTS_VOLUME, volume: {} }] : declared;
}

export function persistentVolumes(template: Template, type: StorageType): WithVolume[] {
  return type === 'ephemeral' ? [] : volumesInUse(template).filter(({ volume }) => !volume.ephemeral);
}

/** The volumes, other than ephemeral ones, that a container mounts. */
export function mountedVolumes(template: Template): string[] {
  const mounted = containersOf(template).flatMap((component) => [
    ...(component.container.volumeMounts ?? []).map(({ name }) => name),
    ...(mountsSources(component) ? [PROJECTS_VOLUME] : []),
  ]);
  return persistentVolumes(template, 'per-user').flatMap(({ name }) => (mounted.includes(name) ? name : []));
}
