import { LEGACY_CLAIM_NAME } from '@evenkeel/devfile/internal';
import { Annotation, DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { controllerOf, type Manifest, PersistentVolumeClaim, type PodSpec } from '@evenkeel/runtime';
import { STARTED_ON, startedAs } from '../cluster/identity';
import { failingAs, Waiting } from '../status/outcome';
import type { ClaimRef } from '../status/storage-record';
import type { Reconcile } from '../workspace/reconcile';

export const STORAGE_FAILED = 'Error provisioning storage';

/** On a shared claim, before the name of each directory that has outlived its workspace on purpose. */
export const KEPT = 'kept.evenkeel.dev/';

export function keptDirectories({ metadata }: PersistentVolumeClaim): string[] {
  return Object.keys(metadata.annotations ?? {}).flatMap((key) =>
    key.startsWith(KEPT) ? key.slice(KEPT.length) : [],
  );
}

export function mountsClaim(pod: PodSpec | undefined, name: string): boolean {
  return (pod?.volumes ?? []).some(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName === name);
}

export function configuredClaimName(reconcile: Reconcile): string {
  return reconcile.claim(LEGACY_CLAIM_NAME) ? LEGACY_CLAIM_NAME : reconcile.config.workspace.pvcName;
}

/** Where a workspace without a record had its files: before it was restored, or as an orphan's heir. */
export function formerClaim(reconcile: Reconcile): PersistentVolumeClaim | undefined {
  const { cache, id, namespace, workspace } = reconcile;
  if (!reconcile.annotation(Annotation.idOverride)) return undefined;
  const name = startedAs(workspace) === id ? reconcile.annotation(STARTED_ON) : undefined;
  if (name) return reconcile.claim(name);
  return cache
    .list(PersistentVolumeClaim, { namespace })
    .find((claim) => keptDirectories(claim).includes(id));
}

/** The shared claim of a workspace that has none on record. An annotation may not choose one with others' data. */
export function likelyClaimName(reconcile: Reconcile): string {
  const former = formerClaim(reconcile);
  const isShared = former?.metadata.labels?.[Label.pvcType] === 'per-user';
  const isOurs = former && (isShared || keptDirectories(former).includes(reconcile.id));
  return isOurs ? former.metadata.name : configuredClaimName(reconcile);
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
