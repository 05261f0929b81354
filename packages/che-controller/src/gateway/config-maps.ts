import { type DevWorkspaceRouting, Label } from '@evenkeel/devworkspace-api';
import { restrictionOf } from '@evenkeel/devworkspace-api/internal';
import { ConfigMap, defineIndex, defineView, keyOf, type Manifest, type ObjectName } from '@evenkeel/runtime';
import { InvalidRoutingError, type RoutingRequest, type SolverContext } from '@evenkeel/workspace-controller';
import {
  CheAnnotation,
  cheAnnotations,
  cheOf,
  COMPONENT_LABEL,
  routingOf,
  standardLabels,
} from '../che-cluster/keys';
import type { Settings } from '../che-cluster/settings';
import { type GatewayRoute, traefikYaml } from './traefik';

const keysOf = (name: ObjectName | undefined): string[] => (name ? [keyOf(name)] : []);

/** The ConfigMaps that we made. A che-operator's have the same labels, but another name or no CheCluster's. */
export const gatewayConfigs = defineView(ConfigMap, {
  labels: `${Label.id},${COMPONENT_LABEL}=gateway-config`,
  where: (config) =>
    config.metadata.name === config.metadata.labels?.[Label.id] && cheOf(config) !== undefined,
});
export const configsByRouting = defineIndex(gatewayConfigs, (config) => keysOf(routingOf(config)));
export const configsByChe = defineIndex(gatewayConfigs, (config) => keysOf(cheOf(config)));

/** The ConfigMap from which the gateway loads one workspace's routes. */
export function gatewayConfigFor(
  { routing, spec: { devworkspaceId: id }, namespace }: RoutingRequest,
  che: Settings,
  routes: readonly GatewayRoute[],
): Manifest<ConfigMap> {
  return ConfigMap.manifest({
    metadata: {
      name: id,
      namespace: che.namespace,
      labels: {
        ...che.gatewayLabels,
        ...standardLabels(che, 'gateway-config'),
        [Label.id]: id,
        ...restrictionOf(routing),
      },
      annotations: {
        ...cheAnnotations(che),
        [CheAnnotation.routingName]: routing.metadata.name,
        [CheAnnotation.routingNamespace]: namespace,
      },
    },
    data: { [`${id}.yml`]: traefikYaml(routes) },
  });
}

/** Leaves the routing with this ConfigMap and no other, or with none. */
export async function syncGatewayConfig(
  routing: DevWorkspaceRouting,
  wanted: Manifest<ConfigMap> | undefined,
  { cache, client }: SolverContext,
): Promise<void> {
  for (const config of cache.lookup(configsByRouting, keyOf(routing))) {
    if (!wanted || keyOf(config) !== keyOf(wanted)) await client.delete(ConfigMap, config);
  }
  if (!wanted) return;
  // A user can choose the id, so the name may be that of another workspace's ConfigMap, or one of Che's own.
  await client.modify(ConfigMap, wanted, (current) => {
    if (!current) return wanted;
    if (!keysOf(routingOf(current)).includes(keyOf(routing))) {
      throw new InvalidRoutingError(
        `ConfigMap ${keyOf(current)} belongs to something else; give the workspace another id`,
      );
    }
    const annotations = { ...current.metadata.annotations, ...wanted.metadata.annotations };
    const metadata = { ...current.metadata, labels: wanted.metadata.labels, annotations };
    return { ...current, metadata, data: wanted.data };
  });
}
