import { Annotation, type RoutingEndpoint, type RoutingStatus } from '@evenkeel/devworkspace-api';
import { type Manifest, type Service, valueAt } from '@evenkeel/runtime';
import { endpointService, endpointSlug } from './endpoints';
import type { RoutingSpec } from './solver';

export function isPublic({ exposure = 'public' }: RoutingEndpoint): boolean {
  return exposure === 'public';
}

export function isReachable({ exposure }: RoutingEndpoint): boolean {
  return exposure !== 'none';
}

/** By container name, so that the order never depends on how the map was stored. */
export function endpointsOf({ endpoints }: RoutingSpec): RoutingEndpoint[] {
  return Object.keys(endpoints)
    .sort()
    .flatMap((container) => endpoints[container] ?? []);
}

export function mainServiceName({ devworkspaceId }: RoutingSpec): string {
  return `${devworkspaceId}-service`;
}

/** The Service with every reachable port; none if there is no such port. */
export function mainServices(spec: RoutingSpec, annotations?: Record<string, string>): Manifest<Service>[] {
  const endpoints = endpointsOf(spec).filter(isReachable);
  return endpoints.length > 0
    ? [endpointService(spec, { name: mainServiceName(spec), annotations }, endpoints)]
    : [];
}

/** Services under the endpoints' own names, so that code can reach `mongodb` as it would in production. */
export function discoverableServices(spec: RoutingSpec): Manifest<Service>[] {
  const annotations = { [Annotation.discoverableService]: 'true' };
  return endpointsOf(spec)
    .filter(isReachable)
    .filter(({ attributes }) => [true, 'true'].some((yes) => valueAt(attributes, 'discoverable') === yes))
    .map((endpoint) => endpointService(spec, { name: endpointSlug(endpoint), annotations }, [endpoint]));
}

/** Reports the chosen endpoints, and leaves out containers that have none. */
export function expose(
  spec: RoutingSpec,
  isExposed: (endpoint: RoutingEndpoint) => boolean,
  urlOf: (endpoint: RoutingEndpoint) => string,
): RoutingStatus['exposedEndpoints'] {
  const containers = Object.entries(spec.endpoints).flatMap(([container, endpoints]) => {
    const exposed = endpoints
      .filter(isExposed)
      .map((endpoint) => ({ name: endpoint.name, url: urlOf(endpoint), attributes: endpoint.attributes }));
    return exposed.length > 0 ? [[container, exposed] as const] : [];
  });
  return containers.length > 0 ? Object.fromEntries(containers) : undefined;
}
