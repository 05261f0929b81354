import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME, mayAct, mayRunPods } from '@evenkeel/devworkspace-api/internal';
import { type AdmissionRequest, type Client, DeniedError, jsonEqual } from '@evenkeel/runtime';

/** They can do what a pod's author can. */
const POD_SETTINGS = [
  'podSecurityContext',
  'containerSecurityContext',
  'initContainers',
  'hostUsers',
  'runtimeClassName',
  'podAnnotations',
  'defaultTemplate',
] as const;

/** Anyone who may edit a namespace can write a configuration, and the manager makes pods by it. */
export async function checkConfiguration(
  { object, oldObject, user, namespace }: AdmissionRequest<DevWorkspaceOperatorConfig>,
  client: Client,
  operatorNamespace: string,
): Promise<void> {
  const [was = {}, is = {}] = [oldObject, object].map((config) => config?.config?.workspace);
  const setting = POD_SETTINGS.find((name) => is[name] !== undefined && !jsonEqual(was[name], is[name]));
  if (setting && !(await mayRunPods({ client, user, namespace })))
    throw new DeniedError(`only a user who may create pods in this namespace may set workspace.${setting}`);

  const account = is.serviceAccount?.serviceAccountName;
  if (!account || account === was.serviceAccount?.serviceAccountName) return;
  const atHome = { client, user, namespace: operatorNamespace };
  if (await mayAct(atHome, 'update', DevWorkspaceOperatorConfig, { name: GLOBAL_CONFIG_NAME })) return;
  throw new DeniedError(
    `only a user who may update ${GLOBAL_CONFIG_NAME} in namespace ${operatorNamespace} may set workspace.serviceAccount.serviceAccountName`,
  );
}
