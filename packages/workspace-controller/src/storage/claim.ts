import { LEGACY_CLAIM_NAME, sharedClaimName } from '@evenkeel/devfile/internal';
import { DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { controllerOf, type Manifest, PersistentVolumeClaim } from '@evenkeel/runtime';
import { failingAs, Waiting } from '../status/outcome';
import type { ClaimRef } from '../status/storage-record';
import type { Reconcile } from '../workspace/reconcile';

export const STORAGE_FAILED = 'Error provisioning storage';

export function findClaim(reconcile: Reconcile, name: string): PersistentVolumeClaim | undefined {
  return reconcile.cache.get(PersistentVolumeClaim, reconcile.named(name));
}

/** The shared claim of a workspace that has none yet. */
export function configuredClaimName(reconcile: Reconcile): string {
  const hasLegacyClaim = findClaim(reconcile, LEGACY_CLAIM_NAME) !== undefined;
  return sharedClaimName({ config: reconcile.config, hasLegacyClaim });
}

/** Creates the claim if it is absent. It is never updated, and not awaited: many classes bind only for a pod. */
export async function provisionClaim(
  reconcile: Reconcile,
  wanted: Manifest<PersistentVolumeClaim>,
): Promise<ClaimRef> {
  const claim = await failingAs(STORAGE_FAILED, () =>
    reconcile.client.modify(PersistentVolumeClaim, wanted, (current) => (current ? undefined : wanted)),
  );
  const isOwn = controllerOf(wanted) !== undefined;
  // An earlier workspace of the same id may have left it to the garbage collector.
  if (!claim || claim.metadata.deletionTimestamp || (isOwn && reconcile.isOthers(claim))) {
    const what = isOwn ? 'DevWorkspace PVC' : 'Shared PVC';
    throw new Waiting('StorageReady', `Provisioning storage: ${what} is in terminating state`);
  }
  if (isOwn && isInherited(reconcile, claim)) {
    await confirmAlive(reconcile);
    const { uid, resourceVersion } = claim.metadata;
    const { ownerReferences } = wanted.metadata;
    await reconcile.client.patch(PersistentVolumeClaim, claim, {
      metadata: { uid, resourceVersion, ownerReferences },
    });
  }
  return { name: claim.metadata.name, uid: claim.metadata.uid };
}

/** An orphan's claim passes to the next workspace of its id. One that was disowned later is meant to stay. */
function isInherited(reconcile: Reconcile, { metadata }: PersistentVolumeClaim): boolean {
  if (metadata.ownerReferences?.length || metadata.labels?.[Label.id] !== reconcile.id) return false;
  const deployment = reconcile.deployment();
  return deployment ? !controllerOf(deployment) : !reconcile.storage;
}

export async function confirmAlive(reconcile: Reconcile): Promise<void> {
  const live = await reconcile.client.get(DevWorkspace, reconcile.workspace);
  if (live?.metadata.uid !== reconcile.workspace.metadata.uid || live.metadata.deletionTimestamp)
    throw new Waiting('StorageReady', 'The workspace is being deleted');
}
