import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { type Controller, defineController, keyOf, RoleBinding, ServiceAccount } from '@evenkeel/runtime';
import { Noticeboard, warning } from '@evenkeel/runtime/internal';
import { cheClusters } from '../cluster/administrators';
import { podsByClaim } from '../cluster/pods';
import { type Context, Reconcile } from '../workspace/reconcile';
import type { Setup } from '../workspace/setup';
import { BIND_IMAGE_BUILDER } from './attempt';
import { credentialsAccess } from './credentials';
import { reconcileBackup } from './reconcile';
import { lastBackup } from './record';
import * as views from '../cluster/views';

const TROUBLE = {
  name: 'evenkeel_workspace_backup_trouble',
  help: '1 for each workspace whose backup has failed or is overdue',
  labelNames: ['workspace', 'trouble'],
};

/** Backs stopped workspaces up, as `workspace.backupCronJob` says. Its views are the workspace controller's. */
export function backupController(setup: Setup): Controller {
  const { configuration } = setup;
  const board = new Noticeboard();
  // Only workspaces in trouble have a series, or take any memory.
  const erasers = new Map<string, () => void>();
  function erase(key: string): void {
    erasers.get(key)?.();
    erasers.delete(key);
  }

  function show(object: DevWorkspace, context: Context, hasFailed = false, overdue?: string): void {
    const [workspace, gauge] = [keyOf(object), context.metrics.gauge(TROUBLE)];
    board.post(object, overdue ? [warning('BackupOverdue', overdue)] : [], context);
    erase(workspace);
    const troubles = [...(hasFailed ? ['failed'] : []), ...(overdue ? ['overdue'] : [])];
    for (const trouble of troubles) gauge.set({ workspace, trouble }, 1);
    if (troubles.length > 0)
      erasers.set(workspace, () => troubles.forEach((trouble) => gauge.remove({ workspace, trouble })));
  }

  return defineController({
    name: 'workspace-backup',
    for: views.workspaces,
    writesStatus: false,
    shardable: true,
    owns: [views.jobs],
    writes: [views.secrets],
    reads: [
      ...configuration.reads,
      views.operatorConfigs,
      cheClusters,
      views.namespaces,
      views.claims,
      podsByClaim,
    ],
    access: [
      { kind: DevWorkspace, verbs: ['patch'] },
      credentialsAccess(configuration.namespace),
      ...[ServiceAccount, RoleBinding].map((kind) => ({ kind, verbs: ['get', 'create'] as const })),
    ],
    rules: [BIND_IMAGE_BUILDER],
    // Or two workspaces could each find their claim free.
    workers: 1,
    reconcileDeleted: true,
    forget(name) {
      board.forget(name);
      erase(keyOf(name));
    },
    async reconcile(workspace, context) {
      const { cache, clock } = context;
      const id = workspace.status?.devworkspaceId;
      const isOn = cache.list(configuration.global)[0]?.config?.workspace?.backupCronJob?.enable;
      if (!isOn || !id) {
        show(workspace, context);
        return {};
      }
      const reconcile = new Reconcile(workspace, id, context, setup);
      const { wakeAt = Infinity, overdue } = await reconcileBackup(reconcile);
      show(workspace, context, lastBackup(reconcile)?.isSuccess === false, overdue);
      return wakeAt === Infinity ? {} : { requeueAfter: Math.max(wakeAt - clock.now(), 0) };
    },
  });
}
