import { DevWorkspaceRouting, Route, type RoutingEndpoint } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { declareKind, type Manifest, Secret } from '@evenkeel/runtime';

export const P = 'che.routing.controller.devfile.io';

export const CHE = { name: 'che', namespace: 'eclipse-che' };
export const ROUTING = { name: 'routing', namespace: 'alice' };
export const CONFIG = { name: 'wsid', namespace: CHE.namespace };

/** The kinds by which OpenShift 4 is recognized. */
export const OPENSHIFT = [
  Route,
  declareKind({ group: 'config.openshift.io', version: 'v1', kind: 'Proxy', scope: 'Cluster' }),
];

export function cheCluster(
  { server, k8s, ...spec }: CheClusterV1['spec'] = {},
  metadata: Manifest['metadata'] = {},
): Manifest<CheClusterV1> {
  return CheClusterV1.manifest({
    metadata: { ...CHE, ...metadata },
    spec: {
      devWorkspace: { enable: true },
      server: { cheHost: 'che.test', ...server },
      k8s: { ingressDomain: 'apps.test', ...k8s },
      ...spec,
    },
  });
}

export function subPath(
  name: string,
  targetPort: number,
  more: Partial<RoutingEndpoint> = {},
): RoutingEndpoint {
  return { name, targetPort, ...more, attributes: { urlRewriteSupported: true, ...more.attributes } };
}

export function routing(
  endpoints: Record<string, RoutingEndpoint[]> = {
    m1: [subPath('ide', 9999), { name: 'web', targetPort: 3000, secure: true }],
  },
  metadata: Manifest['metadata'] = {},
  devworkspaceId = 'wsid',
): Manifest<DevWorkspaceRouting> {
  return DevWorkspaceRouting.manifest({
    metadata: { ...ROUTING, ...metadata },
    spec: { devworkspaceId, routingClass: 'che', podSelector: { app: devworkspaceId }, endpoints },
  });
}

export function tlsSecret(certificate: string): Manifest<Secret> {
  return Secret.manifest({
    metadata: { name: 'tls', namespace: CHE.namespace },
    data: { 'tls.crt': btoa(certificate), 'tls.key': btoa('key') },
  });
}
