import type { PodInputs, PodPlan, StorageType } from '@evenkeel/devfile';
import { HOME_MOUNT } from '@evenkeel/devfile/internal';
import { Attribute, type EffectiveConfig, Finalizer } from '@evenkeel/devworkspace-api';
import { messageOf, PersistentVolumeClaim } from '@evenkeel/runtime';
import { readNamespaceSettings } from '../cluster/namespace-settings';
import type { Pass } from '../workspace/scope';
import { Failure } from '../status/outcome';
import { configuredClaimName, findClaim, provisionClaim, STORAGE_FAILED } from './claim';
import { projectsPlace } from './projects';
import { movedTo, sharedClaimsOf } from '../status/storage-record';

// A workspace starts where its record says that its files are, or not at all.

/** Lets a workspace start without its files. Naming the destination keeps it from approving a later change. */
export const SWITCH_ANNOTATION = 'evenkeel.dev/switch-storage-to';
const NO_CLAIM = 'ephemeral';

/** The workspace would not find its files. A pod that has them may keep running. */
export class StorageRefusal extends Failure {}

export function storageInputs(
  pass: Pass,
): Pick<PodInputs, 'namespaceSettings' | 'sharedClaimName' | 'hasProjects'> {
  try {
    return {
      namespaceSettings: readNamespaceSettings(pass),
      sharedClaimName: chooseSharedClaim(pass),
      hasProjects: projectsPlace(pass) !== undefined,
    };
  } catch (error) {
    throw new Failure(`${STORAGE_FAILED}: ${messageOf(error)}`);
  }
}

function chooseSharedClaim(pass: Pass): string {
  const { storage } = pass;
  const configured = configuredClaimName(pass);
  const allowed = [configured, ...sharedClaimsOf(storage).map(({ name }) => name)];
  const asked = allowed.find((name) => name === pass.annotation(SWITCH_ANNOTATION));
  const recorded = storage?.type === 'per-user' ? storage.claim?.name : undefined;
  const isBinding = recorded && (storage?.volumes.length !== 0 || findClaim(pass, recorded));
  return asked ?? (isBinding ? recorded : configured);
}

/** A workspace keeps a home that it has files in, although the configuration no longer gives one. */
export function configKeepingHome(pass: Pass): EffectiveConfig {
  const { config, storage, workspace } = pass;
  const isDeclared = workspace.spec?.template?.components?.some(({ name }) => name === HOME_MOUNT.name);
  if (!storage?.volumes.includes(HOME_MOUNT.name) || isDeclared || hasSwitched(pass)) return config;
  const persistUserHome = { ...config.workspace.persistUserHome, enabled: true };
  return { ...config, workspace: { ...config.workspace, persistUserHome } };
}

/** Whether the record has arrived where the annotation points. */
export function hasSwitched(pass: Pass): boolean {
  return pass.annotation(SWITCH_ANNOTATION) === (pass.storage?.claim?.name ?? NO_CLAIM);
}

/** Throws if the planned pod would not have the workspace's files, unless its owner has said that it need not. */
export async function checkPlace(pass: Pass, type: StorageType, pod: PodPlan): Promise<void> {
  const { storage, id } = pass;
  if (!storage?.claim || isSwitching(pass, pod)) return;
  if (storage.volumes.length === 0 && !storage.hasUnknownVolumes) return;
  await checkClaim(pass, destinationOf(pod));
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
export function isClaimIntact(pass: Pass): boolean {
  const recorded = pass.storage?.claim;
  const claim = recorded && findClaim(pass, recorded.name);
  return !recorded || (!!claim && claim.metadata.uid === recorded.uid && !claim.metadata.deletionTimestamp);
}

/** Throws if the claim that has the workspace's files is going or gone. Another of its name would be empty. */
export async function checkClaim(pass: Pass, destination?: string): Promise<void> {
  const { storage } = pass;
  if (!storage?.claim || storage.volumes.length === 0 || isClaimIntact(pass)) return;
  const { name, uid } = storage.claim;
  const claim = await pass.client.get(PersistentVolumeClaim, pass.named(name));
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
export async function provisionPlace(pass: Pass, type: StorageType, pod: PodPlan): Promise<void> {
  const { storage, id: directory } = pass;
  const claim = pod.claim && (await provisionClaim(pass, pod.claim));
  const hasFiles = storage && storage.volumes.length > 0 && !isSwitching(pass, pod);
  if (!hasFiles) pass.record(movedTo(storage, { type, claim, directory }));
  // It has gone since `checkPlace`, and another has just been made.
  else if (claim && claim.uid !== storage.claim?.uid) await checkClaim(pass);
  pass.progress.pass('StorageReady');
}

/** Garbage collection removes a workspace's own claim, so only a shared one needs the finalizer. */
export function storageFinalizers(type: StorageType | undefined, claim: object | undefined): string[] {
  return type === 'per-user' && claim ? [Finalizer.storage] : [];
}

function destinationOf({ claim }: PodPlan): string {
  return claim?.metadata.name ?? NO_CLAIM;
}

function isSwitching(pass: Pass, pod: PodPlan): boolean {
  return pass.annotation(SWITCH_ANNOTATION) === destinationOf(pod);
}

function wayOut(destination: string): string {
  return `annotate the workspace with ${SWITCH_ANNOTATION}=${destination} to start it with only what is there`;
}
