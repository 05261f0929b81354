import {
  type DevWorkspaceOperatorConfig,
  type EffectiveConfig,
  effectiveConfig,
  type OperatorSettings,
} from '@evenkeel/devworkspace-api';
import { globalConfigView } from '@evenkeel/devworkspace-api/internal';
import type { Cache, Source, View } from '@evenkeel/runtime';
import { clusterIngresses, clusterProxies, routes } from './views';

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
