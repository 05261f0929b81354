import { checkLimits } from '@evenkeel/devfile/internal';
import {
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceRouting,
  DevWorkspaceTemplate,
  Label,
  Route,
} from '@evenkeel/devworkspace-api';
import {
  DEFAULT_MANAGER_ACCOUNT,
  DEFAULT_NAMESPACE,
  EXEC_WEBHOOK_NAME,
  REVIEW_ACCESS,
  WEBHOOK_CONFIGURATION_NAME,
} from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionContext,
  type AdmissionRequest,
  type AdmissionUser,
  defineMutator,
  defineValidator,
  Deployment,
  Ingress,
  Job,
  jsonEqual,
  type KindAccess,
  type KubeObject,
  MutatingWebhookConfiguration,
  Pod,
  ReplicaSet,
  Service,
  type Webhook,
} from '@evenkeel/runtime';
import { webhookName } from './conditions';
import { checkConfiguration } from './configuration';
import { checkDevfile, checkMergeTargets, denyingErrors } from './devfile-validation';
import { managerUser } from './identity';
import { checkPodAccess } from './pod-access';
import { checkKubernetesComponents, checkScc } from './privileges';
import { checkObjectStatus, checkStatus } from './status-writes';
import { unsupportedFeatureWarning } from './unsupported-features';
import { stampWorkspace } from './workspace-identity';
import { guardReplicaSet, guardWorkspaceObject } from './workspace-objects';

/** Tells the admission rules which account is the manager's. */
export interface WorkspaceWebhooksOptions {
  /** The operator's own namespace. Default: `devworkspace-controller`. */
  readonly namespace?: string;
  /** The ServiceAccount there under which the workspace controller runs. Default: `evenkeel`. */
  readonly managerAccount?: string;
}

const CREATOR_LOOKUP: KindAccess = { kind: DevWorkspace, verbs: ['get'] };

/** The DevWorkspace Operator's names and paths, so that its registration reaches this server during a takeover. */
const served = (prefix: string): { name: string; path: string } => ({
  name: webhookName(prefix),
  path: prefix.startsWith('mutate') ? '/mutate' : '/validate',
});

const STATUS_WRITES = { operations: ['UPDATE'], subresources: ['status'] } as const;

/** A validator, so that the schema has already vouched for the object's shape. */
async function validateWorkspace(
  request: AdmissionRequest<DevWorkspace>,
  { client, warn }: AdmissionContext,
  manager: AdmissionUser,
): Promise<void> {
  const { object, oldObject, user, namespace } = request;
  const [before, after = {}] = [oldObject?.spec?.template, object.spec?.template];
  // What was accepted under older rules must still be able to stop, and to lose its finalizers.
  if (oldObject && jsonEqual(before ?? {}, after)) return;
  const edit = { before, after, user, manager, namespace, client };
  denyingErrors(() => checkLimits(after));
  await checkScc(edit, true);
  await checkKubernetesComponents(edit);
  checkMergeTargets(after);
  checkDevfile(after);
  const warning = unsupportedFeatureWarning(before, after);
  if (warning) warn(warning);
}

/** The admission rules for workspaces, to give to a manager's `admission` option. */
export function workspaceWebhooks(options: WorkspaceWebhooksOptions = {}): Webhook[] {
  const { namespace = DEFAULT_NAMESPACE, managerAccount = DEFAULT_MANAGER_ACCOUNT } = options;
  const manager = managerUser(namespace, managerAccount);
  return [
    defineMutator({
      ...served('mutate'),
      for: DevWorkspace,
      access: [
        REVIEW_ACCESS,
        { kind: MutatingWebhookConfiguration, verbs: ['get'], names: [WEBHOOK_CONFIGURATION_NAME] },
      ],
      mutate: (request, { client }) => stampWorkspace(request, manager, client),
    }),
    defineMutator<KubeObject>({
      ...served('mutate-ws-resources'),
      for: [Pod, Service, Deployment, Ingress, Job, Route, DevWorkspaceRouting],
      objectSelector: Label.id,
      access: [CREATOR_LOOKUP],
      mutate: (request, { client }) => guardWorkspaceObject(request, manager, client),
    }),
    defineValidator({
      name: EXEC_WEBHOOK_NAME,
      path: '/validate',
      for: Pod,
      operations: ['CONNECT', 'UPDATE'],
      subresources: ['exec', 'attach', 'portforward', 'proxy', 'ephemeralcontainers'],
      access: [{ kind: Pod, verbs: ['get'] }, CREATOR_LOOKUP],
      // A proxy request names its pod as `[scheme:]name[:port]`.
      validate: ({ user, name, namespace }, { client }) =>
        checkPodAccess(client, user, { namespace, name: podNameIn(name) }),
    }),
    defineValidator({
      ...served('validate-replicaset'),
      for: ReplicaSet,
      operations: ['UPDATE'],
      objectSelector: Label.id,
      access: [CREATOR_LOOKUP],
      validate: (request, { client }) => guardReplicaSet(request, client),
    }),
    defineValidator<KubeObject, 'UPDATE'>({
      ...served('validate-status'),
      ...STATUS_WRITES,
      for: [DevWorkspace, DevWorkspaceRouting],
      access: [REVIEW_ACCESS],
      validate: (request, { client }) => checkStatus(request, manager, client),
    }),
    defineValidator<KubeObject, 'UPDATE'>({
      ...served('validate-object-status'),
      ...STATUS_WRITES,
      for: [Pod, Service, Deployment, ReplicaSet, Ingress, Job],
      objectSelector: Label.id,
      validate: checkObjectStatus,
    }),
    defineValidator({
      ...served('validate-devfile'),
      for: DevWorkspace,
      access: [REVIEW_ACCESS],
      validate: (request, context) => validateWorkspace(request, context, manager),
    }),
    defineValidator({
      ...served('validate-template'),
      for: DevWorkspaceTemplate,
      access: [REVIEW_ACCESS],
      async validate({ object, oldObject, user, namespace }, { client }) {
        const edit = { before: oldObject?.spec, after: object.spec ?? {}, user, manager, namespace, client };
        if (!jsonEqual(edit.before, edit.after)) denyingErrors(() => checkLimits(edit.after));
        await checkScc(edit, false);
        await checkKubernetesComponents(edit);
      },
    }),
    defineValidator({
      ...served('validate-config'),
      for: DevWorkspaceOperatorConfig,
      // The global one must stay editable during an outage: it may hold the cause.
      namespaceSelector: {
        matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: [namespace] }],
      },
      access: [REVIEW_ACCESS],
      validate: (request, { client }) => checkConfiguration(request, client, namespace),
    }),
  ];
}

function podNameIn(target: string): string {
  const parts = target.split(':');
  return parts[parts.length === 3 ? 1 : 0] ?? target;
}
