import { Annotation, Route, type RoutingEndpoint } from '@evenkeel/devworkspace-api';
import {
  hasAttribute,
  overTls,
  reachableEndpoints,
  type RoutingSpec,
  securePortsOf,
} from '@evenkeel/devworkspace-api/internal';
import { Ingress, type Manifest, type Service } from '@evenkeel/runtime';
import {
  endpointService,
  endpointSlug,
  endpointUrl,
  expose,
  mainServiceName,
  mainServices,
} from './endpoints';
import {
  InvalidRoutingError,
  type PureSolver,
  type RoutingRequest,
  type SecureEndpointOptions,
} from './solver';

const MAX_LABEL_LENGTH = 63;

type Guard = SecureEndpointOptions['secureEndpoints'];

/** An Ingress for each public endpoint, or a Route on OpenShift. A secure one is published only behind a guard. */
export const basicSolver: PureSolver = {
  solve(request) {
    const { spec, config, namespace, secureEndpoints, publishSecureEndpoints } = request;
    const services = [...discoverableServices(spec), ...mainServices(spec)];
    const securePorts = securePortsOf(spec);
    const isSecure = ({ targetPort }: RoutingEndpoint): boolean => securePorts.has(targetPort);
    const guardOf = (endpoint: RoutingEndpoint): Guard => (isSecure(endpoint) ? secureEndpoints : undefined);
    const isWithheld = (endpoint: RoutingEndpoint): boolean =>
      isSecure(endpoint) && !secureEndpoints && !publishSecureEndpoints;
    const endpoints = reachableEndpoints(spec).filter(({ exposure }) => exposure !== 'internal');
    const published = endpoints.filter((endpoint) => !isWithheld(endpoint));

    const isOpenShift = config.platform === 'openshift';
    const hostOf = (endpoint: RoutingEndpoint): string => {
      const label = `${spec.devworkspaceId}-${endpointSlug(endpoint)}-${endpoint.targetPort}`;
      const own = isOpenShift ? spec.devworkspaceId : label.slice(0, MAX_LABEL_LENGTH).replace(/-$/, '');
      return `${own}.${hostSuffixOf(request)}`;
    };
    const urlOf = (endpoint: RoutingEndpoint): string => {
      const { protocol = 'http', targetPort, path } = endpoint;
      if (isWithheld(endpoint))
        return endpointUrl(protocol, `${mainServiceName(spec)}.${namespace}.svc:${targetPort}`, '', path);
      const isOverTls = guardOf(endpoint) !== undefined || (isOpenShift && endpoint.secure === true);
      const basePath = isOpenShift ? `/${endpointSlug(endpoint)}/` : '';
      return endpointUrl(isOverTls ? overTls(protocol) : protocol, hostOf(endpoint), basePath, path);
    };
    return {
      services,
      ...(isOpenShift
        ? { routes: published.map((it) => routeFor(spec, it, hostOf(it), guardOf(it))) }
        : { ingresses: published.map((it) => ingressFor(spec, it, hostOf(it), guardOf(it))) }),
      exposedEndpoints: expose(spec, endpoints, urlOf),
      warning: wayIn(request, endpoints.filter(isWithheld)),
    };
  },
};

/** Services under the endpoints' own names, so that code can reach `mongodb` as it would in production. */
function discoverableServices(spec: RoutingSpec): Manifest<Service>[] {
  const annotations = { [Annotation.discoverableService]: 'true' };
  return reachableEndpoints(spec)
    .filter((endpoint) => hasAttribute(endpoint, 'discoverable'))
    .map((endpoint) => endpointService(spec, { name: endpointSlug(endpoint), annotations }, [endpoint]));
}

function wayIn(
  { spec, namespace }: RoutingRequest,
  withheld: readonly RoutingEndpoint[],
): string | undefined {
  if (withheld.length === 0) return undefined;
  const names = withheld.map(({ name }) => name).join(', ');
  const ports = [...new Set(withheld.map(({ targetPort }) => targetPort))].join(' ');
  return `Secure endpoints stay inside the cluster, since no authentication is configured for them: ${names}. Reach them with "kubectl port-forward -n ${namespace} service/${mainServiceName(spec)} ${ports}"`;
}

/** A running workspace keeps its URLs: a new suffix applies once stopping has cleared them. */
function hostSuffixOf({ routing, config, namespace }: RoutingRequest): string {
  const inUse = Object.values(routing.status?.exposedEndpoints ?? {})
    .flat()
    .map(({ url }) => /^[a-z]+:\/\/[^./]+\.([^/?#]+)/.exec(url)?.[1])
    .find((suffix) => !suffix?.startsWith(`${namespace}.svc:`));
  const suffix = inUse ?? config.routing.clusterHostSuffix;
  if (suffix) return suffix;
  throw new InvalidRoutingError(
    'basic routing requires .config.routing.clusterHostSuffix to be set in operator config',
  );
}

/** Here and on a Route, a guard's annotations replace the endpoint's own: one could switch authentication off. */
function ingressFor(
  spec: RoutingSpec,
  endpoint: RoutingEndpoint,
  host: string,
  guard: Guard,
): Manifest<Ingress> {
  const backend = { service: { name: mainServiceName(spec), port: { number: endpoint.targetPort } } };
  const { annotations } = guard ?? endpoint;
  // The server refuses an Ingress whose annotation names another class than its spec.
  const isNginx = (annotations?.['kubernetes.io/ingress.class'] ?? 'nginx') === 'nginx';
  return Ingress.manifest({
    metadata: {
      name: `${spec.devworkspaceId}-${endpointSlug(endpoint)}`,
      annotations: {
        ...annotations,
        [Annotation.endpointName]: endpoint.name,
        'nginx.ingress.kubernetes.io/rewrite-target': '/',
        'nginx.ingress.kubernetes.io/ssl-redirect': String(guard !== undefined),
        ...(guard && { 'nginx.ingress.kubernetes.io/force-ssl-redirect': 'true' }),
      },
    },
    spec: {
      ...(isNginx && { ingressClassName: 'nginx' }),
      ...(guard && { tls: [{ hosts: [host], secretName: guard.tlsSecretName }] }),
      rules: [{ host, http: { paths: [{ path: '/', pathType: 'ImplementationSpecific', backend }] } }],
    },
  });
}

function routeFor(spec: RoutingSpec, endpoint: RoutingEndpoint, host: string, guard: Guard): Manifest<Route> {
  return Route.manifest({
    metadata: {
      name: `${spec.devworkspaceId}-${endpointSlug(endpoint)}`,
      annotations: {
        ...(guard ?? endpoint).annotations,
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
