import { Route } from '@evenkeel/devworkspace-api';
import { Ingress, type Manifest } from '@evenkeel/runtime';
import type { Settings } from '../che-cluster/settings';
import { CheAnnotation, standardLabels } from '../che-cluster/keys';
import type { Certificate } from './certificate';
import { type Exposure, isSecure } from './exposures';

function metadataOf(exposure: Exposure, che: Settings, more?: Record<string, string>): Manifest['metadata'] {
  return {
    name: exposure.name,
    labels: standardLabels(che, 'exposure'),
    annotations: {
      ...more,
      [CheAnnotation.componentName]: exposure.component,
      [CheAnnotation.endpointName]: exposure.uniqueTo,
    },
  };
}

export function ingressFor(
  exposure: Exposure,
  service: string,
  che: Settings,
  secretName: string | undefined,
): Manifest<Ingress> {
  const { host, port } = exposure;
  const backend = { service: { name: service, port: { number: port } } };
  return Ingress.manifest({
    metadata: metadataOf(exposure, che, che.ingressAnnotations),
    spec: {
      rules: [{ host, http: { paths: [{ path: '/', pathType: 'ImplementationSpecific', backend }] } }],
      ...(secretName && isSecure(exposure) && { tls: [{ hosts: [host], secretName }] }),
    },
  });
}

export function routeFor(
  exposure: Exposure,
  service: string,
  che: Settings,
  certificate: Certificate | undefined,
): Manifest<Route> {
  const tls = { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect', ...certificate };
  return Route.manifest({
    metadata: metadataOf(exposure, che),
    spec: {
      host: exposure.host,
      to: { kind: 'Service', name: service },
      port: { targetPort: exposure.port },
      ...(isSecure(exposure) && { tls }),
    },
  });
}
