import { keyOf, messageOf } from '@evenkeel/runtime';
import { prepareBackup } from '../backup/attempt';
import { backupSchedule } from '../backup/reconcile';
import type { Pass } from '../lifecycle/pass';
import { Failure } from '../status/outcome';
import { projectsPlace } from '../storage/projects';
import type { WorkspaceFinding } from './finding';

/** Rehearses the backup that would follow the workspace's next stop. */
export async function backupFindings(pass: Pass): Promise<WorkspaceFinding[]> {
  const [global, place] = [pass.setup.configuration.read(pass.cache), projectsPlace(pass)];
  if (!global.workspace.backupCronJob?.enable || !place) return [];
  try {
    backupSchedule(global);
    await prepareBackup(pass, global, place);
    return [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const advice = 'Correct workspace.backupCronJob, or give the namespace credentials for the registry';
    return [
      {
        workspace: keyOf(pass.workspace),
        verdict: 'stops',
        message: `Its backups fail: ${messageOf(error)}`,
        advice,
      },
    ];
  }
}
