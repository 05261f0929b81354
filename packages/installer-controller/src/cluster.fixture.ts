import {
  ConfigMap,
  CustomResourceDefinition,
  declareKind,
  defineKind,
  Deployment,
  type Manifest,
  Type,
} from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { bundleOf, CheClusterV1, installerController } from './index';

export const NAMESPACE = 'devworkspace-controller';
export const OWNER = 'che.eclipse.org/namespace';
export const HASH = 'che.eclipse.org/hash256';
export const ON_KUBERNETES = { CHE_INFRA_KUBERNETES_ENABLE__UNSUPPORTED__K8S: 'true' };
export const SETTINGS = { namespace: NAMESPACE, name: 'devworkspace-controller-configmap' };
export const MANAGER = { namespace: NAMESPACE, name: 'devworkspace-controller-manager' };

export const Route = declareKind({ group: 'route.openshift.io', version: 'v1', kind: 'Route' });
export const Proxy = declareKind({ group: 'config.openshift.io', version: 'v1', kind: 'Proxy' });

export const settings = (data = {}) =>
  ConfigMap.manifest({
    metadata: { name: SETTINGS.name, namespace: 'elsewhere' },
    data: { a: '1', ...data },
  });

export const manager = (labels = { app: 'manager' }) =>
  Deployment.manifest({
    metadata: { name: MANAGER.name },
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          containers: [
            { name: 'manager', image: 'registry.test/team/manager:1' },
            { name: 'proxy', image: 'registry.test/team/proxy:1' },
          ],
        },
      },
    },
  });

export function crd(kind: string, group: string, version = 'v1alpha1'): Manifest<CustomResourceDefinition> {
  const config = Type.Optional(Type.Object({}, { 'x-kubernetes-preserve-unknown-fields': true }));
  return defineKind({ group, version, kind, schema: Type.Object({ config }) }).crd();
}

export const che = (namespace = 'che', spec = {}, name = 'che') =>
  CheClusterV1.manifest({
    metadata: { namespace, name },
    spec: {
      devWorkspace: { enable: true },
      k8s: { ingressDomain: 'apps.test' },
      server: { customCheProperties: ON_KUBERNETES },
      ...spec,
    },
  });

export function installer(manifests: Manifest[] = [manager(), settings()], options = {}) {
  const bundle = bundleOf(manifests);
  return installerController({ bundle: { kubernetes: bundle, openshift: bundle }, ...options });
}

export function clusterWith({ manifests = undefined, kinds = [], ...options } = {}) {
  return createTestCluster({
    controllers: () => installer(manifests, options),
    kinds: [CheClusterV1, ...kinds],
  });
}

export const imageIn = (cluster) => cluster.get(Deployment, MANAGER)?.spec.template.spec.containers[0].image;
export const ownerIn = (cluster) => cluster.get(ConfigMap, SETTINGS)?.metadata.annotations?.[OWNER];
