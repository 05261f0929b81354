import type { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import {
  type Cache,
  declareKind,
  defineView,
  isOwnedBy,
  type KubeObject,
  matchesLabels,
  type View,
} from '@evenkeel/runtime';
import { COMPONENT_LABEL, namespaces } from './views';

/** On the global configuration. It is no field, since the DevWorkspace Operator's CRD would prune one. */
export const TRUSTED_NAMESPACES = 'evenkeel.dev/trusted-namespaces';

const CHE_CONFIG_NAME = 'devworkspace-config';

const CHE_USERS_NAMESPACE = { [COMPONENT_LABEL]: 'workspaces-namespace' };

const CheCluster = declareKind({
  group: 'org.eclipse.che',
  version: 'v2',
  kind: 'CheCluster',
  plural: 'checlusters',
  scope: 'Namespaced',
});

export const cheClusters = defineView(CheCluster, { optional: true, project: () => ({}) });

/** Che serves one in a cluster, so a later one, in a user's namespace, earns nothing. */
export function cheClusterOf(cache: Cache): KubeObject | undefined {
  const seniority = ({ metadata }: KubeObject): string => `${metadata.creationTimestamp} ${metadata.uid}`;
  return cache.list(cheClusters).toSorted((a, b) => seniority(a).localeCompare(seniority(b)))[0];
}

/** Whether a configuration is an administrator's: in a namespace that the global one names, or Che's own. */
export function isTrusted(
  config: DevWorkspaceOperatorConfig,
  workspaceNamespace: string | undefined,
  cache: Cache,
  global: View<DevWorkspaceOperatorConfig>,
): boolean {
  const { name, namespace = '' } = config.metadata;
  const named = cache.list(global)[0]?.metadata.annotations?.[TRUSTED_NAMESPACES]?.split(/[\s,]+/);
  if (named?.includes(namespace)) return true;
  if (named?.every((entry) => entry === '')) return false;
  const che = cheClusterOf(cache);
  if (che?.metadata.namespace !== namespace) return false;
  // A user's CheCluster is the oldest once the administrator's has been made again, or is not watched.
  const home = namespace === workspaceNamespace ? cache.get(namespaces, { name: namespace }) : undefined;
  if (matchesLabels(CHE_USERS_NAMESPACE, home?.metadata.labels)) return false;
  return name === CHE_CONFIG_NAME || isOwnedBy(config, che);
}
