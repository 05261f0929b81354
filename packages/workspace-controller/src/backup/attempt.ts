import { registryPathOf, tokenHostOf } from '@evenkeel/devfile/internal';
import { DevWorkspace, type EffectiveConfig } from '@evenkeel/devworkspace-api';
import { formatTime } from '@evenkeel/runtime';
import { isRejection } from '../cluster/apply';
import type { Pass } from '../workspace/scope';
import { Failure } from '../status/outcome';
import { findClaim } from '../storage/claim';
import type { ProjectsPlace } from '../storage/projects';
import { provisionPusher } from './account';
import { provideCredentials } from './credentials';
import { backupJobFor } from './job';
import { recordBackup } from './record';

/** Throws a `Failure` if no backup can be made. */
export async function prepareBackup(
  pass: Pass,
  global: EffectiveConfig,
  place: ProjectsPlace,
): Promise<void> {
  const { name, uid } = place.claim;
  const claim = findClaim(pass, name)?.metadata;
  if (!claim || claim.deletionTimestamp || (uid ?? claim.uid) !== claim.uid)
    throw new Failure(`Claim ${name}, which had the workspace's files, was deleted`);
  if (!global.helperImage) throw new Failure('The manager has no project clone image to make backups with');
  if (!registryPathOf(global)) throw new Failure('workspace.backupCronJob.registry.path is empty');
  await provideCredentials(pass);
}

/** Creates the Job. Whatever prevents that is a failed backup, to be tried again at the next tick. */
export async function attemptBackup(
  pass: Pass,
  global: EffectiveConfig,
  place: ProjectsPlace,
): Promise<void> {
  try {
    await prepareBackup(pass, global, place);
    const account = tokenHostOf(global) && (await provisionPusher(pass));
    const job = backupJobFor(pass, global, place, account);
    // A start or a deletion that began meanwhile has found no Job to interrupt. Either wakes this again.
    const now = pass.cache.get(DevWorkspace, pass.workspace);
    if (now && !now.spec?.started && !now.metadata.deletionTimestamp) await pass.client.create(job);
  } catch (error) {
    if (!(error instanceof Failure) && !isRejection(error)) throw error;
    await recordBackup(pass, { isSuccess: false, time: formatTime(pass.now), message: error.message });
  }
}
