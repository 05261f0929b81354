import { listCheClusters } from '@evenkeel/installer-controller';
import { type Cache, keyOf } from '@evenkeel/runtime';
import { InvalidRoutingError, type RoutingRequest } from '@evenkeel/workspace-controller';
import { CHE_FINALIZER, CheAnnotation } from '../che-cluster/keys';
import { isEnabled, type Settings, settingsOf } from '../che-cluster/settings';
import { findGatewayHost } from '../gateway/host';
import { isServedBy } from '../status/dependents';
import { activeReportOf } from '../status/status';

/** The active CheCluster that serves the routing, with the host and domain that were found for it. */
export function chooseChe(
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
