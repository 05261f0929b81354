import {
  deploymentFor,
  type PodInputs,
  type PodPlan,
  type ResolvedWorkspace,
  type StorageType,
} from '@evenkeel/devfile';
import { HOME_MOUNT } from '@evenkeel/devfile/internal';
import { Attribute, type EffectiveConfig } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import { messageOf, PersistentVolumeClaim } from '@evenkeel/runtime';
import { Failure } from '../status/outcome';
import { hasFiles, movedTo, sharedClaimsOf, type StorageRecord } from '../status/storage-record';
import type { Reconcile } from '../workspace/reconcile';
import { configuredClaimName, formerClaim, likelyClaimName, provisionClaim, STORAGE_FAILED } from './claim';
import { contributedIn, mountedBy } from './deployed';
import { projectsPlace } from './projects';

// A workspace starts where its record says that its files are, or not at all.

/** Lets a workspace start without its files. Naming the destination keeps it from approving a later change. */
export const SWITCH_ANNOTATION = 'evenkeel.dev/switch-storage-to';
const NO_CLAIM = 'ephemeral';

/** The workspace would not find its files. A pod that has them may keep running. */
export class StorageRefusal extends Failure {}

export function storageInputs(
  reconcile: Reconcile,
): Pick<PodInputs, 'namespaceSettings' | 'sharedClaimName' | 'hasProjects'> {
  try {
    return {
      namespaceSettings: reconcile.namespaceSettings(),
      sharedClaimName: chooseSharedClaim(reconcile),
      hasProjects: projectsPlace(reconcile) !== undefined,
    };
  } catch (error) {
    throw new Failure(`${STORAGE_FAILED}: ${messageOf(error)}`);
  }
}

function chooseSharedClaim(reconcile: Reconcile): string {
  const { storage } = reconcile;
  const allowed = [configuredClaimName(reconcile), ...sharedClaimsOf(storage).map(({ name }) => name)];
  const asked = allowed.find((name) => name === reconcile.annotation(SWITCH_ANNOTATION));
  const recorded = storage?.type === 'per-user' ? storage.claim?.name : undefined;
  const isBinding = recorded && (hasFiles(storage) || reconcile.claim(recorded));
  return asked ?? (isBinding ? recorded : likelyClaimName(reconcile));
}

/** A workspace keeps a home that it has files in, although the configuration no longer gives one. */
export function configKeepingHome(reconcile: Reconcile): EffectiveConfig {
  const { config, storage, workspace } = reconcile;
  const isDeclared = workspace.spec?.template?.components?.some(({ name }) => name === HOME_MOUNT.name);
  if (!storage?.volumes.includes(HOME_MOUNT.name) || isDeclared || hasSwitched(reconcile)) return config;
  const persistUserHome = { ...config.workspace.persistUserHome, enabled: true };
  return { ...config, workspace: { ...config.workspace, persistUserHome } };
}

/** Whether the record has arrived where the annotation points. */
export function hasSwitched(reconcile: Reconcile): boolean {
  return reconcile.annotation(SWITCH_ANNOTATION) === (reconcile.storage?.claim?.name ?? NO_CLAIM);
}

/** Throws if the planned pod would not have the workspace's files, unless its owner has said that it need not. */
export async function checkPlace(
  reconcile: Reconcile,
  devfile: ResolvedWorkspace,
  pod: PodPlan,
): Promise<void> {
  if (isSwitching(reconcile, pod)) return;
  const [{ storage }, destination] = [reconcile, destinationOf(pod)];
  const refuse = (claim: string, change: string): Failure =>
    new StorageRefusal(
      `${STORAGE_FAILED}: the workspace's files are on claim ${claim}, but ${change}, or ${wayOut(destination)}`,
      'BadRequest',
    );
  if (storage?.claim && hasFiles(storage)) {
    await checkClaim(reconcile, destination);
    const change = changeFrom(storage, reconcile, devfile, pod);
    if (change) throw refuse(storage.claim.name, change);
  } else {
    const isGuess = !storage || (storage.claim && !storage.claim.uid);
    const former = isGuess && formerClaim(reconcile)?.metadata.name;
    if (former && former !== destination)
      throw refuse(former, 'its storage type or workspace.pvcName has changed. Set that back');
  }
}

