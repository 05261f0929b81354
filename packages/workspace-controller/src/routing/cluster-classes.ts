import type { RoutingStatus } from '@evenkeel/devworkspace-api';
import { reachableEndpoints } from '@evenkeel/devworkspace-api/internal';
import { expose, mainServiceName, mainServices } from './endpoints';
import type { PureSolver, RoutingRequest } from './solver';

function serviceUrls(scheme: string, { spec, namespace }: RoutingRequest): RoutingStatus['exposedEndpoints'] {
  const host = `${mainServiceName(spec)}.${namespace}.svc`;
  return expose(spec, reachableEndpoints(spec), ({ targetPort }) => `${scheme}://${host}:${targetPort}`);
}

/** Reachable inside the cluster only. */
export const clusterSolver: PureSolver = {
  solve: (request) => ({
    services: mainServices(request.spec),
    exposedEndpoints: serviceUrls('http', request),
  }),
};

/** The same over TLS, with a certificate that OpenShift issues for the Service. */
export const clusterTlsSolver: PureSolver = {
  openShiftOnly: true,
  solve(request) {
    const secretName = mainServiceName(request.spec);
    const services = mainServices(request.spec, {
      'service.beta.openshift.io/serving-cert-secret-name': secretName,
    });
    // Without a Service no certificate would ever come, and the pod would wait for it.
    if (services.length === 0) return {};
    const name = `devworkspace-serving-cert-${secretName}`;
    return {
      services,
      exposedEndpoints: serviceUrls('https', request),
      podAdditions: {
        volumes: [{ name, secret: { secretName, defaultMode: 0o644 } }],
        volumeMounts: [{ name, mountPath: '/var/serving-cert/', readOnly: true }],
      },
    };
  },
};
