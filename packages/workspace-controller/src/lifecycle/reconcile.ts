import { Annotation, type DevWorkspace, Finalizer } from '@evenkeel/devworkspace-api';
import type { ReconcileResult } from '@evenkeel/runtime';
import { sightAtRest } from '../access/authorization';
import type { Setup } from '../options';
import { dropRemovedSources } from '../provisioning/component-inventory';
import { transitionTime } from '../status/conditions';
import { adoptStorage } from '../storage/deployed';
import { sharedClaimsOf } from '../status/storage-record';
import { deleteCleanupJob } from '../cleanup/directory';
import { claimId, idFailure, idOf } from '../cluster/identity';
import { type Context, Pass } from '../workspace/scope';
import { formerId } from './restore';
import { start } from './start';
import { stop } from './stop';

export async function reconcileWorkspace(
  workspace: DevWorkspace,
  context: Context,
  setup: Setup,
): Promise<ReconcileResult<DevWorkspace>> {
  const pass = new Pass(workspace, idOf(workspace), context, setup);
  const hasFailed = (): boolean => pass.status.phase === 'Failing';

  const id = formerId(workspace, context.cache);
  if (id) {
    await pass.edit({ [Annotation.idOverride]: id });
    const { annotations } = pass.workspace.metadata;
    return reconcileWorkspace(
      { ...workspace, metadata: { ...workspace.metadata, annotations } },
      context,
      setup,
    );
  }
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
  // `kubectl replace` drops it, and the files would outlive a workspace that is not started again.
  if (sharedClaimsOf(pass.storage).length > 0) await context.addFinalizer(Finalizer.storage);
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
