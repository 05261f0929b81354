import { registryPathOf, tokenHostOf } from '@evenkeel/devfile/internal';
import { DevWorkspace, type EffectiveConfig } from '@evenkeel/devworkspace-api';
import { formatTime, messageOf } from '@evenkeel/runtime';
import { isRejection } from '../cluster/apply';
import { parseSchedule, type Schedule } from '../housekeeping/schedule';
import { Failure } from '../status/outcome';
import type { ProjectsPlace } from '../storage/projects';
import type { Reconcile } from '../workspace/reconcile';
import { provisionPusher } from './account';
import { provideCredentials } from './credentials';
import { backupJobFor } from './job';
import { recordBackup } from './record';

const DEFAULT_SCHEDULE = '0 0 1 * *';

export function backupSchedule(global: EffectiveConfig): Schedule {
  try {
    return parseSchedule(global.workspace.backupCronJob?.schedule ?? DEFAULT_SCHEDULE);
  } catch (error) {
    throw new Failure(`workspace.backupCronJob.schedule is invalid: ${messageOf(error)}`);
  }
}

/** Throws a `Failure` if no backup can be made. */
export async function prepareBackup(reconcile: Reconcile, place: ProjectsPlace): Promise<void> {
  const global = reconcile.globalConfig;
  backupSchedule(global);
  const { name, uid } = place.claim;
  const claim = reconcile.claim(name)?.metadata;
  if (!claim || claim.deletionTimestamp || (uid ?? claim.uid) !== claim.uid)
    throw new Failure(`Claim ${name}, which had the workspace's files, was deleted`);
  if (!global.helperImage) throw new Failure('The manager has no project clone image to make backups with');
  if (!registryPathOf(global)) throw new Failure('workspace.backupCronJob.registry.path is empty');
  await provideCredentials(reconcile);
}

/** Creates the Job. Whatever prevents that is a failed backup, to be tried again at the next tick. */
export async function attemptBackup(reconcile: Reconcile, place: ProjectsPlace): Promise<void> {
  try {
    await prepareBackup(reconcile, place);
    const account = tokenHostOf(reconcile.globalConfig) && (await provisionPusher(reconcile));
    const job = backupJobFor(reconcile, place, account);
    // A start or a deletion that began meanwhile has found no Job to interrupt. Either wakes this again.
    const now = reconcile.cache.get(DevWorkspace, reconcile.workspace);
    if (now && !now.spec?.started && !now.metadata.deletionTimestamp) await reconcile.client.create(job);
  } catch (error) {
    if (!(error instanceof Failure) && !isRejection(error)) throw error;
    await recordBackup(reconcile, {
      isSuccess: false,
      time: formatTime(reconcile.now),
      message: error.message,
    });
  }
}
