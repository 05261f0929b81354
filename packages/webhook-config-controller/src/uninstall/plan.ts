import { DevWorkspace, devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import {
  DEFAULT_MANAGER_ACCOUNT,
  DEFAULT_NAMESPACE,
  isRestricted,
  REGISTRATION,
} from '@evenkeel/devworkspace-api/internal';
import {
  type Client,
  ClusterRole,
  ClusterRoleBinding,
  CustomResourceDefinition,
  Deployment,
  keyOf,
  type Kind,
  type KubeObject,
  listAt,
  MutatingWebhookConfiguration,
  type ObjectRef,
  PodDisruptionBudget,
  Secret,
  Service,
  ServiceAccount,
  stringAt,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { isServed } from '@evenkeel/runtime/internal';
import { SERVER_NAME, SERVICE_NAME, TLS_SECRET_NAME } from '../setup/names';

/** Which installation `planUninstall` removes, and what becomes of its workspaces and CRDs. */
export interface UninstallOptions {
  /** Default: `devworkspace-controller`. */
  readonly namespace?: string;
  /** The manager is whichever Deployment there runs as this ServiceAccount. Default: `evenkeel`. */
  readonly managerAccount?: string;
  /** Deletes every workspace, and its files. Without it, planning fails while any exists. */
  readonly deleteWorkspaces?: boolean;
  /** Leaves the workspaces as they are. While one is restricted, admission stays too, since nothing else guards it. */
  readonly keepWorkspaces?: boolean;
  /** Deletes the CRDs, and with them every template and configuration. */
  readonly deleteCrds?: boolean;
}

/** Objects to delete. They must be gone before the next step begins. */
export interface UninstallStep {
  readonly purpose: string;
  readonly objects: readonly { readonly kind: Kind; readonly object: KubeObject }[];
}

type Objects = UninstallStep['objects'];

async function existing(
  client: Client,
  candidates: readonly (readonly [Kind, ObjectRef])[],
): Promise<Objects> {
  const found = await Promise.all(
    candidates.map(async ([kind, ref]) => ({ kind, object: await client.get(kind, ref) })),
  );
  return found.flatMap(({ kind, object }) => (object ? { kind, object } : []));
}

function workspacesToDelete(workspaces: readonly DevWorkspace[], options: UninstallOptions): Objects {
  if (options.keepWorkspaces) return [];
  const [first] = workspaces;
  if (first && !options.deleteWorkspaces) {
    throw new Error(
      `workspaces still exist (${workspaces.length}, such as ${keyOf(first)}); delete them first, or pass --keep-workspaces, or --delete-workspaces to lose them and their files`,
    );
  }
  return workspaces.map((object) => ({ kind: DevWorkspace, object }));
}

/** Configurations that point elsewhere belong to another installation, and so do the workspaces. */
async function registrations(client: Client, namespace: string): Promise<Objects> {
  const found = await existing(client, [
    [ValidatingWebhookConfiguration, REGISTRATION],
    [MutatingWebhookConfiguration, REGISTRATION],
  ]);
  const targets = found
    .flatMap(({ object }) => listAt(object, 'webhooks'))
    .map((webhook) => stringAt(webhook, 'clientConfig', 'service', 'namespace'));
  const other = targets.find((target) => target !== undefined && target !== namespace);
  if (other)
    throw new Error(`the webhooks belong to an installation in namespace ${other}, not ${namespace}`);
  return found;
}

/** What there is to remove, in an order that leaves the cluster working if it is interrupted anywhere. It only reads. */
export async function planUninstall(
  client: Client,
  options: UninstallOptions = {},
): Promise<UninstallStep[]> {
  const { namespace = DEFAULT_NAMESPACE, managerAccount = DEFAULT_MANAGER_ACCOUNT, deleteCrds } = options;
  if (options.keepWorkspaces && (options.deleteWorkspaces || deleteCrds))
    throw new Error('workspaces cannot be kept while they or their CRDs are deleted');
  const webhooks = await registrations(client, namespace);
  const workspaces = (await isServed(client, DevWorkspace)) ? await client.list(DevWorkspace) : [];
  const keepsAdmission = options.keepWorkspaces && workspaces.some(({ metadata }) => isRestricted(metadata));
  const managers = (await client.list(Deployment, { namespace })).filter(
    ({ spec }) => spec?.template.spec?.serviceAccountName === managerAccount,
  );
  const budgets = new Set([managerAccount, ...managers.map(({ metadata }) => metadata.name)]);
  const [server, role] = [{ namespace, name: SERVER_NAME }, `${managerAccount}:${namespace}`];
  const crds = deleteCrds ? devWorkspaceCrds().map((crd) => [CustomResourceDefinition, crd] as const) : [];
  const steps = [
    {
      purpose: 'Delete the workspaces, while the manager can still clean up after them',
      objects: workspacesToDelete(workspaces, options),
    },
    {
      purpose: 'Stop the manager, which would repair what follows',
      objects: managers.map((object) => ({ kind: Deployment, object })),
    },
    {
      purpose: 'Unregister the webhooks, while their server still answers',
      objects: keepsAdmission ? [] : webhooks,
    },
    {
      purpose: 'Remove the webhook server',
      objects: keepsAdmission
        ? []
        : await existing(client, [
            [Deployment, server],
            [PodDisruptionBudget, server],
            [Service, { namespace, name: SERVICE_NAME }],
            [Secret, { namespace, name: TLS_SECRET_NAME }],
            [ClusterRoleBinding, { name: SERVER_NAME }],
            [ClusterRole, { name: SERVER_NAME }],
            [ServiceAccount, server],
          ]),
    },
    {
      purpose: "Remove the manager's account and its cluster-wide rights",
      objects: await existing(client, [
        [ClusterRoleBinding, { name: role }],
        ...['', ':edit', ':view'].map((suffix) => [ClusterRole, { name: role + suffix }] as const),
        ...[...budgets].map((name): [Kind, ObjectRef] => [PodDisruptionBudget, { namespace, name }]),
        [ServiceAccount, { namespace, name: managerAccount }],
      ]),
    },
    {
      purpose: 'Remove the CRDs, with every template and configuration',
      objects: await existing(client, crds),
    },
  ];
  return steps.filter(({ objects }) => objects.length > 0);
}
