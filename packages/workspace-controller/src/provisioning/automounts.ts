import { type Automounts, planAutomounts } from '@evenkeel/devfile';
import { Label } from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  type KubeObject,
  PersistentVolumeClaim,
  type PodSpec,
  Secret,
  type Source,
} from '@evenkeel/runtime';
import { configMaps, deployments, secrets } from '../cluster/views';
import type { Pass } from '../lifecycle/pass';
import { failingAs } from '../status/outcome';

/** Reads by label, so that a neighbour's metadata ConfigMap wakes nobody. */
export function readAutomounts({ workspace, cache, namespace }: Pass, runningPod?: PodSpec): Automounts {
  const labelled = <T extends KubeObject>(source: Source<T>, ...labels: string[]): T[] => [
    ...new Set(labels.flatMap((label) => cache.list(source, { namespace, labels: { [label]: 'true' } }))),
  ];
  return planAutomounts(workspace, {
    configMaps: labelled(configMaps, Label.mount, Label.gitTlsCredential),
    secrets: labelled(secrets, Label.mount, Label.gitCredential),
    claims: labelled(PersistentVolumeClaim, Label.mount),
    runningPod,
  });
}

/** Keeps the git and SSH objects current, also under a running pod: a rotated token must reach it. */
export function syncAutomounts(pass: Pass, { objects, obsolete }: Automounts): Promise<void> {
  const { cache, client } = pass;
  return failingAs('Failed to process automount resources', async () => {
    for (const object of objects) {
      // Workspaces share these. `modify` takes turns, where a burst of `apply`s would each write.
      await client.modify(object.kind === Secret.kind ? Secret : ConfigMap, object, (current) => ({
        ...object,
        metadata: {
          ...current?.metadata,
          ...object.metadata,
          labels: { ...current?.metadata.labels, ...object.metadata.labels },
        },
      }));
    }
    for (const { kind, name } of obsolete) {
      const view = kind === 'Secret' ? secrets : configMaps;
      const object = cache.get<KubeObject>(view, pass.named(name));
      if (object && !isMounted(pass, name)) await client.delete(view.kind, object);
    }
  });
}

/** A pod that was taken over, or has yet to be replaced, could not restart without it. */
function isMounted({ cache, namespace }: Pass, name: string): boolean {
  return cache
    .list(deployments, { namespace })
    .flatMap(({ spec }) => (spec?.replicas === 0 ? [] : (spec?.template.spec?.volumes ?? [])))
    .some(({ secret, configMap }) => secret?.secretName === name || configMap?.name === name);
}
