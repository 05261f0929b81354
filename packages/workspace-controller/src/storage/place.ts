import type { PodInputs, PodPlan, StorageType } from '@evenkeel/devfile';
import { HOME_MOUNT } from '@evenkeel/devfile/internal';
import { Attribute, type EffectiveConfig } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import { messageOf, PersistentVolumeClaim } from '@evenkeel/runtime';
import { readNamespaceSettings } from '../cluster/namespace-settings';
import { Failure } from '../status/outcome';
import { movedTo, sharedClaimsOf } from '../status/storage-record';
import type { Reconcile } from '../workspace/reconcile';
import { configuredClaimName, findClaim, provisionClaim, STORAGE_FAILED } from './claim';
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
      namespaceSettings: readNamespaceSettings(reconcile),
      sharedClaimName: chooseSharedClaim(reconcile),
      hasProjects: projectsPlace(reconcile) !== undefined,
    };
  } catch (error) {
    throw new Failure(`${STORAGE_FAILED}: ${messageOf(error)}`);
  }
}

function chooseSharedClaim(reconcile: Reconcile): string {
  const { storage } = reconcile;
  const configured = configuredClaimName(reconcile);
  const allowed = [configured, ...sharedClaimsOf(storage).map(({ name }) => name)];
  const asked = allowed.find((name) => name === reconcile.annotation(SWITCH_ANNOTATION));
  const recorded = storage?.type === 'per-user' ? storage.claim?.name : undefined;
  const isBinding = recorded && (storage?.volumes.length !== 0 || findClaim(reconcile, recorded));
  return asked ?? (isBinding ? recorded : configured);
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
export async function checkPlace(reconcile: Reconcile, type: StorageType, pod: PodPlan): Promise<void> {
  const { storage, id } = reconcile;
  if (!storage?.claim || isSwitching(reconcile, pod)) return;
  if (storage.volumes.length === 0 && !storage.hasUnknownVolumes) return;
  await checkClaim(reconcile, destinationOf(pod));
  const emptied = pod.volumes.find(({ name, emptyDir }) => emptyDir && storage.volumes.includes(name));
  const change = [
    type !== storage.type &&
      `its storage type is now ${type}. Set its attribute ${Attribute.storageType} to ${storage.type}`,
    emptied && `its volume ${emptied.name} has become ephemeral. Undo that`,
    storage.directory !== id && `its ID is now ${id}. Set status.devworkspaceId back to ${storage.directory}`,
  ].find(Boolean);
  if (!change) return;
  const cause = `the workspace's files are on claim ${storage.claim.name}, but ${change}`;
  throw new StorageRefusal(`${STORAGE_FAILED}: ${cause}, or ${wayOut(destinationOf(pod))}`, 'BadRequest');
}

/** Whether the recorded claim, if there is one, is there to stay. */
export function isClaimIntact(reconcile: Reconcile): boolean {
  const recorded = reconcile.storage?.claim;
  const claim = recorded && findClaim(reconcile, recorded.name);
  return !recorded || (!!claim && claim.metadata.uid === recorded.uid && !claim.metadata.deletionTimestamp);
}

/** Throws if the claim that has the workspace's files is going or gone. Another of its name would be empty. */
export async function checkClaim(reconcile: Reconcile, destination?: string): Promise<void> {
  const { storage } = reconcile;
  if (!storage?.claim || storage.volumes.length === 0 || isClaimIntact(reconcile)) return;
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
export async function provisionPlace(reconcile: Reconcile, type: StorageType, pod: PodPlan): Promise<void> {
  const { storage, id: directory } = reconcile;
  const claim = pod.claim && (await provisionClaim(reconcile, pod.claim));
  const hasFiles = storage && storage.volumes.length > 0 && !isSwitching(reconcile, pod);
  if (!hasFiles) reconcile.record(movedTo(storage, { type, claim, directory }));
  // It has gone since `checkPlace`, and another has just been made.
  else if (claim && claim.uid !== storage.claim?.uid) await checkClaim(reconcile);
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
