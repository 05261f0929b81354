import { WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  type AccessRule,
  type Client,
  declareKind,
  keyOf,
  type KindAccess,
  MutatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { normal, type Notice, warning } from '@evenkeel/runtime/internal';
import { type CheCluster, CheClusterV2 } from '../che-cluster/kinds';
import { requestOf } from '../che-cluster/request';
import type { Distribution } from '../platform/platform';

const OLM = { group: 'operators.coreos.com', version: 'v1alpha1' };
export const ClusterServiceVersion = declareKind({ ...OLM, kind: 'ClusterServiceVersion' });
export const Subscription = declareKind({ ...OLM, kind: 'Subscription' });

const WEBHOOK = { name: WEBHOOK_CONFIGURATION_NAME };
const WEB_TERMINAL = { namespace: 'openshift-operators', name: 'web-terminal' };

export const GATE_ACCESS: readonly KindAccess[] = [
  { kind: MutatingWebhookConfiguration, verbs: ['get'], names: [WEBHOOK.name] },
];
export const GATE_RULES: readonly AccessRule[] = [
  { resources: [ClusterServiceVersion.plural], verbs: ['list'] },
  // A Role would be narrower, but its namespace exists only on OpenShift.
  { resources: [Subscription.plural], verbs: ['get'], resourceNames: [WEB_TERMINAL.name] },
].map((rule) => ({ ...rule, apiGroups: [OLM.group], clusterWide: true }));

function kubernetesWarning({ apiVersion }: CheCluster): string {
  const field =
    apiVersion === CheClusterV2.apiVersion
      ? 'components.cheServer.extraProperties'
      : 'server.customCheProperties';
  return (
    "DevWorkspace Che operator can't be enabled on a Kubernetes cluster without explicitly enabled k8s API on che-server. " +
    `To enable DevWorkspace Che operator set 'spec.${field}[CHE_INFRA_KUBERNETES_ENABLE__UNSUPPORTED__K8S]' to 'true'.`
  );
}

async function findOlmOperator(client: Client): Promise<string | undefined> {
  // OLM copies each of these large objects into every namespace.
  const labels = { matchExpressions: [{ key: 'olm.copiedFrom', operator: 'DoesNotExist' }] };
  const originals = await client.list(ClusterServiceVersion, { labels });
  const found = originals.find(({ metadata }) => metadata.name.includes('devworkspace-operator'));
  return found && keyOf(found);
}

async function hasWebTerminal(client: Client): Promise<boolean> {
  if (!(await client.get(MutatingWebhookConfiguration, WEBHOOK))) return false;
  return (await client.get(Subscription, WEB_TERMINAL)) !== undefined;
}

/** The first reason not to install, if any. Every read is live, and one that fails throws. */
export async function closedGate(
  che: CheCluster,
  platform: Distribution,
  client: Client,
): Promise<Notice | undefined> {
  if (platform === 'openshift-3')
    return normal(
      'UnsupportedPlatform',
      'DevWorkspaces are not installed on OpenShift 3. Use OpenShift 4 or Kubernetes.',
    );

  const olmKinds = (await client.discover(Subscription.apiVersion)).map(({ plural }) => plural);
  const operator = olmKinds.includes(ClusterServiceVersion.plural) && (await findOlmOperator(client));
  if (operator) {
    const advice = 'Manage it there, or uninstall it to have it installed from here.';
    return normal(
      'ManagedByOLM',
      `OLM has installed the DevWorkspace operator (ClusterServiceVersion ${operator}). ${advice}`,
    );
  }

  const { enabled, allowsKubernetes } = requestOf(che);
  if (!enabled)
    return normal(
      'Disabled',
      'Nothing is installed or removed. Set spec.devWorkspace.enable to true to install DevWorkspaces.',
    );
  if (platform === 'kubernetes' && !allowsKubernetes)
    return warning('KubernetesNotEnabled', kubernetesWarning(che));

  if (olmKinds.includes(Subscription.plural) && (await hasWebTerminal(client))) {
    const advice = `Remove the Subscription ${keyOf(WEB_TERMINAL)} and its operator to install this one.`;
    return warning(
      'OperatorConflict',
      `a non matching version of the Dev Workspace operator is already installed. ${advice}`,
    );
  }
  return undefined;
}