/** It judges the pod with its overrides, since they can take a volume away too. */
function changeFrom(
  storage: StorageRecord,
  { workspace, config, id }: Reconcile,
  devfile: ResolvedWorkspace,
  pod: PodPlan,
): string | undefined {
  if (devfile.storageType !== storage.type)
    return `its storage type is now ${devfile.storageType}. Set its attribute ${Attribute.storageType} to ${storage.type}`;
  if (storage.directory !== id)
    return `its ID is now ${id}. Set status.devworkspaceId back to ${storage.directory}`;
  const guarded = storage.volumes.filter((name) => !storage.contributed?.includes(name));
  const emptied = pod.volumes.find(({ name, emptyDir }) => emptyDir && guarded.includes(name));
  if (emptied) return `its volume ${emptied.name} has become ephemeral. Undo that`;
  const deployment = deploymentFor(workspace, devfile, pod, { config, serviceAccountName: '' });
  const { claimName, volumes = [] } = deployment ? mountedBy(deployment) : {};
  const kept = claimName === storage.claim?.name ? volumes : [];
  const lost = guarded.filter((name) => !kept.includes(name)).join(', ');
  return lost ? `no container mounts its volume ${lost} any more. Undo that` : undefined;
}

/** Whether the recorded claim, if there is one, is there to stay. */
export function isClaimIntact(reconcile: Reconcile): boolean {
  const recorded = reconcile.storage?.claim;
  const claim = recorded && reconcile.claim(recorded.name);
  return !recorded || (!!claim && claim.metadata.uid === recorded.uid && !claim.metadata.deletionTimestamp);
}

/** Throws if the claim that has the workspace's files is going or gone. Another of its name would be empty. */
export async function checkClaim(reconcile: Reconcile, destination?: string): Promise<void> {
  const { storage } = reconcile;
  if (!storage?.claim || !hasFiles(storage) || isClaimIntact(reconcile)) return;
  const { name, uid } = storage.claim;
  const claim = await reconcile.client.get(PersistentVolumeClaim, reconcile.named(name));
  const isSame = claim && claim.metadata.uid === uid;
  if (isSame && !claim.metadata.deletionTimestamp) return;
  if (isSame && storage.type === 'per-workspace')
    throw new Failure(`${STORAGE_FAILED}: DevWorkspace PVC is being deleted`);
  const fate = isSame ? 'is being deleted' : claim ? 'was deleted and made again' : 'was deleted';
  const cause = `claim ${name}, which had the workspace's files, ${fate}`;
  throw new Failure(
    `${STORAGE_FAILED}: ${cause}. Restore them if you can, and ${wayOut(destination ?? name)}`,
  );
}

/** Makes the planned pod's claim, and records it. */
export async function provisionPlace(
  reconcile: Reconcile,
  devfile: ResolvedWorkspace,
  pod: PodPlan,
): Promise<void> {
  const [{ storage, id: directory }, { storageType: type, template }] = [reconcile, devfile];
  const claim = pod.claim && (await provisionClaim(reconcile, pod.claim));
  const stays = storage && hasFiles(storage) && !isSwitching(reconcile, pod);
  // It has gone since `checkPlace`, and another has just been made.
  if (stays && claim && claim.uid !== storage.claim?.uid) await checkClaim(reconcile);
  const record = stays ? storage : movedTo(storage, { type, claim, directory });
  const gone = record.contributed?.filter((name) => !template.components?.some((it) => it.name === name));
  reconcile.record({ ...record, contributed: [...(gone ?? []), ...contributedIn(template)].sort() });
  reconcile.progress.complete('StorageReady');
}

/** Garbage collection removes a workspace's own claim, so only a shared one needs the finalizer. */
export function storageFinalizers(type: StorageType | undefined, claim: object | undefined): string[] {
  return type === 'per-user' && claim ? [FinalizerName.storage] : [];
}

function destinationOf({ claim }: PodPlan): string {
  return claim?.metadata.name ?? NO_CLAIM;
}

function isSwitching(reconcile: Reconcile, pod: PodPlan): boolean {
  return reconcile.annotation(SWITCH_ANNOTATION) === destinationOf(pod);
}

function wayOut(destination: string): string {
  return `annotate the workspace with ${SWITCH_ANNOTATION}=${destination} to start it with only what is there`;
}
