import { gitFilesLeft, gitFilesOf, isGenerated } from '@evenkeel/devfile/internal';
import { type Cache, ConfigMap, type Controller, defineController, Secret } from '@evenkeel/runtime';
import { configMaps, deployments, secrets } from '../cluster/views';
import { automountInputs, gitFileSharers } from './automounts';

/** A pod that was taken over, or has yet to be replaced, could not restart without it. */
function isMounted(cache: Cache, namespace: string, names: readonly string[]): boolean {
  return cache
    .list(deployments, { namespace })
    .flatMap(({ spec }) => (spec?.replicas === 0 ? [] : (spec?.template.spec?.volumes ?? [])))
    .some(({ secret, configMap }) => names.includes(secret?.secretName ?? configMap?.name ?? ''));
}

/** Keeps merged copies current where no workspace does: under a pod that was taken over, or when none is running. */
export function gitFilesController(): Controller {
  return defineController({
    name: 'workspace-git-files',
    for: secrets,
    shardable: true,
    writesStatus: false,
    writes: [secrets, configMaps],
    reads: [deployments, gitFileSharers],
    async reconcile(secret, { cache, client }) {
      const files = gitFilesOf(secret);
      if (!files) return;
      const { name, namespace = '' } = secret.metadata;
      const { isNeeded, credentials, gitconfig } = gitFilesLeft(
        files.workspace,
        automountInputs(cache, namespace),
      );
      const isKept = isNeeded || isMounted(cache, namespace, [name, files.configMap]);
      // The ConfigMap first, since it is the Secret that brings this reconcile about.
      await client.modify(ConfigMap, { namespace, name: files.configMap }, (current) => {
        if (!current || !isGenerated(current)) return undefined;
        if (!isKept) return null;
        return gitconfig === undefined ? undefined : { ...current, data: { gitconfig } };
      });
      await client.modify(Secret, secret, (current) => {
        if (!current || !isGenerated(current)) return undefined;
        return isKept ? { ...current, data: { credentials } } : null;
      });
    },
  });
}
