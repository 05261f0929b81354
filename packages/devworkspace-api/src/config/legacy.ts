import { defaultSettings } from './defaults';
import type { OperatorSettings } from '../kinds/operator-settings';

const PULL_POLICIES = ['IfNotPresent', 'Always', 'Never'] as const;

/** The settings in the ConfigMap that early operators used; undefined if all are defaults. */
export function settingsFromLegacyConfigMap(
  data: Readonly<Record<string, string>> = {},
): OperatorSettings | undefined {
  const defaults = defaultSettings('kubernetes');
  const read = (key: string, unless = ''): string | undefined => {
    const value = data[`devworkspace.${key}`];
    return value === '' || value === unless ? undefined : value;
  };
  const pullPolicy = read('sidecar.image_pull_policy', defaults.workspace.imagePullPolicy);
  return whatIsSet({
    enableExperimentalFeatures: read('experimental_features_enabled') === 'true' || undefined,
    routing: whatIsSet({
      clusterHostSuffix: read('routing.cluster_host_suffix'),
      defaultRoutingClass: read('default_routing_class', defaults.routing.defaultRoutingClass),
    }),
    workspace: whatIsSet({
      imagePullPolicy: PULL_POLICIES.find((policy) => policy === pullPolicy),
      pvcName: read('pvc.name', defaults.workspace.pvcName),
      storageClassName: read('pvc.storage_class.name'),
      idleTimeout: read('idle_timeout', defaults.workspace.idleTimeout),
    }),
  });
}

function whatIsSet<T extends object>(fields: T): Partial<T> | undefined;
function whatIsSet(fields: object): object | undefined {
  const set = Object.entries(fields).filter(([, value]) => value !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}
