import { LEGACY_CLAIM_NAME, sharedClaimName } from '@evenkeel/devfile/internal';
import { Label } from '@evenkeel/devworkspace-api';
import { controllerOf, type Manifest, PersistentVolumeClaim } from '@evenkeel/runtime';
import type { Pass } from '../workspace/scope';
import { confirmAlive } from '../provisioning/predecessor';
import { failingAs, Waiting } from '../status/outcome';
import type { ClaimRef } from '../status/storage-record';

export const STORAGE_FAILED = 'Error provisioning storage';

export function findClaim(pass: Pass, name: string): PersistentVolumeClaim | undefined {
  return pass.cache.get(PersistentVolumeClaim, pass.named(name));
}

/** The shared claim of a workspace that has none yet. */
export function configuredClaimName(pass: Pass): string {
  const hasLegacyClaim = findClaim(pass, LEGACY_CLAIM_NAME) !== undefined;
  return sharedClaimName({ config: pass.config, hasLegacyClaim });
}

/** Creates the claim if it is absent. It is never updated, and not awaited: many classes bind only for a pod. */
export async function provisionClaim(pass: Pass, wanted: Manifest<PersistentVolumeClaim>): Promise<ClaimRef> {
  const claim = await failingAs(STORAGE_FAILED, () =>
    pass.client.modify(PersistentVolumeClaim, wanted, (current) => (current ? undefined : wanted)),
  );
  const isOwn = controllerOf(wanted) !== undefined;
  // An earlier workspace of the same id may have left it to the garbage collector.
  if (!claim || claim.metadata.deletionTimestamp || (isOwn && pass.isOthers(claim))) {
    const what = isOwn ? 'DevWorkspace PVC' : 'Shared PVC';
    throw new Waiting('StorageReady', `Provisioning storage: ${what} is in terminating state`);
  }
  if (isOwn && isInherited(pass, claim)) {
    await confirmAlive(pass);
    const { uid, resourceVersion } = claim.metadata;
    const { ownerReferences } = wanted.metadata;
    await pass.client.patch(PersistentVolumeClaim, claim, {
      metadata: { uid, resourceVersion, ownerReferences },
    });
  }
  return { name: claim.metadata.name, uid: claim.metadata.uid };
}

/** An orphan's claim passes to the next workspace of its id. One that was disowned later is meant to stay. */
function isInherited(pass: Pass, { metadata }: PersistentVolumeClaim): boolean {
  if (metadata.ownerReferences?.length || metadata.labels?.[Label.id] !== pass.id) return false;
  const deployment = pass.deployment();
  return deployment ? !controllerOf(deployment) : !pass.storage;
}
