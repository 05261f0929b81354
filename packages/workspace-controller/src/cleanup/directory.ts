import { Event, isConditionTrue, isOwnedBy, Job, type PersistentVolumeClaim } from '@evenkeel/runtime';
import { latest, toPodEvent } from '../cluster/pod-events';
import { hasEnded, workspacePods } from '../cluster/pods';
import { jobs } from '../cluster/views';
import { diagnosePods } from '../diagnosis/diagnose';
import { gatherEvidence, policyOf } from '../diagnosis/evidence';
import { Failure, type WaitDetails, Waiting } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';
import { POD_HASH, cleanupJobName, cleanupJobFor } from './job';

const MIN_POLL_MS = 2000;
const MAX_POLL_MS = 60_000;

export function cleaningUp(details: WaitDetails): Waiting {
  return new Waiting('StorageReady', 'Cleaning up storage', details);
}

/** Returns once the workspace's own Job has removed its directory from the claim. */
export async function removeDirectory(reconcile: Reconcile, claim: PersistentVolumeClaim): Promise<void> {
  // The garbage collector would delete the Job as it appeared, and one without an owner could outlive the workspace.
  if (reconcile.workspace.metadata.finalizers?.includes('foregroundDeletion'))
    throw cleaningUp({ waitingFor: "the workspace's objects to be deleted" });

  const wanted = cleanupJobFor(reconcile, claim.metadata.name);
  const name = cleanupJobName(reconcile.id);
  const seeLogs = `cleanup job failed: see logs for job "${name}" for details`;
  const found = reconcile.cache.get(jobs, wanted);
  const job = found && isFor(found, reconcile, claim) ? found : undefined;
  if (isConditionTrue(job, 'Complete')) return;
  if (isConditionTrue(job, 'Failed')) throw new Failure(`DevWorkspace PVC ${seeLogs}`);

  const evidence = gatherEvidence(reconcile, (pod) => pod.job === name);
  const isRunning = evidence.some(({ pod }) => pod.phase === 'Running' || pod.phase === 'Succeeded');
  if (
    !job ||
    (!isRunning && job.metadata.annotations?.[POD_HASH] !== wanted.metadata.annotations?.[POD_HASH])
  ) {
    if (await endCleanupJob(reconcile)) throw cleaningUp({ waitingFor: 'an earlier cleanup Job to end' });
    // A complete one may linger for a finalizer.
    if (!reconcile.cache.get(jobs, wanted)) await reconcile.client.create(wanted);
    throw cleaningUp({ retryAfter: MIN_POLL_MS });
  }
  if (evidence.every(({ pod }) => pod.phase === 'Failed')) throw await awaitPod(reconcile, job);

  const diagnosis = diagnosePods(evidence, policyOf(reconcile));
  if (diagnosis?.verdict === 'fatal')
    throw new Failure(`DevWorkspace common PVC ${seeLogs}. Additional information: ${diagnosis.cause}`);
  // A claim that has never had a volume holds no files, and the Job could wait for one for ever.
  if (diagnosis && claim.status?.phase === 'Pending' && !claim.spec?.volumeName) return;
  throw cleaningUp({
    waitingFor: diagnosis?.waitingFor,
    retryAfter: diagnosis?.until && diagnosis.until - reconcile.now,
  });
}

/** Deletes the cleanup Job of the workspace's id, whoever it was for. */
export async function deleteCleanupJob(reconcile: Reconcile): Promise<Job | undefined> {
  const job = reconcile.cache.get(jobs, reconcile.named(cleanupJobName(reconcile.id)));
  if (job && !job.metadata.deletionTimestamp) await reconcile.client.delete(Job, job);
  return job;
}

/** Deletes that Job, and returns whether it may still be removing files. */
export async function endCleanupJob(reconcile: Reconcile): Promise<boolean> {
  const { cache, selector } = reconcile;
  const name = cleanupJobName(reconcile.id);
  if (isConditionTrue(await deleteCleanupJob(reconcile), 'Complete')) return false;
  const hasPod = cache.list(workspacePods, selector).some((pod) => pod.job === name && !hasEnded(pod));
  return hasPod || cache.get(jobs, reconcile.named(name)) !== undefined;
}

/** An earlier workspace of the same id had a Job of the same name, as has each claim of this one. */
function isFor(job: Job, { workspace }: Reconcile, { metadata }: PersistentVolumeClaim): boolean {
  const claimName = job.spec?.template.spec?.volumes?.[0]?.persistentVolumeClaim?.claimName;
  return isOwnedBy(job, workspace) && !job.metadata.deletionTimestamp && claimName === metadata.name;
}

/** Only an Event of the Job says that a quota or a policy refuses its pod. That is too rare to watch for. */
async function awaitPod({ client, namespace, now }: Reconcile, { metadata }: Job): Promise<Waiting> {
  const fields = { 'involvedObject.uid': metadata.uid, reason: 'FailedCreate' };
  const refusal = latest((await client.list(Event, { namespace, fields })).map(toPodEvent));
  const age = now - Date.parse(metadata.creationTimestamp);
  return cleaningUp({
    waitingFor: refusal && `the pod of Job ${metadata.name} to be admitted: ${refusal.message}`,
    retryAfter: Math.min(Math.max(age, MIN_POLL_MS), MAX_POLL_MS),
  });
}
