import type { RoutingStatus } from '@evenkeel/devworkspace-api';
import type { ExposedEndpoint } from '@evenkeel/devworkspace-api/internal';
import type { Manifest, Service } from '@evenkeel/runtime';
import { endpointUrl, type RoutingRequest } from '@evenkeel/workspace-controller';
import type { Settings } from '../che-cluster/settings';
import type { GatewayRoute } from '../gateway/traefik';
import { type Exposure, exposuresOf, schemeOf } from './exposures';
import { servicesFor, serviceWithPort } from './services';

/** How a workspace's endpoints are reached. */
export interface Plan {
  readonly services: readonly Manifest<Service>[];
  readonly gatewayRoutes: readonly GatewayRoute[];
  readonly subDomains: readonly { readonly exposure: Exposure; readonly service: string }[];
  readonly exposedEndpoints: RoutingStatus['exposedEndpoints'];
}

export function planFor(
  { spec, namespace }: Pick<RoutingRequest, 'spec' | 'namespace'>,
  che: Settings,
): Plan {
  const gateway = che.hasGateway ? che.host : undefined;
  const exposures = exposuresOf(spec, { gateway, baseDomain: che.baseDomain });
  const services = servicesFor(spec, che);
  return {
    services,
    gatewayRoutes: exposures
      .filter(({ prefix }) => prefix)
      .map(({ name, prefix, port }) => {
        const backendUrl = `http://${serviceWithPort(services, port)}.${namespace}.svc:${port}`;
        return { name: traefikNameOf(name, spec.devworkspaceId), prefix, backendUrl };
      }),
    subDomains: exposures
      .filter(({ prefix }) => !prefix)
      .map((exposure) => ({ exposure, service: serviceWithPort(services, exposure.port) })),
    exposedEndpoints: urlsOf(exposures),
  };
}

/** All workspaces share Traefik's names, and the id `a-b` with the component `c` must not get that of `a` with `b-c`. */
function traefikNameOf(exposureName: string, id: string): string {
  return id.replaceAll('-', '_') + exposureName.slice(id.length);
}

function urlsOf(exposures: readonly Exposure[]): RoutingStatus['exposedEndpoints'] {
  const byComponent = new Map<string, ExposedEndpoint[]>();
  for (const exposure of exposures) {
    const { component, host, prefix, endpoints } = exposure;
    const exposed = endpoints.map((endpoint) => ({
      name: endpoint.name,
      url: endpointUrl(schemeOf(endpoint, exposure), host, `${prefix}/`, endpoint.path),
      attributes: endpoint.attributes,
    }));
    byComponent.set(component, [...(byComponent.get(component) ?? []), ...exposed]);
  }
  return byComponent.size > 0 ? Object.fromEntries(byComponent) : undefined;
}
