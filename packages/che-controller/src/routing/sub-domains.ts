import { Route } from '@evenkeel/devworkspace-api';
import { Ingress, type Manifest } from '@evenkeel/runtime';
import { CheAnnotation, standardLabels } from '../che-cluster/keys';
import type { Settings } from '../che-cluster/settings';
import type { Certificate } from './certificate';
import { type Exposure, isSecure } from './exposures';
import type { SubDomain } from './plan';

const FORCE_TLS = { 'nginx.ingress.kubernetes.io/force-ssl-redirect': 'true' };

const decode = (base64: string): string => Buffer.from(base64, 'base64').toString();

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
  { exposure, service, guard }: SubDomain,
  che: Settings,
  secretName: string | undefined,
): Manifest<Ingress> {
  const { host, port } = exposure;
  const hasTls = guard !== undefined || (secretName !== undefined && isSecure(exposure));
  const backend = { service: { name: service, port: { number: port } } };
  return Ingress.manifest({
    metadata: metadataOf(exposure, che, {
      ...che.ingressAnnotations,
      ...(guard && { ...guard.annotations, ...FORCE_TLS }),
    }),
    spec: {
      rules: [{ host, http: { paths: [{ path: '/', pathType: 'ImplementationSpecific', backend }] } }],
      ...(hasTls && { tls: [{ hosts: [host], secretName: secretName ?? guard?.tlsSecretName }] }),
    },
  });
}

export function routeFor(
  { exposure, service, guard }: SubDomain,
  che: Settings,
  certificate: Certificate | undefined,
): Manifest<Route> {
  const pem = certificate && { certificate: decode(certificate.certificate), key: decode(certificate.key) };
  const tls = { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect', ...pem };
  return Route.manifest({
    metadata: metadataOf(exposure, che, guard?.annotations),
    spec: {
      host: exposure.host,
      to: { kind: 'Service', name: service },
      port: { targetPort: exposure.port },
      ...((guard ?? isSecure(exposure)) && { tls }),
    },
  });
}
