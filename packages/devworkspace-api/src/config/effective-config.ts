import { defineView, parseDuration, type View } from '@evenkeel/runtime';
import { DevWorkspaceOperatorConfig } from '../kinds/operator-config';
import type { OperatorSettings, ProxySettings } from '../kinds/operator-settings';
import { type CompleteSettings, defaultSettings, type Platform } from './defaults';
import { confine, withoutGlobalSettings } from './external';
import { layer } from './layer';

/** The name of the global configuration, in the operator's namespace. */
export const GLOBAL_CONFIG_NAME = 'devworkspace-operator-config';

/** Holds the global configuration or nothing. A reconcile that reads it runs again when it is edited. */
export function globalConfigView(operatorNamespace: string): View<DevWorkspaceOperatorConfig> {
  return defineView(DevWorkspaceOperatorConfig, {
    namespaces: [operatorNamespace],
    fields: { 'metadata.name': GLOBAL_CONFIG_NAME },
    optional: true,
  });
}

/** The layers that `effectiveConfig` merges. */
export interface ConfigSources {
  /** Default: `kubernetes`. */
  readonly platform?: Platform;
  /** The default of `workspace.projectClone.image`. */
  readonly projectCloneImage?: string;
  /** What OpenShift says of itself. */
  readonly clusterHostSuffix?: string;
  readonly clusterProxy?: ProxySettings;
  readonly global?: OperatorSettings;
  /** The configuration that one workspace refers to. */
  readonly external?: OperatorSettings;
  /** Whether that one is an administrator's, and so may loosen the global policy. Default: false. */
  readonly isExternalTrusted?: boolean;
}

/** The operator's settings with every layer merged and the defaults filled in. */
export interface EffectiveConfig extends CompleteSettings {
  readonly platform: Platform;
  /** The proxy for the manager's own requests. Unlike the one for pods, no external configuration changes it. */
  readonly managerProxy?: ProxySettings;
  /** Makes and restores backups. It is the manager's own, since the one for cloning may be anybody's. */
  readonly helperImage?: string;
  readonly progressTimeoutMs: number;
  /** Settings that have no effect, each with the reason. */
  readonly problems: readonly string[];
}

/** Layers the defaults, the global object and an external one. It never throws: see `problems`. */
export function effectiveConfig(sources: ConfigSources = {}): EffectiveConfig {
  const { platform = 'kubernetes', projectCloneImage, clusterHostSuffix, global, external } = sources;
  const problems: string[] = [];
  const discovered = {
    routing: { clusterHostSuffix },
    workspace: { projectClone: { image: projectCloneImage } },
  };
  const report = (problem: string): void => void problems.push(problem);
  const administered = layer(layer(defaultSettings(platform), discovered, report), global, report);
  const own = external && withoutGlobalSettings(external);
  const allowed = own && !sources.isExternalTrusted ? confine(own, administered.workspace, report) : own;
  const merged = layer(administered, allowed, report);
  const proxyConfig = layerProxy(
    sources.clusterProxy,
    external?.routing?.proxyConfig ?? global?.routing?.proxyConfig,
  );
  return {
    ...merged,
    routing: { ...merged.routing, proxyConfig },
    platform,
    managerProxy: layerProxy(sources.clusterProxy, global?.routing?.proxyConfig),
    helperImage: projectCloneImage ?? administered.workspace.projectClone.image,
    progressTimeoutMs: parseDuration(merged.workspace.progressTimeout),
    problems,
  };
}

/** Each field outranks the one below, but hosts that either exempts stay exempt. */
export function layerProxy(below?: ProxySettings, above?: ProxySettings): ProxySettings | undefined {
  if (!below || !above) return above ?? below;
  const bothBypass = below.noProxy && above.noProxy;
  return { ...below, ...above, ...(bothBypass && { noProxy: [below.noProxy, above.noProxy].join() }) };
}
