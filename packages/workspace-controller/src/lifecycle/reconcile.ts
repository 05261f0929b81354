import { Annotation, type DevWorkspace } from '@evenkeel/devworkspace-api';
import type { ReconcileResult } from '@evenkeel/runtime';
import { sightAtRest } from '../access/authorization';
import type { Setup } from '../options';
import { dropRemovedSources } from '../provisioning/component-inventory';
import { transitionTime } from '../status/conditions';
import { adoptStorage } from '../storage/deployed';
import { deleteCleanupJob } from '../storage/remove-directory';
import { claimId, idFailure, idOf } from './identity';
import { type Context, Pass } from './pass';
import { start } from './start';
import { stop } from './stop';

export async function reconcileWorkspace(
  workspace: DevWorkspace,
  context: Context,
  setup: Setup,
): Promise<ReconcileResult<DevWorkspace>> {
  const pass = new Pass(workspace, idOf(workspace), context, setup);
  const hasFailed = (): boolean => pass.status.phase === 'Failing';

  const problem = await claimId(workspace, context, setup.idLock);
  if (problem) {
    await pass.save({
      devworkspaceId: '',
      phase: 'Failed',
      message: idFailure(problem),
    });
    return {};
  }
  await adoptStorage(pass);
  await deleteCleanupJob(pass);
  if (workspace.spec?.started) {
    const requeueAfter = hasFailed() ? undefined : await start(pass);
    if (pass.status.phase === 'Running') await sightAtRest(pass);
    if (!hasFailed()) return { requeueAfter };

    const timeToDebug = debugDeadline(pass) - pass.now;
    if (timeToDebug > 0) return { requeueAfter: timeToDebug };
    await pass.edit({ [Annotation.startedAt]: null }, { started: false });
  }
  await stop(pass);
  await dropRemovedSources(pass);
  if (!workspace.spec?.started) await sightAtRest(pass);
  return {};
}

/** In debug mode a failed workspace keeps its pod for a while, to be looked into. */
function debugDeadline(pass: Pass): number {
  if (pass.annotation(Annotation.debugStart) !== 'true') return 0;
  return transitionTime(pass.status.conditions, 'FailedStart') + pass.config.progressTimeoutMs;
}
