import { RESTORE_CONTAINER } from '@evenkeel/devfile/internal';
import { keyOf, messageOf } from '@evenkeel/runtime';
import { prepareBackup } from '../backup/attempt';
import { provideCredentials } from '../backup/credentials';
import { backupSchedule } from '../backup/reconcile';
import { Failure } from '../status/outcome';
import { projectsPlace } from '../storage/projects';
import type { Reconcile } from '../workspace/reconcile';
import type { WorkspaceFinding } from './finding';
import type { Rehearsal } from './rehearsal';

/** A start only warns of missing credentials, but the restore that has no files yet then fails in the pod. */
export async function restoreFindings({ reconcile, deployment }: Rehearsal): Promise<WorkspaceFinding[]> {
  const { initContainers = [] } = deployment?.spec?.template.spec ?? {};
  const hasFiles = reconcile.storage?.volumes.includes('projects');
  if (hasFiles || !initContainers.some(({ name }) => name === RESTORE_CONTAINER)) return [];
  try {
    await provideCredentials(reconcile);
    return [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const message = `It restores without credentials, which fails unless the registry is open: ${error.message}`;
    const advice = 'Give the namespace credentials for the registry';
    return [{ workspace: keyOf(reconcile.workspace), verdict: 'changes', message, advice }];
  }
}

/** Rehearses the backup that would follow the workspace's next stop. */
export async function backupFindings(reconcile: Reconcile): Promise<WorkspaceFinding[]> {
  const [global, place] = [reconcile.setup.configuration.read(reconcile.cache), projectsPlace(reconcile)];
  if (!global.workspace.backupCronJob?.enable || !place) return [];
  try {
    backupSchedule(global);
    await prepareBackup(reconcile, global, place);
    return [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const advice = 'Correct workspace.backupCronJob, or give the namespace credentials for the registry';
    return [
      {
        workspace: keyOf(reconcile.workspace),
        verdict: 'stops',
        message: `Its backups fail: ${messageOf(error)}`,
        advice,
      },
    ];
  }
}
