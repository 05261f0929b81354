import { Label, type ProxySettings } from '@evenkeel/devworkspace-api';
import { declareKind, defineView, type ObjectOf } from '@evenkeel/runtime';

/** OpenShift's counterpart of an Ingress. */
export const Route = declareKind<{
  spec: {
    host?: string;
    path?: string;
    to: { kind: 'Service'; name: string };
    port?: { targetPort: number | string };
    tls?: { termination: string; insecureEdgeTerminationPolicy?: string; key?: string; certificate?: string };
  };
}>({ group: 'route.openshift.io', version: 'v1', kind: 'Route' });
export type Route = ObjectOf<typeof Route>;

export const SecurityContextConstraints = declareKind<{ users?: string[] }>({
  group: 'security.openshift.io',
  version: 'v1',
  kind: 'SecurityContextConstraints',
  plural: 'securitycontextconstraints',
  scope: 'Cluster',
  hasStatus: false,
});

/** A cluster that serves Routes is OpenShift. */
export const routes = defineView(Route, { labels: Label.id, optional: true, shardLocal: true });

const clusterConfig = { group: 'config.openshift.io', version: 'v1', scope: 'Cluster' } as const;

export const clusterProxies = defineView(
  declareKind<{ status?: ProxySettings }>({ ...clusterConfig, kind: 'Proxy' }),
  { optional: true },
);

export const clusterIngresses = defineView(
  declareKind<{ spec?: { domain?: string; appsDomain?: string } }>({ ...clusterConfig, kind: 'Ingress' }),
  { optional: true },
);
