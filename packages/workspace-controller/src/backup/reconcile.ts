import type { EffectiveConfig } from '@evenkeel/devworkspace-api';
import { formatTime, Job, messageOf } from '@evenkeel/runtime';
import { parseSchedule, type Schedule } from '../housekeeping/schedule';
import type { Pass } from '../workspace/scope';
import { livePods } from '../lifecycle/stop';
import { transitionTime } from '../status/conditions';
import { Failure } from '../status/outcome';
import { projectsPlace } from '../storage/projects';
import { attemptBackup } from './attempt';
import { backupJobOn, backupJobsOf, endOf } from './job';
import { lastBackup, recordBackup, withCause } from './record';

const DEFAULT_SCHEDULE = '0 0 1 * *';
const OVERDUE_MS = 3600_000;

export interface Prospect {
  /** When to look again, in epoch milliseconds. */
  readonly wakeAt?: number;
  /** Why the backup is overdue, if it is. */
  readonly overdue?: string;
}

export function backupSchedule(global: EffectiveConfig): Schedule {
  try {
    return parseSchedule(global.workspace.backupCronJob?.schedule ?? DEFAULT_SCHEDULE);
  } catch (error) {
    throw new Failure(`workspace.backupCronJob.schedule is invalid: ${messageOf(error)}`);
  }
}

/**
 * Backs a workspace up at the first tick after its stop, or after a failed attempt. That follows from the
 * workspace's own record, so a tick or a Job's end that no manager saw is made up for.
 */
export async function reconcileBackup(pass: Pass, global: EffectiveConfig): Promise<Prospect> {
  const stoppedAt = stopTime(pass);
  await settleJobs(pass, stoppedAt);
  const [last, place] = [lastBackup(pass), projectsPlace(pass)];
  if (stoppedAt === undefined || !place || (last?.isSuccess && last.at > stoppedAt)) return {};

  let schedule: Schedule;
  try {
    schedule = backupSchedule(global);
  } catch (error) {
    return { overdue: `No backup is made, as ${messageOf(error)}` };
  }
  const dueAt = schedule(Math.max(stoppedAt, last?.at ?? 0));
  if (dueAt > pass.now) return { wakeAt: dueAt };

  // A workspace is `Stopped` while its pod is still shutting down, and saving files.
  const [pod] = livePods(pass);
  const running = pod ?? backupJobOn(pass, place.claim.name);
  if (!running) {
    for (const job of backupJobsOf(pass)) await pass.client.delete(Job, job);
    await attemptBackup(pass, global, place);
    // A pass is not woken by its own writes.
    return { wakeAt: pass.now + 1000 };
  }
  const { name, creationTimestamp } = running.metadata;
  const overdueAt = Math.max(dueAt, Date.parse(creationTimestamp)) + OVERDUE_MS;
  if (overdueAt > pass.now) return { wakeAt: overdueAt };
  const awaited = `${pod ? 'pod' : 'Job'} ${name}`;
  return { overdue: `The backup that was due at ${formatTime(dueAt)} still waits for ${awaited} to end` };
}

/** Undefined unless the workspace's files are at rest. */
function stopTime({ workspace: { spec, metadata }, status }: Pass): number | undefined {
  if (spec?.started || metadata.deletionTimestamp || status.phase !== 'Stopped') return undefined;
  return transitionTime(status.conditions, 'Started') || Date.parse(metadata.creationTimestamp);
}

/** Records the Jobs that have ended, and discards those that a start overlaps. A failed one stays for its log. */
async function settleJobs(pass: Pass, stoppedAt: number | undefined): Promise<void> {
  for (const job of backupJobsOf(pass)) {
    const end = endOf(job);
    const isOverlapped = stoppedAt === undefined || Date.parse(job.metadata.creationTimestamp) < stoppedAt;
    if (end && !isOverlapped && Date.parse(end.time) > (lastBackup(pass)?.at ?? 0))
      await recordBackup(pass, await withCause(pass, job, end));
    if (isOverlapped || end?.isSuccess) await pass.client.delete(Job, job);
  }
}
