import { LEGACY_CLAIM_NAME } from '@evenkeel/devfile/internal';
import { Attribute, type DevWorkspace, Finalizer, Label } from '@evenkeel/devworkspace-api';
import { Deployment, isConditionTrue, Job, PersistentVolumeClaim, stringAt } from '@evenkeel/runtime';
import { deployments, jobs } from '../cluster/views';
import { diagnosePods } from '../diagnosis/diagnose';
import { gatherEvidence, policyOf } from '../diagnosis/evidence';
import type { Pass } from '../lifecycle/pass';
import { livePods } from '../lifecycle/stop';
import { Failure, type WaitDetails, Waiting } from '../status/outcome';
import { findClaim } from './claim';
import { cleanupJobFor, isSameJob } from './cleanup-job';

/** Removes a deleted workspace's files from the shared claim, or the claim itself once nobody else has any there. */
export async function cleanStorage(pass: Pass): Promise<void> {
  const { cache, client, config } = pass;
  const deployment = cache.get(deployments, pass.named(pass.id));
  if (deployment && !deployment.metadata.deletionTimestamp) await client.delete(Deployment, deployment);
  if (livePods(pass).length > 0) throw waiting({ waitingFor: "the workspace's pod to end" });

  const usable = (name: string): PersistentVolumeClaim | undefined => {
    const claim = findClaim(pass, name);
    return claim?.metadata.deletionTimestamp ? undefined : claim;
  };
  const configured = usable(config.workspace.pvcName);
  const isLast = !pass.neighbours().some(maySharedClaimHoldFilesOf);
  if (configured && isLast && isSharedClaim(pass, configured))
    await client.delete(PersistentVolumeClaim, configured);

  // Where the claim stays, as the legacy one always does, only the workspace's files go.
  const claim = usable(LEGACY_CLAIM_NAME) ?? usable(config.workspace.pvcName);
  if (claim) await runCleanupJob(pass, claim);
}

/** A workspace's own configuration can name any claim, such as a database's. */
function isSharedClaim({ setup, cache }: Pass, { metadata }: PersistentVolumeClaim): boolean {
  // It is older than DevWorkspaces, and may hold files that none of them accounts for.
  if (metadata.name === LEGACY_CLAIM_NAME) return false;
  const isGlobal = metadata.name === setup.configuration.read(cache).workspace.pvcName;
  return isGlobal || metadata.labels?.[Label.pvcType] === 'per-user';
}

/** The finalizer covers a type that is inherited or has been changed; the attribute, a workspace about to start. */
function maySharedClaimHoldFilesOf({ metadata, spec }: DevWorkspace): boolean {
  const type = stringAt(spec?.template?.attributes, Attribute.storageType);
  return (
    (metadata.finalizers ?? []).includes(Finalizer.storage) ||
    (type !== 'ephemeral' && type !== 'per-workspace')
  );
}

async function runCleanupJob(pass: Pass, claim: PersistentVolumeClaim): Promise<void> {
  const wanted = cleanupJobFor(pass, claim.metadata.name);
  const name = wanted.metadata.name ?? '';
  const seeLogs = `cleanup job failed: see logs for job "${name}" for details`;
  const live = pass.cache.get(jobs, wanted);
  if (isConditionTrue(live, 'Complete')) return;
  if (isConditionTrue(live, 'Failed')) throw new Failure(`DevWorkspace PVC ${seeLogs}`);

  const evidence = gatherEvidence(pass, ({ job }) => job === name);
  const isRunning = evidence.some(({ pod }) => pod.phase === 'Running' || pod.phase === 'Succeeded');
  const isOutdated = live && !isRunning && !isSameJob(live, wanted);
  if (isOutdated) await pass.client.delete(Job, live);
  if (!pass.cache.get(jobs, wanted)) await pass.client.create(wanted);

  const diagnosis = live && !isOutdated ? diagnosePods(evidence, policyOf(pass)) : undefined;
  if (diagnosis?.verdict === 'fatal') {
    throw new Failure(`DevWorkspace common PVC ${seeLogs}. Additional information: ${diagnosis.cause}`);
  }
  // A claim that has never had a volume holds no files, and the Job could wait for one for ever.
  if (live && diagnosis && claim.status?.phase === 'Pending' && !claim.spec?.volumeName) {
    await pass.client.delete(Job, live);
    return;
  }
  throw waiting({
    waitingFor: diagnosis?.waitingFor,
    retryAfter: diagnosis?.until && diagnosis.until - pass.now,
  });
}

function waiting(details: WaitDetails): Waiting {
  return new Waiting('StorageReady', 'Cleaning up storage', details);
}
