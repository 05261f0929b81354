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
import { type Cache, messageOf, type Source, type View } from '@evenkeel/runtime';
import { isTrusted } from './administrators';
import { clusterIngresses, clusterProxies, operatorConfigs, routes } from './views';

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
