import type { RoutingEndpoint, RoutingStatus } from '@evenkeel/devworkspace-api';
import { type ExposedEndpoint, overTls } from '@evenkeel/devworkspace-api/internal';
import type { Manifest, Service } from '@evenkeel/runtime';
import { endpointUrl, type RoutingRequest } from '@evenkeel/workspace-controller';
import type { Settings } from '../che-cluster/settings';
import type { GatewayRoute } from '../gateway/traefik';
import { type Exposure, exposuresOf, schemeOf } from './exposures';
import { servicesFor, serviceWithPort } from './services';

export interface SubDomain {
  readonly exposure: Exposure;
  readonly service: string;
  /** The authentication and TLS that it gets. */
  readonly guard?: RoutingRequest['secureEndpoints'];
}

/** How a workspace's endpoints are reached. */
export interface Plan {
  readonly services: readonly Manifest<Service>[];
  readonly gatewayRoutes: readonly GatewayRoute[];
  readonly subDomains: readonly SubDomain[];
  readonly exposedEndpoints: RoutingStatus['exposedEndpoints'];
  readonly warning?: string;
}

export function planFor(
  { spec, namespace, secureEndpoints, publishSecureEndpoints }: Omit<RoutingRequest, 'routing' | 'config'>,
  che: Settings,
): Plan {
  const gateway = che.hasGateway ? che.host : undefined;
  const exposures = exposuresOf(spec, { gateway, baseDomain: che.baseDomain });
  const services = servicesFor(spec, che);
  const serviceOf = ({ port }: Exposure): string => serviceWithPort(services, port);
  // The gateway is where Che authenticates. A sub-domain has only what the administrator has configured.
  const withheld = exposures.filter(
    ({ needsGuard }) => needsGuard && !secureEndpoints && !publishSecureEndpoints,
  );
  const commands = withheld.map(
    (it) => `"kubectl port-forward -n ${namespace} service/${serviceOf(it)} ${it.port}"`,
  );
  const urlOf = (endpoint: RoutingEndpoint, exposure: Exposure): string => {
    const [{ protocol = 'http', path }, { host, port, prefix, needsGuard }] = [endpoint, exposure];
    if (withheld.includes(exposure))
      return endpointUrl(protocol, `${serviceOf(exposure)}.${namespace}.svc:${port}`, '/', path);
    const scheme = needsGuard && secureEndpoints ? overTls(protocol) : schemeOf(endpoint, exposure);
    return endpointUrl(scheme, host, `${prefix}/`, path);
  };
  const urls = new Map<string, ExposedEndpoint[]>();
  for (const exposure of exposures) {
    const exposed = exposure.endpoints.map((it) => ({
      name: it.name,
      url: urlOf(it, exposure),
      attributes: it.attributes,
    }));
    urls.set(exposure.component, [...(urls.get(exposure.component) ?? []), ...exposed]);
  }
  return {
    services,
    gatewayRoutes: exposures
      .filter(({ prefix }) => prefix)
      .map(({ name, prefix, port }) => {
        const backendUrl = `http://${serviceWithPort(services, port)}.${namespace}.svc:${port}`;
        return { name: traefikNameOf(name, spec.devworkspaceId), prefix, backendUrl };
      }),
    subDomains: exposures
      .filter((exposure) => !exposure.prefix && !withheld.includes(exposure))
      .map((exposure) => ({
        exposure,
        service: serviceOf(exposure),
        guard: exposure.needsGuard ? secureEndpoints : undefined,
      })),
    exposedEndpoints: exposures.length > 0 ? Object.fromEntries(urls) : undefined,
    warning:
      commands[0] &&
      `Secure endpoints stay inside the cluster, since no authentication is configured for them. Reach them with ${commands.slice(0, 10).join(', ')}`,
  };
}

/** All workspaces share Traefik's names, and the id `a-b` with the component `c` must not get that of `a` with `b-c`. */
function traefikNameOf(exposureName: string, id: string): string {
  return id.replaceAll('-', '_') + exposureName.slice(id.length);
}
