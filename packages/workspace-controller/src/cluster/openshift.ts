import { Label, type ProxySettings, Route } from '@evenkeel/devworkspace-api';
import { declareKind, defineView } from '@evenkeel/runtime';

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
  declareKind<{ status?: ProxySettings }>({ ...clusterConfig, kind: 'Proxy', plural: 'proxies' }),
  { optional: true },
);

export const clusterIngresses = defineView(
  declareKind<{ spec?: { domain?: string; appsDomain?: string } }>({
    ...clusterConfig,
    kind: 'Ingress',
    plural: 'ingresses',
  }),
  { optional: true },
);
