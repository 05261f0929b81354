import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { type Controller, defineController, RoleBinding, ServiceAccount } from '@evenkeel/runtime';
import { cheClusters } from '../cluster/administrators';
import { podsByClaim } from '../cluster/pods';
import * as views from '../cluster/views';
import { Reconcile } from '../workspace/reconcile';
import type { Setup } from '../workspace/setup';
import { BIND_IMAGE_BUILDER } from './account';
import { credentialsAccess } from './credentials';
import { reconcileBackup } from './reconcile';
import { lastBackup } from './record';
import { Troubles } from './troubles';

/** Backs stopped workspaces up, as `workspace.backupCronJob` says. Its views are the workspace controller's. */
export function backupController(setup: Setup): Controller {
  const { configuration } = setup;
  const troubles = new Troubles();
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
    forget: (name) => troubles.forget(name),
    async reconcile(workspace, context) {
      const { cache, clock } = context;
      const id = workspace.status?.devworkspaceId;
      const isOn = cache.list(configuration.global)[0]?.config?.workspace?.backupCronJob?.enable;
      if (!isOn || !id) {
        troubles.show(workspace, {}, context);
        return {};
      }
      const reconcile = new Reconcile(workspace, id, context, setup);
      const { wakeAt = Infinity, overdue } = await reconcileBackup(reconcile);
      troubles.show(workspace, { hasFailed: lastBackup(reconcile)?.isSuccess === false, overdue }, context);
      return wakeAt === Infinity ? {} : { requeueAfter: Math.max(wakeAt - clock.now(), 0) };
    },
  });
}
