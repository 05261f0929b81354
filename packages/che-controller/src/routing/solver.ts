import { keyOf } from '@evenkeel/runtime';
import type {
  RoutingRequest,
  RoutingSolution,
  RoutingSolver,
  SolverContext,
} from '@evenkeel/workspace-controller';
import { cheOperatorViews, signOfCheOperator } from '../che-cluster/che-operator';
import type { Settings } from '../che-cluster/settings';
import {
  configsByRouting,
  gatewayConfigFor,
  gatewayConfigs,
  syncGatewayConfig,
} from '../gateway/config-maps';
import { gatewayViews } from '../gateway/host';
import { servicesByChe } from '../status/dependents';
import { copyNameOf, readCertificate, secretVersions, syncCertificateCopy } from './certificate';
import { chooseChe } from './choice';
import { planFor } from './plan';
import { ingressFor, routeFor } from './sub-domains';

const NOT_READY = 'Waiting for DevWorkspaceRouting controller to be ready';

/** Exposes endpoints as paths on a CheCluster's gateway, or as sub-domains of its base domain. */
export function cheSolver(defaultFlavor: string): RoutingSolver {
  return {
    reads: [...cheOperatorViews, ...gatewayViews, configsByRouting, servicesByChe],
    writes: [gatewayConfigs, secretVersions],
    standsDown: ({ cache }) => signOfCheOperator(cache) !== undefined,
    solve(request, context) {
      const che = chooseChe(request, context.cache, defaultFlavor);
      return che ? solveFor(che, request, context) : { waiting: NOT_READY };
    },
    // It needs no CheCluster, so a routing that has outlived its own can still go.
    finalize: (routing, context) => syncGatewayConfig(routing, undefined, context),
  };
}

async function solveFor(
  che: Settings,
  request: RoutingRequest,
  context: SolverContext,
): Promise<RoutingSolution> {
  const { services, gatewayRoutes, subDomains, exposedEndpoints, warning } = planFor(request, che);
  const usesGateway = gatewayRoutes.length > 0;
  if (usesGateway && !che.host)
    return { waiting: `Waiting for the gateway host of CheCluster ${keyOf(che)}` };

  const secret = { namespace: che.namespace, name: che.tlsSecretName };
  const usesCertificate = secret.name !== '' && subDomains.length > 0;
  const certificate = usesCertificate ? await readCertificate(secret, context) : undefined;
  if (usesCertificate && !certificate)
    return { waiting: `Waiting for tls.crt and tls.key in Secret ${keyOf(secret)}` };

  const copyName = certificate && copyNameOf(request);
  return {
    services,
    exposedEndpoints,
    warning,
    ...(che.isOpenShift
      ? { routes: subDomains.map((it) => routeFor(it, che, certificate)) }
      : { ingresses: subDomains.map((it) => ingressFor(it, che, copyName)) }),
    // Not sooner: until then, a Service's name may turn out to be somebody else's.
    async publish() {
      await syncCertificateCopy(request, che.isOpenShift ? undefined : certificate, context);
      const config = usesGateway ? gatewayConfigFor(request, che, gatewayRoutes) : undefined;
      await syncGatewayConfig(request.routing, config, context);
    },
  };
}
