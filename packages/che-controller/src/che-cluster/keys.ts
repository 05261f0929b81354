import type { KubeObject, Labels, ObjectName } from '@evenkeel/runtime';

const PREFIX = 'che.routing.controller.devfile.io';

export const CheAnnotation = {
  // On a routing they choose the CheCluster; on what is made for it they record the choice.
  cheName: `${PREFIX}/che-name`,
  cheNamespace: `${PREFIX}/che-namespace`,
  // On a gateway ConfigMap, which cannot have an owner in another namespace
  routingName: `${PREFIX}/devworkspacerouting-name`,
  routingNamespace: `${PREFIX}/devworkspacerouting-namespace`,
  // On an Ingress or Route
  componentName: `${PREFIX}/component-name`,
  endpointName: `${PREFIX}/endpoint-name`,
  // On a CheCluster
  extraSpec: 'che.eclipse.org/cheClusterV2alpha1Spec',
  detectedDomain: 'evenkeel.dev/detected-base-domain',
} as const;

export const CHE_FINALIZER = 'checluster.che.eclipse.org';
export const COMPONENT_LABEL = 'app.kubernetes.io/component';

export function standardLabels({ name }: ObjectName, component: 'exposure' | 'gateway-config'): Labels {
  return { 'app.kubernetes.io/name': name, 'app.kubernetes.io/part-of': name, [COMPONENT_LABEL]: component };
}

export function cheAnnotations({ name, namespace = '' }: ObjectName): Record<string, string> {
  return { [CheAnnotation.cheName]: name, [CheAnnotation.cheNamespace]: namespace };
}

function namedBy({ metadata }: KubeObject, nameKey: string, namespaceKey: string): ObjectName | undefined {
  const { [nameKey]: name, [namespaceKey]: namespace } = metadata.annotations ?? {};
  return name && namespace ? { name, namespace } : undefined;
}

export function routingOf(config: KubeObject): ObjectName | undefined {
  return namedBy(config, CheAnnotation.routingName, CheAnnotation.routingNamespace);
}

export function cheOf(object: KubeObject): ObjectName | undefined {
  return namedBy(object, CheAnnotation.cheName, CheAnnotation.cheNamespace);
}
