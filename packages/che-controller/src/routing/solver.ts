import { listCheClusters } from '@evenkeel/installer-controller';
import { type Cache, keyOf } from '@evenkeel/runtime';
import {
  InvalidRoutingError,
  type RoutingRequest,
  type RoutingSolution,
  type RoutingSolver,
  type SolverContext,
} from '@evenkeel/workspace-controller';
import { cheOperatorViews, signOfCheOperator } from '../che-cluster/che-operator';
import { CHE_FINALIZER, CheAnnotation } from '../che-cluster/keys';
import { isEnabled, type Settings, settingsOf } from '../che-cluster/settings';
import {
  configsByRouting,
  gatewayConfigFor,
  gatewayConfigs,
  syncGatewayConfig,
} from '../gateway/config-maps';
import { findGatewayHost, gatewayViews } from '../gateway/host';
import { isServedBy, servicesByChe } from '../status/dependents';
import { activeReportOf } from '../status/status';
import { copyNameOf, readCertificate, secretVersions, syncCertificateCopy } from './certificate';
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

/** The active CheCluster that serves the routing, with the host and domain that were found for it. */
function chooseChe(
  { routing, config }: RoutingRequest,
  cache: Cache,
  defaultFlavor: string,
): Settings | undefined {
  const { [CheAnnotation.cheName]: name, [CheAnnotation.cheNamespace]: namespace } =
    routing.metadata.annotations ?? {};
  const candidates = listCheClusters(cache).flatMap((che) => {
    const { deletionTimestamp, finalizers } = che.metadata;
    const report = activeReportOf(che);
    // The spec and metadata count too, as the status may be a moment behind them.
    if (!report || deletionTimestamp || !finalizers?.includes(CHE_FINALIZER) || !isEnabled(che)) return [];
    const settings = settingsOf(che, { isOpenShift: config.platform === 'openshift', defaultFlavor });
    const isChosen = !name || (settings.name === name && (!namespace || settings.namespace === namespace));
    if (!isChosen || settings.problems.length > 0) return [];
    const { baseDomain, host = findGatewayHost(settings, cache).host } = report;
    return [{ ...settings, baseDomain, host }];
  });
  if (candidates.length <= 1) return candidates[0];
  // Or a new CheCluster would fail every running workspace.
  const current = candidates.find((che) => isServedBy(routing, keyOf(che), cache));
  if (current) return current;
  throw new InvalidRoutingError(
    name
      ? `${candidates.length} Che managers are named ${name}; choose one with the annotation ${CheAnnotation.cheNamespace}`
      : `the routing does not specify any Che manager in its configuration but there are ${candidates.length} Che managers in the cluster`,
  );
}
