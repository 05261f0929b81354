import { DevWorkspace, DevWorkspaceTemplate } from '@evenkeel/devworkspace-api';
import { REVIEW_ACCESS } from '@evenkeel/devworkspace-api/internal';
import { type Controllers, defineController, Ingress, Pod, Service } from '@evenkeel/runtime';
import { bindingsByAccount } from '../access/roles';
import { GRANTED_RULES } from '../access/rules';
import { sharedAccountsByOwner } from '../access/service-account';
import { gitFileSharers } from '../automount/automounts';
import { gitFilesController } from '../automount/git-files-controller';
import { backupController } from '../backup/backup-controller';
import { credentialsAccess } from '../backup/credentials';
import { CLAIM_USERS_ACCESS } from '../cleanup/claim';
import { cheClusters } from '../cluster/administrators';
import { workspacesById } from '../cluster/identity';
import { podsByClaim } from '../cluster/pods';
import { SecurityContextConstraints } from '../cluster/views';
import { legacyConfigMigration } from '../housekeeping/legacy-config';
import { pruningTask } from '../housekeeping/pruning';
import { workspaceFinalizers } from '../lifecycle/finalizers';
import { reconcileWorkspace } from '../lifecycle/reconcile';
import { routingController } from '../routing/routing-controller';
import { setUp, type WorkspaceControllerOptions } from './options';
import * as views from '../cluster/views';

/**
 * Runs DevWorkspaces: controllers for the workspaces, their routings and their merged git files.
 *
 * ```ts
 * await createManager({ controllers: [workspaceController()] }).run();
 * ```
 */
export function workspaceController(options: WorkspaceControllerOptions = {}): Controllers {
  const { workers = 5, secureEndpoints, publishSecureEndpoints } = options;
  const setup = setUp(options);
  const { configuration, podEvents, solvers } = setup;
  const migration = legacyConfigMigration(configuration.namespace, options.legacyConfigMap);

  const workspaces = defineController({
    name: 'workspace',
    for: views.workspaces,
    shardable: true,
    owns: [views.deployments, views.routings, views.jobs],
    writes: [
      ...[views.configMaps, views.secrets, views.claims],
      ...[views.serviceAccounts, views.roles, views.roleBindings],
    ],
    reads: [
      ...configuration.reads,
      ...[
        views.operatorConfigs,
        cheClusters,
        views.namespaces,
        views.mutatingWebhooks,
        views.validatingWebhooks,
      ],
      ...[workspacesById, podsByClaim, podEvents, bindingsByAccount, sharedAccountsByOwner, gitFileSharers],
    ],
    access: [
      { kind: DevWorkspace, verbs: ['patch', 'delete'] },
      { kind: DevWorkspaceTemplate, verbs: ['get'] },
      REVIEW_ACCESS,
      { kind: SecurityContextConstraints, verbs: ['get', 'patch'] },
      ...migration.access,
      credentialsAccess(configuration.namespace),
      ...CLAIM_USERS_ACCESS,
      // What devfiles commonly inline. An administrator may grant the manager further kinds.
      ...[Pod, Service, Ingress].map((kind) => ({
        kind,
        verbs: ['get', 'create', 'patch', 'delete'] as const,
      })),
    ],
    anyKind: true,
    rules: GRANTED_RULES,
    finalizers: workspaceFinalizers(setup),
    tasks: [pruningTask(configuration), migration.task],
    workers,
    reconcile: (workspace, context) => reconcileWorkspace(workspace, context, setup),
  });
  const { namespace } = configuration;
  return [
    workspaces,
    backupController(setup),
    routingController({ namespace, solvers, workers, secureEndpoints, publishSecureEndpoints }),
    gitFilesController(),
  ];
}
