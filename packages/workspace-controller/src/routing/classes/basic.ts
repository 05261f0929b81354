import { posix } from 'node:path';
import { Annotation, type RoutingEndpoint } from '@evenkeel/devworkspace-api';
import { Ingress, type Manifest } from '@evenkeel/runtime';
import { Route } from '../../cluster/openshift';
import { InvalidRoutingError, type RoutingRequest, type RoutingSolver, type RoutingSpec } from '../solver';
import {
  discoverableServices,
  endpointsOf,
  expose,
  isPublic,
  mainServiceName,
  mainServices,
  slugOf,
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
          urlOf(schemeOverTls(endpoint), host, `/${slugOf(endpoint)}/`, endpoint.path),
        ),
      };
    }
    const hostOf = (endpoint: RoutingEndpoint): string => {
      const label = `${spec.devworkspaceId}-${slugOf(endpoint)}-${endpoint.targetPort}`;
      return `${label.slice(0, MAX_LABEL_LENGTH).replace(/-$/, '')}.${suffix}`;
    };
    return {
      services,
      ingresses: endpoints.map((endpoint) => ingressFor(spec, endpoint, hostOf(endpoint))),
      exposedEndpoints: expose(spec, isPublic, (endpoint) =>
        urlOf(endpoint.protocol ?? 'http', hostOf(endpoint), '', endpoint.path),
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

/** The endpoint's path is a user's text: it can add to the base path, but never reach the host. */
function urlOf(scheme: string, host: string, basePath: string, endpointPath = ''): string {
  const split = endpointPath.search(/[?#]|$/);
  const [path, queryAndFragment] = [endpointPath.slice(0, split), endpointPath.slice(split)];
  const joined = path ? posix.join(basePath, posix.join('/', path)) : basePath;
  return `${scheme}://${host}${joined.replace(/[^!-~]+/gu, encodeURIComponent)}${queryAndFragment}`;
}

function ingressFor(spec: RoutingSpec, endpoint: RoutingEndpoint, host: string): Manifest<Ingress> {
  const backend = { service: { name: mainServiceName(spec), port: { number: endpoint.targetPort } } };
  return Ingress.manifest({
    metadata: {
      name: `${spec.devworkspaceId}-${slugOf(endpoint)}`,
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
      name: `${spec.devworkspaceId}-${slugOf(endpoint)}`,
      annotations: {
        ...endpoint.annotations,
        [Annotation.endpointName]: slugOf(endpoint),
        'haproxy.router.openshift.io/rewrite-target': '/',
      },
    },
    spec: {
      host,
      path: `/${slugOf(endpoint)}/`,
      to: { kind: 'Service', name: mainServiceName(spec) },
      port: { targetPort: endpoint.targetPort },
      tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' },
    },
  });
}
