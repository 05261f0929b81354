import { checkNesting } from '@evenkeel/devfile/internal';
import {
  Annotation,
  type DevWorkspace,
  type DevWorkspaceOperatorConfig,
  type EffectiveConfig,
  effectiveConfig,
  type OperatorSettings,
} from '@evenkeel/devworkspace-api';
import { externalConfigRef, globalConfigView, isSharedWith } from '@evenkeel/devworkspace-api/internal';
import {
  type Cache,
  declareKind,
  defineView,
  isOwnedBy,
  type KubeObject,
  matchesLabels,
  messageOf,
  type Source,
  type View,
} from '@evenkeel/runtime';
import {
  clusterIngresses,
  clusterProxies,
  COMPONENT_LABEL,
  namespaces,
  operatorConfigs,
  routes,
} from './views';

/** Reads the effective configuration from the cache, so a reconcile follows edits to it. */
export class Configuration {
  readonly global: View<DevWorkspaceOperatorConfig>;
  /** For the controller's declarations. */
  readonly reads: readonly Source[];
  /** The last result for each external configuration. A cached object is replaced, never changed. */
  private readonly merged = new WeakMap<object, { values: unknown[]; config: EffectiveConfig }>();

  constructor(
    readonly namespace: string,
    private readonly projectCloneImage?: string,
  ) {
    this.global = globalConfigView(namespace);
    this.reads = [this.global, routes, clusterProxies, clusterIngresses];
  }

  read(cache: Cache, external?: OperatorSettings, isExternalTrusted?: boolean): EffectiveConfig {
    const ingress = cache.get(clusterIngresses, { name: 'cluster' })?.spec;
    const sources = {
      platform: cache.serves(routes) ? 'openshift' : 'kubernetes',
      projectCloneImage: this.projectCloneImage,
      clusterHostSuffix: [ingress?.appsDomain, ingress?.domain].find(Boolean),
      clusterProxy: cache.get(clusterProxies, { name: 'cluster' })?.status,
      global: cache.list(this.global)[0]?.config,
      external,
      isExternalTrusted,
    } as const;
    const [values, last] = [Object.values(sources), this.merged.get(external ?? this)];
    if (last?.values.every((value, index) => value === values[index])) return last.config;
    const config = effectiveConfig(sources);
    this.merged.set(external ?? this, { values, config });
    return config;
  }
}

export interface ExternalConfig {
  readonly ref?: { readonly name: string; readonly namespace: string };
  readonly object?: DevWorkspaceOperatorConfig;
  /** Whether it is an administrator's, and so may loosen the global policy. */
  readonly isTrusted?: boolean;
  /** Why the one that the workspace names does not apply. */
  readonly problem?: string;
}

/**
 * The configuration that a workspace names. Its values reach the pod, so it must be shared as a template
 * must. An administrator's is shared with all, unless it says with whom.
 */
export function externalConfigOf(
  { spec, metadata }: DevWorkspace,
  cache: Cache,
  { global }: Configuration,
): ExternalConfig {
  let ref: ExternalConfig['ref'];
  try {
    ref = externalConfigRef(spec?.template);
    if (!ref) return {};
    const object = cache.get(operatorConfigs, ref);
    const trusted = object !== undefined && isTrusted(object, metadata.namespace, cache, global);
    const isForAll = trusted && object.metadata.annotations?.[Annotation.allowImportFrom] === undefined;
    // A refusal must not reveal that the object exists.
    if (!object || !(isForAll || isSharedWith(object, metadata.namespace ?? ''))) {
      const orNotShared =
        ref.namespace === metadata.namespace
          ? ''
          : `, or not shared with namespace ${metadata.namespace ?? ''}`;
      throw new Error(
        `could not fetch external DWOC with name ${ref.name} in namespace ${ref.namespace}: not found${orNotShared}`,
      );
    }
    checkNesting(object.config, `configuration ${ref.name}`);
    return { ref, object, isTrusted: trusted };
  } catch (error) {
    return { ref, problem: messageOf(error) };
  }
}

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
function isTrusted(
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
