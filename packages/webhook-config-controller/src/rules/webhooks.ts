import {
  DEFAULT_NAMESPACE,
  Route,
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceRouting,
  DevWorkspaceTemplate,
  GLOBAL_CONFIG_NAME,
  Label,
} from '@evenkeel/devworkspace-api';
import { EXEC_WEBHOOK_NAME, refusalToAct, REVIEW_ACCESS } from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionContext,
  type AdmissionRequest,
  type AdmissionUser,
  defineMutator,
  defineValidator,
  DeniedError,
  Deployment,
  Ingress,
  Job,
  jsonEqual,
  type KindAccess,
  type KubeObject,
  Pod,
  Service,
  type Webhook,
} from '@evenkeel/runtime';
import { DEFAULT_MANAGER_ACCOUNT } from '../server/names';
import { checkDevfile, checkMergeTargets } from './devfile-validation';
import { managerUser } from './identity';
import { checkPodAccess } from './pod-access';
import { checkKubernetesComponents, checkScc } from './privileges';
import { unsupportedFeatureWarning } from './unsupported-features';
import { stampWorkspace } from './workspace-identity';
import { guardWorkspaceObject } from './workspace-objects';

/** Tells the admission rules which account is the manager's. */
export interface WorkspaceWebhooksOptions {
  /** The operator's own namespace. Default: `devworkspace-controller`. */
  readonly namespace?: string;
  /** The ServiceAccount there under which the workspace controller runs. Default: `evenkeel`. */
  readonly managerAccount?: string;
}

const CREATOR_LOOKUP: KindAccess = { kind: DevWorkspace, verbs: ['get'] };

/** The DevWorkspace Operator's names and paths, so that its registration reaches this server during a takeover. */
const mutating = (prefix: string): { name: string; path: string } => ({
  name: `${prefix}.devworkspace-controller.svc`,
  path: '/mutate',
});
const validating = (prefix: string): { name: string; path: string } => ({
  ...mutating(prefix),
  path: '/validate',
});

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
  await checkScc(edit, true);
  await checkKubernetesComponents(edit);
  checkMergeTargets(after);
  checkDevfile(after);
  const warning = unsupportedFeatureWarning(before, after);
  if (warning) warn(warning);
}

/** Anyone who may edit a namespace can write a configuration, and a workspace's pod runs as the account that it names. */
async function validateConfig(
  { object, oldObject, user }: AdmissionRequest<DevWorkspaceOperatorConfig>,
  { client }: AdmissionContext,
  namespace: string,
): Promise<void> {
  const [was, account] = [oldObject, object].map(
    (config) => config?.config?.workspace?.serviceAccount?.serviceAccountName,
  );
  if (!account || account === was) return;
  const { group, plural: resource } = DevWorkspaceOperatorConfig;
  if (
    (await refusalToAct(client, user, {
      verb: 'update',
      group,
      resource,
      namespace,
      name: GLOBAL_CONFIG_NAME,
    })) === undefined
  )
    return;
  throw new DeniedError(
    `only a user who may update ${GLOBAL_CONFIG_NAME} in namespace ${namespace} may set workspace.serviceAccount.serviceAccountName`,
  );
}

/** The admission rules for workspaces, to give to a manager's `admission` option. */
export function workspaceWebhooks(options: WorkspaceWebhooksOptions = {}): Webhook[] {
  const { namespace = DEFAULT_NAMESPACE, managerAccount = DEFAULT_MANAGER_ACCOUNT } = options;
  const manager = managerUser(namespace, managerAccount);
  return [
    defineMutator({
      ...mutating('mutate'),
      for: DevWorkspace,
      mutate: (request) => stampWorkspace(request, manager),
    }),
    defineMutator<KubeObject>({
      ...mutating('mutate-ws-resources'),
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
      ...validating('validate-devfile'),
      for: DevWorkspace,
      access: [REVIEW_ACCESS],
      validate: (request, context) => validateWorkspace(request, context, manager),
    }),
    defineValidator({
      ...validating('validate-template'),
      for: DevWorkspaceTemplate,
      access: [REVIEW_ACCESS],
      async validate({ object, oldObject, user, namespace }, { client }) {
        const edit = { before: oldObject?.spec, after: object.spec ?? {}, user, manager, namespace, client };
        await checkScc(edit, false);
        await checkKubernetesComponents(edit);
      },
    }),
    defineValidator({
      ...validating('validate-config'),
      for: DevWorkspaceOperatorConfig,
      // The global one must stay editable during an outage: it may hold the cause.
      namespaceSelector: {
        matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: [namespace] }],
      },
      access: [REVIEW_ACCESS],
      validate: (request, context) => validateConfig(request, context, namespace),
    }),
  ];
}

function podNameIn(target: string): string {
  const parts = target.split(':');
  return parts[parts.length === 3 ? 1 : 0] ?? target;
}
