import { Annotation, type RoutingEndpoint } from '@evenkeel/devworkspace-api';
import { hasAttribute, reachableEndpoints, type RoutingSpec } from '@evenkeel/devworkspace-api/internal';
import type { Manifest, ObjectName, Service } from '@evenkeel/runtime';
import { endpointService, endpointSlug, InvalidRoutingError } from '@evenkeel/workspace-controller';
import { cheAnnotations, standardLabels } from '../che-cluster/keys';
import { requireDistinct } from './exposures';

/** One for each discoverable endpoint, then one for the other reachable ones. */
export function servicesFor(spec: RoutingSpec, che: ObjectName): Manifest<Service>[] {
  const reachable = reachableEndpoints(spec);
  const isDiscoverable = (endpoint: RoutingEndpoint): boolean => hasAttribute(endpoint, 'discoverable');
  const metadata = (name: string, more?: Record<string, string>): Manifest['metadata'] => ({
    name,
    labels: standardLabels(che, 'exposure'),
    annotations: { ...cheAnnotations(che), ...more },
  });
  const mark = { [Annotation.discoverableService]: 'true' };
  const services = reachable
    .filter(isDiscoverable)
    .map((endpoint) => endpointService(spec, metadata(serviceNameOf(endpoint), mark), [endpoint]));
  const others = reachable.filter((endpoint) => !isDiscoverable(endpoint));
  if (others.length > 0)
    services.push(endpointService(spec, metadata(`${spec.devworkspaceId}-service`), others));
  requireDistinct('Service', services, ({ metadata: { name = '' } }) => name);
  return services;
}

function serviceNameOf(endpoint: RoutingEndpoint): string {
  const name = endpointSlug(endpoint);
  if (name) return name;
  throw new InvalidRoutingError(
    `discoverable endpoint ${JSON.stringify(endpoint.name)} needs a letter in its name`,
  );
}

/** The first Service that has the port. Every exposed port is in one. */
export function serviceWithPort(services: readonly Manifest<Service>[], wanted: number): string {
  const name = services.find(({ spec }) => spec?.ports?.some(({ port }) => port === wanted))?.metadata.name;
  if (name === undefined) throw new Error(`no Service has port ${wanted}`);
  return name;
}
