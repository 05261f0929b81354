import type { LocalCluster } from '@evenkeel/local-cluster';
import {
  type Client,
  createManager,
  defineController,
  Namespace,
  PersistentVolumeClaim,
  Pod,
} from '@evenkeel/runtime';
import { Registry } from 'prom-client';
import { recordingLogger } from '../../packages/runtime/src/client/scripted-transport.fixture';

/** A directory, on a claim or in a pod. `disk` is the uid of either. */
export interface Place {
  readonly disk: string;
  readonly path: string;
  readonly isEphemeral: boolean;
}

/** Where a pod's /projects is. */
export async function projectsOf(client: Client, { metadata, spec }: Pod): Promise<Place> {
  const mount = spec.containers[0].volumeMounts.find(({ mountPath }) => mountPath === '/projects');
  const name = spec.volumes.find(({ name }) => name === mount.name).persistentVolumeClaim?.claimName;
  if (!name) return { disk: metadata.uid, path: mount.name, isEphemeral: true };
  const claim = await client.get(PersistentVolumeClaim, { namespace: metadata.namespace, name });
  return { disk: claim.metadata.uid, path: mount.subPath, isEphemeral: false };
}

/** The simulated node's volumes hold nothing, so this keeps their files, and acts out each cleanup pod's `rm`. */
export async function startDisks({ client, kubeConfig }: LocalCluster) {
  const files = new Map<string, Place>();

  function watchCleanups({ cache }) {
    cache.changes(Pod).subscribe(({ type, object: { metadata, spec } }) => {
      if (type !== 'added' || !metadata.name.startsWith('cleanup-')) return;
      const [{ args, volumeMounts }] = spec.containers;
      const directory = args.at(-1).slice(volumeMounts[0].mountPath.length);
      const name = spec.volumes[0].persistentVolumeClaim.claimName;
      const claim = cache.get(PersistentVolumeClaim, { namespace: metadata.namespace, name });
      for (const [file, { disk, path }] of files)
        if (disk === claim?.metadata.uid && path.startsWith(`${directory}/`)) files.delete(file);
    });
  }
  const controller = defineController({
    name: 'disks',
    for: Namespace,
    reads: [Pod, PersistentVolumeClaim],
    tasks: [{ name: 'cleanups', run: async (context) => watchCleanups(context) }],
    reconcile: () => undefined,
  });
  const manager = createManager({
    controllers: [controller],
    kubeConfig,
    logger: recordingLogger(),
    registry: new Registry(),
  });
  await manager.start();

  return {
    stop: () => manager.stop(),
    save: (file: string, place: Place) => files.set(file, place),
    /** The files whose directory and claim are both still there. */
    async surviving(): Promise<Map<string, Place>> {
      const claims = (await client.list(PersistentVolumeClaim)).map(({ metadata }) => metadata.uid);
      return new Map([...files].filter(([, { disk }]) => claims.includes(disk)));
    },
  };
}
