import type { Volume } from '@evenkeel/runtime';
import { compact, groupBy, sortBy } from '../lists';
import { type Automount, DEFAULT_MODE, pathHash } from './mounts';

type ProjectedSource = NonNullable<NonNullable<Volume['projected']>['sources']>[number];

/** ConfigMaps and Secrets that are mounted as the same directory become one projected volume. */
export function projectSharedDirectories(automounts: readonly Automount[]): readonly Automount[] {
  const uses = automounts.flatMap((automount) => automount.mounts.map((mount) => ({ automount, mount })));
  const shared = [...groupBy(uses, ({ mount }) => mount.mountPath)].filter(([, group]) => group.length > 1);
  if (shared.length === 0) return automounts;

  const absorbed = new Set(shared.flatMap(([, group]) => group.map(({ automount }) => automount)));
  const projections = shared.map(([mountPath, group]): Automount => {
    const source = `(${group.map(({ automount }) => automount.source).join(', ')})`;
    if (group.some(({ mount }) => mount.subPath))
      throw new Error(`auto-mounted volumes from ${source} have the same mount path`);
    const name = `projected-${pathHash(mountPath)}`;
    const sources = group.map(({ automount }) => toSource(automount));
    return {
      source,
      volume: { name, projected: { defaultMode: DEFAULT_MODE, sources } },
      mounts: [{ name, mountPath, readOnly: true }],
    };
  });
  return sortBy(
    [...automounts.filter((automount) => !absorbed.has(automount)), ...projections],
    ({ mounts }) => mounts[0]?.mountPath ?? '',
  );
}

function toSource({ volume, items }: Automount): ProjectedSource {
  return volume?.secret
    ? { secret: compact({ name: volume.secret.secretName, items }) }
    : { configMap: compact({ name: volume?.configMap?.name, items }) };
}
