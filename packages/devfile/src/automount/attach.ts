import type { Container } from '@evenkeel/runtime';
import { compact } from '../lists';
import { HOME_INIT } from '../storage/home';
import type { Automount } from './mounts';

export function checkVolumeNames(entries: readonly Automount[], taken: readonly string[]): void {
  for (const { volume, source } of entries) {
    if (volume && taken.includes(volume.name))
      throw new Error(
        `DevWorkspace volume '${volume.name}' conflicts with automounted volume from ${source}`,
      );
  }
}

export function withAutomounts(container: Container, entries: readonly Automount[]): Container {
  // Files mounted under the home directory would get in the way of filling it.
  if (container.name === HOME_INIT) return container;
  const { volumeMounts = [], envFrom = [] } = container;
  for (const { name, mountPath } of volumeMounts) {
    const rival = entries.find(({ mounts }) => mounts.some((mount) => mount.mountPath === mountPath));
    if (rival)
      throw new Error(
        `DevWorkspace volume ${name} in container ${container.name} has same mountpath as auto-mounted volume from ${rival.source}`,
      );
  }
  return compact({
    ...container,
    volumeMounts: [...volumeMounts, ...entries.flatMap(({ mounts }) => mounts)],
    envFrom: [...envFrom, ...entries.flatMap((entry) => entry.envFrom ?? [])],
  });
}
