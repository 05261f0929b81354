import { declareKind, type ObjectOf } from '@evenkeel/runtime';

/** OpenShift's counterpart of an Ingress. */
export const Route = declareKind<{
  spec: {
    host?: string;
    path?: string;
    to: { kind: 'Service'; name: string };
    port?: { targetPort: number | string };
    tls?: { termination: string; insecureEdgeTerminationPolicy?: string; key?: string; certificate?: string };
  };
}>({ group: 'route.openshift.io', version: 'v1', kind: 'Route', plural: 'routes', scope: 'Namespaced' });
export type Route = ObjectOf<typeof Route>;
