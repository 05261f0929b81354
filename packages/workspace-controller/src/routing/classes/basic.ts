import { Annotation, Route, type RoutingEndpoint } from '@evenkeel/devworkspace-api';
import { Ingress, type Manifest } from '@evenkeel/runtime';
import { endpointSlug, endpointUrl } from '../endpoints';
import { InvalidRoutingError, type RoutingRequest, type RoutingSolver, type RoutingSpec } from '../solver';
import {
  discoverableServices,
  endpointsOf,
  expose,
  isPublic,
  mainServiceName,
  mainServices,
} from './services';

const MAX_LABEL_LENGTH = 63;

/** An Ingress for each public endpoint, or a Route on OpenShift. Nothing checks who is calling. */
export const basicSolver: RoutingSolver = {
  solve(request) {
    const { spec, config } = request;
    const services = [...discoverableServices(spec), ...mainServices(spec)];
    const endpoints = endpointsOf(spec).filter(isPublic);
    if (endpoints.length === 0) return { services };

    const suffix = hostSuffixOf(request);
    if (config.platform === 'openshift') {
      const host = `${spec.devworkspaceId}.${suffix}`;
      return {
        services,
        routes: endpoints.map((endpoint) => routeFor(spec, endpoint, host)),
        exposedEndpoints: expose(spec, isPublic, (endpoint) =>
          endpointUrl(schemeOverTls(endpoint), host, `/${endpointSlug(endpoint)}/`, endpoint.path),
        ),
      };
    }
    const hostOf = (endpoint: RoutingEndpoint): string => {
      const label = `${spec.devworkspaceId}-${endpointSlug(endpoint)}-${endpoint.targetPort}`;
      return `${label.slice(0, MAX_LABEL_LENGTH).replace(/-$/, '')}.${suffix}`;
    };
    return {
      services,
      ingresses: endpoints.map((endpoint) => ingressFor(spec, endpoint, hostOf(endpoint))),
      exposedEndpoints: expose(spec, isPublic, (endpoint) =>
        endpointUrl(endpoint.protocol ?? 'http', hostOf(endpoint), '', endpoint.path),
      ),
    };
  },
};

/** A running workspace keeps its URLs: a new suffix applies once stopping has cleared them. */
function hostSuffixOf({ routing, config }: RoutingRequest): string {
  const url = Object.values(routing.status?.exposedEndpoints ?? {}).flat()[0]?.url ?? '';
  const suffix = /^[a-z]+:\/\/[^./]+\.([^/?#]+)/.exec(url)?.[1] ?? config.routing.clusterHostSuffix;
  if (suffix) return suffix;
  throw new InvalidRoutingError(
    'basic routing requires .config.routing.clusterHostSuffix to be set in operator config',
  );
}

function schemeOverTls({ protocol = 'http', secure }: RoutingEndpoint): string {
  return secure && (protocol === 'http' || protocol === 'ws') ? `${protocol}s` : protocol;
}

function ingressFor(spec: RoutingSpec, endpoint: RoutingEndpoint, host: string): Manifest<Ingress> {
  const backend = { service: { name: mainServiceName(spec), port: { number: endpoint.targetPort } } };
  return Ingress.manifest({
    metadata: {
      name: `${spec.devworkspaceId}-${endpointSlug(endpoint)}`,
      annotations: {
        ...endpoint.annotations,
        [Annotation.endpointName]: endpoint.name,
        'nginx.ingress.kubernetes.io/rewrite-target': '/',
        'nginx.ingress.kubernetes.io/ssl-redirect': 'false',
      },
    },
    spec: {
      ingressClassName: 'nginx',
      rules: [{ host, http: { paths: [{ path: '/', pathType: 'ImplementationSpecific', backend }] } }],
    },
  });
}

function routeFor(spec: RoutingSpec, endpoint: RoutingEndpoint, host: string): Manifest<Route> {
  return Route.manifest({
    metadata: {
      name: `${spec.devworkspaceId}-${endpointSlug(endpoint)}`,
      annotations: {
        ...endpoint.annotations,
        [Annotation.endpointName]: endpointSlug(endpoint),
        'haproxy.router.openshift.io/rewrite-target': '/',
      },
    },
    spec: {
      host,
      path: `/${endpointSlug(endpoint)}/`,
      to: { kind: 'Service', name: mainServiceName(spec) },
      port: { targetPort: endpoint.targetPort },
      tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' },
    },
  });
}
