import { registryPathOf, tokenHostOf } from '@evenkeel/devfile/internal';
import { DevWorkspace, type EffectiveConfig } from '@evenkeel/devworkspace-api';
import { formatTime } from '@evenkeel/runtime';
import { isRejection } from '../cluster/apply';
import { Failure } from '../status/outcome';
import type { ProjectsPlace } from '../storage/projects';
import type { Reconcile } from '../workspace/reconcile';
import { provisionPusher } from './account';
import { provideCredentials } from './credentials';
import { backupJobFor } from './job';
import { recordBackup } from './record';

/** Throws a `Failure` if no backup can be made. */
export async function prepareBackup(
  reconcile: Reconcile,
  global: EffectiveConfig,
  place: ProjectsPlace,
): Promise<void> {
  const { name, uid } = place.claim;
  const claim = reconcile.claim(name)?.metadata;
  if (!claim || claim.deletionTimestamp || (uid ?? claim.uid) !== claim.uid)
    throw new Failure(`Claim ${name}, which had the workspace's files, was deleted`);
  if (!global.helperImage) throw new Failure('The manager has no project clone image to make backups with');
  if (!registryPathOf(global)) throw new Failure('workspace.backupCronJob.registry.path is empty');
  await provideCredentials(reconcile);
}

/** Creates the Job. Whatever prevents that is a failed backup, to be tried again at the next tick. */
export async function attemptBackup(
  reconcile: Reconcile,
  global: EffectiveConfig,
  place: ProjectsPlace,
): Promise<void> {
  try {
    await prepareBackup(reconcile, global, place);
    const account = tokenHostOf(global) && (await provisionPusher(reconcile));
    const job = backupJobFor(reconcile, global, place, account);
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
