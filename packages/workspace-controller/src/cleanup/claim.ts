import { LEGACY_CLAIM_NAME } from '@evenkeel/devfile/internal';
import { Attribute, DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import {
  CronJob,
  Deployment,
  Job,
  type KubeObject,
  PersistentVolumeClaim,
  Pod,
  type PodSpec,
  StatefulSet,
  stringAt,
} from '@evenkeel/runtime';
import { idOf } from '../cluster/identity';
import { hasEnded } from '../cluster/pods';
import { type ClaimRef, readRecord, sharedClaimsOf } from '../status/storage-record';
import { keptDirectories, mountsClaim } from '../storage/claim';
import type { Reconcile } from '../workspace/reconcile';
import { isOrphaning } from './orphan';

/** What can need a claim while it has no pod, beside the kinds that the controller caches. */
export const CLAIM_USERS_ACCESS = [StatefulSet, CronJob].map((kind) => ({ kind, verbs: ['list'] as const }));

/**
 * Deletes a shared claim on proof that an operator made it, that this workspace used it, and that nothing
 * else needs it. Returns whether it did.
 */
export async function releaseClaim(reconcile: Reconcile, { name, uid }: ClaimRef): Promise<boolean> {
  const { client, namespace } = reconcile;
  // The cache can only rule it out.
  if (!uid || reconcile.neighbours().some((other) => mayHaveFilesOn(other, name))) return false;

  const leaving = new Set([reconcile.id]);
  for (const other of await client.list(DevWorkspace, { namespace })) {
    if (other.metadata.uid === reconcile.workspace.metadata.uid || !mayHaveFilesOn(other, name)) continue;
    if (!other.metadata.deletionTimestamp || (await isOrphaning(client, other))) return false;
    leaving.add(idOf(other));
  }
  const users = await workloadsOn(reconcile, name);
  if (users.some(({ metadata }) => !leaving.has(metadata.labels?.[Label.id] ?? ''))) return false;

  // Read last: a workspace that leaves its files marks the claim before it disappears.
  const claim = await client.get(PersistentVolumeClaim, reconcile.named(name));
  if (claim?.metadata.uid !== uid || !isOnlyForWorkspaces(claim)) return false;
  if (keptDirectories(claim).some((directory) => directory !== reconcile.id)) return false;
  await client.delete(PersistentVolumeClaim, claim, { resourceVersion: claim.metadata.resourceVersion });
  return true;
}

function isOnlyForWorkspaces({ metadata }: PersistentVolumeClaim): boolean {
  return (
    metadata.labels?.[Label.pvcType] === 'per-user' &&
    metadata.labels[Label.mount] !== 'true' &&
    !metadata.ownerReferences?.length &&
    // It is older than DevWorkspaces, and may hold files that none of them accounts for.
    metadata.name !== LEGACY_CLAIM_NAME
  );
}

/** Without a record, a workspace is about to start or has yet to be adopted, so any claim may be its own. */
function mayHaveFilesOn(workspace: DevWorkspace, claimName: string): boolean {
  const record = readRecord(workspace);
  if (record) return sharedClaimsOf(record).some(({ name }) => name === claimName);
  const type = stringAt(workspace.spec?.template?.attributes, Attribute.storageType);
  return (
    (workspace.metadata.finalizers ?? []).includes(FinalizerName.storage) ||
    (type !== 'ephemeral' && type !== 'per-workspace')
  );
}

async function workloadsOn({ client, namespace }: Reconcile, claimName: string): Promise<KubeObject[]> {
  const mounts = (pod: PodSpec | undefined): boolean => mountsClaim(pod, claimName);
  const [pods, cronJobs, ...others] = await Promise.all([
    client.list(Pod, { namespace }),
    client.list(CronJob, { namespace }),
    client.list(Deployment, { namespace }),
    client.list(StatefulSet, { namespace }),
    client.list(Job, { namespace }),
  ]);
  return [
    ...pods.filter(({ spec, status }) => mounts(spec) && !hasEnded(status ?? {})),
    ...cronJobs.filter(({ spec }) => mounts(spec?.jobTemplate.spec?.template.spec)),
    ...others.flat().filter(({ spec }) => mounts(spec?.template.spec)),
  ];
}
