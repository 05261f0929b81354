import type { TokenSettings } from '@evenkeel/devworkspace-api/internal';
import type { Volume, VolumeMount } from '@evenkeel/runtime';
import { compact, groupBy, repeated, sortBy } from '../lists';
import { DEFAULT_MODE, pathHash } from './mounts';

/** One projected volume for each directory of ServiceAccount tokens. */
export function tokenVolumes(
  tokens: readonly TokenSettings[] = [],
): { volume: Volume; mount: VolumeMount }[] {
  const directories = groupBy(
    sortBy(tokens, ({ mountPath }) => mountPath),
    ({ mountPath }) => mountPath,
  );
  return [...directories].map(([mountPath, group]) => {
    const [clash] = repeated(group.map(({ path }) => path));
    if (clash !== undefined) {
      const names = group.filter(({ path }) => path === clash).map(({ name }) => name);
      throw new Error(
        `the ServiceAccount tokens ${names.join(', ')} have the same path (${clash}) and mount path (${mountPath})`,
      );
    }
    const name = group.length === 1 ? group[0].name : `sa-token-projected-${pathHash(mountPath)}`;
    const sources = group.map(({ audience, expirationSeconds = 3600, path }) => ({
      serviceAccountToken: compact({ audience, expirationSeconds, path }),
    }));
    return {
      volume: { name, projected: { defaultMode: DEFAULT_MODE, sources } },
      mount: { name, mountPath, readOnly: true },
    };
  });
}
