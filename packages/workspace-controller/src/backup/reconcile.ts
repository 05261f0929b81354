import { formatTime, Job, messageOf } from '@evenkeel/runtime';
import type { Schedule } from '../housekeeping/schedule';
import { transitionTime } from '../status/conditions';
import { projectsPlace } from '../storage/projects';
import type { Reconcile } from '../workspace/reconcile';
import { attemptBackup, backupSchedule } from './attempt';
import { backupJobOn, backupJobsOf, endOf } from './job';
import { lastBackup, recordBackup, withCause } from './record';

const OVERDUE_MS = 3600_000;

export interface Prospect {
  /** When to look again, in epoch milliseconds. */
  readonly wakeAt?: number;
  /** Why the backup is overdue, if it is. */
  readonly overdue?: string;
}

/**
 * Backs a workspace up at the first tick after its stop, or after a failed attempt. That follows from the
 * workspace's own record, so a tick or a Job's end that no manager saw is made up for.
 */
export async function reconcileBackup(reconcile: Reconcile): Promise<Prospect> {
  const stoppedAt = stopTime(reconcile);
  await settleJobs(reconcile, stoppedAt);
  const [last, place] = [lastBackup(reconcile), projectsPlace(reconcile)];
  if (stoppedAt === undefined || !place || (last?.isSuccess && last.at > stoppedAt)) return {};

  let schedule: Schedule;
  try {
    schedule = backupSchedule(reconcile.globalConfig);
  } catch (error) {
    return { overdue: `No backup is made, as ${messageOf(error)}` };
  }
  const dueAt = schedule(Math.max(stoppedAt, last?.at ?? 0));
  if (dueAt > reconcile.now) return { wakeAt: dueAt };

  // A workspace is `Stopped` while its pod is still shutting down, and saving files.
  const [pod] = reconcile.livePods();
  const running = pod ?? backupJobOn(reconcile, place.claim.name);
  if (!running) {
    for (const job of backupJobsOf(reconcile)) await reconcile.client.delete(Job, job);
    await attemptBackup(reconcile, place);
    // A reconcile is not woken by its own writes.
    return { wakeAt: reconcile.now + 1000 };
  }
  const { name, creationTimestamp } = running.metadata;
  const overdueAt = Math.max(dueAt, Date.parse(creationTimestamp)) + OVERDUE_MS;
  if (overdueAt > reconcile.now) return { wakeAt: overdueAt };
  const awaited = `${pod ? 'pod' : 'Job'} ${name}`;
  return { overdue: `The backup that was due at ${formatTime(dueAt)} still waits for ${awaited} to end` };
}

/** Undefined unless the workspace's files are at rest. */
function stopTime({ workspace: { spec, metadata }, status }: Reconcile): number | undefined {
  if (spec?.started || metadata.deletionTimestamp || status.phase !== 'Stopped') return undefined;
  return transitionTime(status.conditions, 'Started') || Date.parse(metadata.creationTimestamp);
}

/** Records the Jobs that have ended, and discards those that a start overlaps. A failed one stays for its log. */
async function settleJobs(reconcile: Reconcile, stoppedAt: number | undefined): Promise<void> {
  for (const job of backupJobsOf(reconcile)) {
    const end = endOf(job);
    const isOverlapped = stoppedAt === undefined || Date.parse(job.metadata.creationTimestamp) < stoppedAt;
    if (end && !isOverlapped && Date.parse(end.time) > (lastBackup(reconcile)?.at ?? 0))
      await recordBackup(reconcile, await withCause(reconcile, job, end));
    if (isOverlapped || end?.isSuccess) await reconcile.client.delete(Job, job);
  }
}
