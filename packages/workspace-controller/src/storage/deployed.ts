import { FLATTENED_DEVFILE, isOwn, readTemplate } from '@evenkeel/devfile/internal';
import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import { type Deployment, type Manifest, PersistentVolumeClaim, stringAt } from '@evenkeel/runtime';
import { movedTo, type StorageRecord } from '../status/storage-record';
import type { Reconcile } from '../workspace/reconcile';
import { likelyClaimName } from './claim';

// What a workspace's Deployment says about its files.

type Mounted = Pick<StorageRecord, 'type' | 'volumes'> & { readonly claimName?: string };

export function mountedBy({ metadata: { name: id = '' }, spec }: Manifest<Deployment>): Mounted {
  const { volumes = [], initContainers = [], containers = [] } = spec?.template.spec ?? {};
  const mounts = [...initContainers, ...containers]
    .flatMap(({ volumeMounts = [] }) => volumeMounts)
    .flatMap(({ name, subPath = '' }) => {
      const claimName = volumes.find((volume) => volume.name === name)?.persistentVolumeClaim?.claimName;
      return claimName ? [{ claimName, path: subPath.split('/') }] : [];
    });
  const own = mounts.filter(({ claimName }) => claimName === `storage-${id}`);
  const shared = mounts.filter(({ path }) => path[0] === id);
  const [type, ours, depth] =
    own.length > 0 ? (['per-workspace', own, 0] as const) : (['per-user', shared, 1] as const);
  const claimName = ours[0]?.claimName;
  const names = ours.flatMap((mount) => (mount.claimName === claimName ? (mount.path[depth] ?? []) : []));
  return { type: claimName ? type : 'ephemeral', claimName, volumes: [...new Set(names)].sort() };
}

/** Whether the projects, or all files, would end with the pod. */
export function isEphemeral(deployment: Deployment): boolean {
  const volumes = deployment.spec?.template.spec?.volumes ?? [];
  return (
    mountedBy(deployment).type === 'ephemeral' ||
    volumes.some(({ name, emptyDir }) => name === 'projects' && emptyDir)
  );
}

/** The volumes that come and go with a contribution or a plugin. */
export function contributedIn({ components = [] }: Template = {}): string[] {
  return components.filter((it) => it.volume && it.name !== 'projects' && !isOwn(it)).map(({ name }) => name);
}

/** The flattened devfile of the last start, if it has this text. */
export function lastDevfile(reconcile: Reconcile, text: string): Template | undefined {
  const yaml = reconcile.metadataConfigMap()?.data?.[FLATTENED_DEVFILE];
  try {
    return yaml?.includes(text) ? readTemplate(yaml) : undefined;
  } catch (error) {
    reconcile.context.log.debug('Could not read the devfile of the last start', { error });
    return undefined;
  }
}

/** Gives a record to a workspace that was started before there were any. Its pod is not touched. */
export async function adoptStorage(reconcile: Reconcile): Promise<void> {
  if (reconcile.storage) return;
  const [deployment, directory] = [reconcile.deployment(), reconcile.id];
  const mounted = deployment && mountedBy(deployment);
  // The finalizer says that it has been on a shared claim, though not on which.
  const presumed =
    reconcile.workspace.metadata.finalizers?.includes(FinalizerName.storage) && mounted?.type !== 'per-user'
      ? movedTo(undefined, { type: 'per-user', claim: { name: likelyClaimName(reconcile) }, directory })
      : undefined;
  if (mounted) {
    const { type, claimName: name, volumes } = mounted;
    const live = name ? await reconcile.client.get(PersistentVolumeClaim, reconcile.named(name)) : undefined;
    const claim = name ? { name, uid: live?.metadata.uid } : undefined;
    const contributed = contributedIn(lastDevfile(reconcile, Attribute.importedBy));
    reconcile.record({ ...movedTo(presumed, { type, claim, directory }), volumes, contributed });
  } else {
    const record = fromClaims(reconcile, presumed) ?? presumed;
    if (!record) return;
    reconcile.record(record);
  }
  await reconcile.saveRecord();
}

/** Where a workspace that has lost its Deployment has files, if its claims and its own attribute agree on that. */
function fromClaims(reconcile: Reconcile, presumed: StorageRecord | undefined): StorageRecord | undefined {
  const { workspace, id: directory } = reconcile;
  if (!reconcile.status.phase) return undefined;
  const type = stringAt(workspace.spec?.template?.attributes, Attribute.storageType) ?? '';
  const own = reconcile.claim(`storage-${directory}`);
  const usesOwn =
    own?.spec?.volumeName && !reconcile.isOthers(own) && (type === 'per-workspace' || !presumed);
  const isShared = type === 'per-user' || type === 'common' || (type === '' && !own);
  const found = usesOwn
    ? own
    : isShared && presumed?.claim
      ? reconcile.claim(presumed.claim.name)
      : undefined;
  if (!found?.spec?.volumeName) return undefined;
  const claim = { name: found.metadata.name, uid: found.metadata.uid };
  return {
    ...movedTo(presumed, { type: usesOwn ? 'per-workspace' : 'per-user', claim, directory }),
    isPresumed: true,
  };
}

/** Adds the Deployment's volumes to the record, once a pod can have written to them. */
export function noteVolumes(reconcile: Reconcile): void {
  const [{ storage }, deployment] = [reconcile, reconcile.deployment()];
  if (!storage?.claim || !deployment) return;
  const { claimName, volumes } = mountedBy(deployment);
  if (claimName !== storage.claim.name) return;
  const claim = reconcile.claim(claimName);
  const isBound = claim?.metadata.uid === storage.claim.uid && claim?.spec?.volumeName;
  if (!isBound && !deployment.status?.readyReplicas) return;
  const all = [...new Set([...storage.volumes, ...volumes])].sort();
  reconcile.record({ ...storage, volumes: all, isPresumed: undefined });
}
