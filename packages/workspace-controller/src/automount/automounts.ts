import { type Automounts, planAutomounts } from '@evenkeel/devfile';
import {
  AUTOMOUNT_FAILED,
  type GitSources,
  isGenerated,
  mountsGitFiles,
  unsharedCredentials,
} from '@evenkeel/devfile/internal';
import { DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import {
  type Cache,
  ConfigMap,
  defineIndex,
  type KubeObject,
  PersistentVolumeClaim,
  type PodSpec,
  Secret,
  type Source,
} from '@evenkeel/runtime';
import { configMaps, deployments, secrets } from '../cluster/views';
import { failingAs, Failure } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';

/** Reads by label, so that a neighbour's metadata ConfigMap wakes nobody. */
function labelled<T extends KubeObject>(
  cache: Cache,
  namespace: string,
  source: Source<T>,
  ...labels: string[]
): T[] {
  const all = labels.flatMap((label) => cache.list(source, { namespace, labels: { [label]: 'true' } }));
  return [...new Set(all)];
}

export const gitFileSharers = defineIndex(deployments, ({ metadata, spec }) =>
  spec?.replicas !== 0 && spec?.template.spec && mountsGitFiles(spec.template.spec)
    ? [metadata.namespace ?? '']
    : [],
);

export function automountInputs(cache: Cache, namespace: string): GitSources {
  return {
    sharers: () =>
      cache
        .lookup(gitFileSharers, namespace, { namespace })
        .map(({ metadata }) => metadata.labels?.[Label.name] ?? ''),
    configMaps: labelled(cache, namespace, configMaps, Label.mount, Label.gitTlsCredential),
    secrets: labelled(cache, namespace, secrets, Label.mount, Label.gitCredential),
  };
}

export function readAutomounts({ workspace, cache, namespace }: Reconcile, runningPod?: PodSpec): Automounts {
  const claims = labelled(cache, namespace, PersistentVolumeClaim, Label.mount);
  return planAutomounts(workspace, { ...automountInputs(cache, namespace), claims, runningPod });
}

/** A pod that was taken over may share its git files with one that must not get its credentials. */
export function credentialWarnings(
  { workspace, cache, namespace }: Pick<Reconcile, 'workspace' | 'cache' | 'namespace'>,
  pod: PodSpec | undefined,
): string[] {
  if (!pod || !mountsGitFiles(pod)) return [];
  return unsharedCredentials(workspace.metadata.name, automountInputs(cache, namespace)).map(
    (name) =>
      `The git credential ${name} is withheld, since this pod shares its git files with a workspace that it is not meant for. Restart either workspace`,
  );
}

/** Keeps the git and SSH objects current, also under a running pod: a rotated token must reach it. */
export function syncAutomounts({ client }: Reconcile, { objects }: Automounts): Promise<void> {
  return failingAs(AUTOMOUNT_FAILED, async () => {
    for (const object of objects) {
      // Workspaces share these. `modify` takes turns, where a burst of `apply`s would each write.
      const write = (): Promise<KubeObject | undefined> =>
        client.modify(object.kind === Secret.kind ? Secret : ConfigMap, object, (current) => {
          if (current && !isGenerated(current)) return displace(current);
          const labels = { ...current?.metadata.labels, ...object.metadata.labels };
          return { ...object, metadata: { ...current?.metadata, ...object.metadata, labels } };
        });
      if (!(await write())) await write();
    }
  });
}

/** A component gives way, since its devfile still holds it and it must not stop the neighbours. Nothing else does. */
function displace({ kind, metadata }: KubeObject): null {
  const isComponent =
    metadata.labels?.[Label.creator] !== undefined &&
    metadata.ownerReferences?.some((owner) => owner.kind === DevWorkspace.kind);
  if (isComponent) return null;
  throw new Failure(
    `${AUTOMOUNT_FAILED}: ${kind} ${metadata.name} was not made by the workspace controller, which needs that name; rename it`,
  );
}
