import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { ConfigMap } from '@evenkeel/runtime';
import { type Bundle, type BundleObject, generatedObject, patched } from '../bundle/bundle';
import { isA } from '../install/known-kinds';
import { OPERATOR_CONFIG_CRD } from './kinds';

const LEGACY_CONFIG = 'devworkspace-controller-configmap';
const LEGACY_KEY = 'devworkspace.routing.cluster_host_suffix';

function inLegacyConfig(object: BundleObject, domain: string): BundleObject {
  const { manifest } = object;
  if (!isA(ConfigMap, manifest) || manifest.metadata.name !== LEGACY_CONFIG) return object;
  return patched(object, { data: { [LEGACY_KEY]: domain } });
}

/** Gives the ingress domain to an old operator through its ConfigMap, and to a newer one through its global configuration. */
export function withDomain(bundle: Bundle, domain: string, namespace: string): Bundle {
  const objects = bundle.map((object) => inLegacyConfig(object, domain));
  if (!domain || !bundle.some(({ manifest }) => manifest.metadata.name === OPERATOR_CONFIG_CRD))
    return objects;

  const blank = DevWorkspaceOperatorConfig.manifest({ metadata: { namespace, name: GLOBAL_CONFIG_NAME } });
  const shipped = objects.find(
    ({ manifest }) =>
      isA(DevWorkspaceOperatorConfig, manifest) && manifest.metadata.name === GLOBAL_CONFIG_NAME,
  );
  const config = patched(shipped ?? generatedObject(blank), {
    config: { routing: { clusterHostSuffix: domain } },
  });
  return [...objects.filter((object) => object !== shipped), { ...config, mode: 'shared' }];
}
