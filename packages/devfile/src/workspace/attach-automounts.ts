import { posix } from 'node:path';
import type { Container, Volume, VolumeMount } from '@evenkeel/runtime';
import type { Automount } from '../automount/mounts';
import { RESTORE_CONTAINER } from '../containers/backup';
import type { Containers } from '../containers/containers';
import { compact } from '../lists';
import { HOME_INIT } from '../storage/home';
import { DEFAULT_PROJECTS_ROOT } from '../template/components';

/** Files mounted under the home directory would get in the way of filling it. */
const getsAutomounts = ({ name }: Container): boolean => name !== HOME_INIT;

export function checkVolumeNames(entries: readonly Automount[], taken: readonly Volume[]): void {
  for (const { volume, source } of entries) {
    if (volume && taken.some(({ name }) => name === volume.name))
      throw new Error(
        `DevWorkspace volume '${volume.name}' conflicts with automounted volume from ${source}`,
      );
  }
}

export function checkMountPaths(entries: readonly Automount[], pod: Containers): void {
  for (const container of [...pod.containers, ...pod.initContainers].filter(getsAutomounts)) {
    for (const { name, mountPath } of container.volumeMounts ?? []) {
      const rival = entries.find(({ mounts }) =>
        mounts.some((it) => posix.resolve('/', it.mountPath) === posix.resolve('/', mountPath)),
      );
      if (rival)
        throw new Error(
          `DevWorkspace volume ${name} in container ${container.name} has same mountpath as auto-mounted volume from ${rival.source}`,
        );
    }
  }
}

export function withAutomounts(container: Container, entries: readonly Automount[]): Container {
  if (!getsAutomounts(container)) return container;
  const { volumeMounts = [], envFrom = [] } = container;
  // A mount point among the projects would make them look restored already.
  const isInTheWay = ({ mountPath }: VolumeMount): boolean =>
    container.name === RESTORE_CONTAINER &&
    posix.resolve('/', mountPath).startsWith(`${DEFAULT_PROJECTS_ROOT}/`);
  return compact({
    ...container,
    volumeMounts: [
      ...volumeMounts,
      ...entries.flatMap(({ mounts }) => mounts).filter((mount) => !isInTheWay(mount)),
    ],
    envFrom: [...envFrom, ...entries.flatMap((entry) => entry.envFrom ?? [])],
  });
}
