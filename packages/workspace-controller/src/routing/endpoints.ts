import { posix } from 'node:path';
import type { RoutingEndpoint, RoutingStatus } from '@evenkeel/devworkspace-api';
import { reachableEndpoints, type RoutingSpec } from '@evenkeel/devworkspace-api/internal';
import { type Manifest, Service } from '@evenkeel/runtime';

/** An endpoint's name as it can appear in the name of a port, a host or an object. */
export function endpointSlug({ name }: RoutingEndpoint): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** A Service for the workspace's pod, with one entry for each port number among these endpoints. */
export function endpointService(
  spec: RoutingSpec,
  metadata: Manifest['metadata'],
  endpoints: readonly RoutingEndpoint[],
): Manifest<Service> {
  const ports = endpoints
    .filter(({ targetPort }, index) => endpoints.findIndex((e) => e.targetPort === targetPort) === index)
    .map((endpoint) => {
      const { targetPort } = endpoint;
      return { name: endpointSlug(endpoint), protocol: 'TCP', port: targetPort, targetPort };
    });
  return Service.manifest({ metadata, spec: { type: 'ClusterIP', selector: spec.podSelector, ports } });
}

/** An endpoint's URL. Its path is a user's text: it can add to the base path, but never reach the host. */
export function endpointUrl(scheme: string, host: string, basePath: string, endpointPath = ''): string {
  const split = endpointPath.search(/[?#]|$/);
  const [path, queryAndFragment] = [endpointPath.slice(0, split), endpointPath.slice(split)];
  const joined = path ? posix.join(basePath, posix.join('/', path)) : basePath;
  return `${scheme}://${host}${joined.replace(/[^!-~]+/gu, encodeURIComponent)}${queryAndFragment}`;
}

export function mainServiceName({ devworkspaceId }: RoutingSpec): string {
  return `${devworkspaceId}-service`;
}

/** The Service with every reachable port; none if there is no such port. */
export function mainServices(spec: RoutingSpec, annotations?: Record<string, string>): Manifest<Service>[] {
  const endpoints = reachableEndpoints(spec);
  return endpoints.length > 0
    ? [endpointService(spec, { name: mainServiceName(spec), annotations }, endpoints)]
    : [];
}

/** Reports the chosen endpoints, and leaves out containers that have none. */
export function expose(
  spec: RoutingSpec,
  chosen: readonly RoutingEndpoint[],
  urlOf: (endpoint: RoutingEndpoint) => string,
): RoutingStatus['exposedEndpoints'] {
  const isChosen = new Set(chosen);
  const containers = Object.entries(spec.endpoints).flatMap(([container, endpoints]) => {
    const exposed = endpoints
      .filter((endpoint) => isChosen.has(endpoint))
      .map((endpoint) => ({ name: endpoint.name, url: urlOf(endpoint), attributes: endpoint.attributes }));
    return exposed.length > 0 ? [[container, exposed] as const] : [];
  });
  return containers.length > 0 ? Object.fromEntries(containers) : undefined;
}
