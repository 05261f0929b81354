import { mountedVolumes } from '@evenkeel/devfile/internal';
import { Annotation, type DevWorkspace } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import type { ReconcileResult } from '@evenkeel/runtime';
import { sightAtRest } from '../access/sightings';
import { deleteCleanupJob } from '../cleanup/directory';
import { isConfigBehind } from '../cluster/current-config';
import { claimId, idOf } from '../cluster/identity';
import { resolveDevfile } from '../imports/resolve';
import { dropRemovedSources } from '../provisioning/component-inventory';
import { transitionTime } from '../status/conditions';
import { asFailure } from '../status/outcome';
import { sharedClaimsOf } from '../status/storage-record';
import { adoptStorage, contributedIn } from '../storage/deployed';
import { type Context, Reconcile } from '../workspace/reconcile';
import type { Setup } from '../workspace/setup';
import { formerId } from './restore';
import { start } from './start';
import { stop } from './stop';

export async function reconcileWorkspace(
  workspace: DevWorkspace,
  context: Context,
  setup: Setup,
): Promise<ReconcileResult<DevWorkspace>> {
  if (isAboutToStart(workspace) && (await isConfigBehind(workspace, context, setup.configuration)))
    return { requeueAfter: '5s' };
  const reconcile = new Reconcile(workspace, idOf(workspace), context, setup);
  const hasFailed = (): boolean => reconcile.status.phase === 'Failing';

  const id = formerId(workspace, context.cache);
  if (id) {
    await reconcile.edit({ [Annotation.idOverride]: id });
    return reconcileWorkspace({ ...workspace, metadata: reconcile.workspace.metadata }, context, setup);
  }
  const { refusal, retryAfter } = await claimId(workspace, context);
  if (refusal) await reconcile.save({ devworkspaceId: '', phase: 'Failed', message: refusal });
  if (refusal !== undefined || retryAfter !== undefined) return { requeueAfter: retryAfter };
  await adoptStorage(reconcile);
  // `kubectl replace` drops it, and the files would outlive a workspace that is not started again.
  if (sharedClaimsOf(reconcile.storage).length > 0) await context.addFinalizer(FinalizerName.storage);
  await deleteCleanupJob(reconcile);
  if (workspace.spec?.started) {
    const requeueAfter = hasFailed() ? undefined : await start(reconcile);
    if (reconcile.status.phase === 'Running') await sightAtRest(reconcile);
    if (!hasFailed()) return { requeueAfter };

    const timeToDebug = debugDeadline(reconcile) - reconcile.now;
    if (timeToDebug > 0) return { requeueAfter: timeToDebug };
    await reconcile.edit({ [Annotation.startedAt]: null }, { started: false });
  }
  await stop(reconcile);
  await presumeVolumes(reconcile);
  await dropRemovedSources(reconcile);
  if (!workspace.spec?.started) await sightAtRest(reconcile);
  return {};
}

function isAboutToStart({ spec, status }: DevWorkspace): boolean {
  return spec?.started === true && !['Starting', 'Running', 'Failing'].includes(status?.phase ?? '');
}

/** In debug mode a failed workspace keeps its pod for a while, to be looked into. */
function debugDeadline(reconcile: Reconcile): number {
  if (reconcile.annotation(Annotation.debugStart) !== 'true') return 0;
  return transitionTime(reconcile.status.conditions, 'FailedStart') + reconcile.config.progressTimeoutMs;
}

/** With no Deployment to tell, a workspace has files in the volumes that it would start with on the upgrade's day. */
async function presumeVolumes(reconcile: Reconcile): Promise<void> {
  const { storage } = reconcile;
  if (!storage?.isPresumed || storage.volumes.length > 0) return;
  // Its next start reports a failure.
  const devfile = await resolveDevfile(reconcile).catch(asFailure);
  if (devfile instanceof Error || devfile.storageType !== storage.type) return;
  const { template } = devfile;
  reconcile.record({ ...storage, volumes: mountedVolumes(template), contributed: contributedIn(template) });
  await reconcile.saveRecord();
}
