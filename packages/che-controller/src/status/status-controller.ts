import { Route } from '@evenkeel/devworkspace-api';
import { type CheCluster, detectPlatform, isSuperseded } from '@evenkeel/installer-controller';
import {
  type CleanupResult,
  type Controller,
  defineController,
  type ReconcileContext,
  type ReconcileResult,
  type View,
} from '@evenkeel/runtime';
import { findGatewayHost, gatewayRoutes, gatewayViews } from '../gateway/host';
import { routingNames } from '../gateway/sweeper';
import { CHE_FINALIZER } from '../che-cluster/keys';
import { detectBaseDomain } from './base-domain';
import { cheOperatorViews, signOfCheOperator } from '../che-cluster/che-operator';
import { countDependents, dependentViews, routingsOnGateway } from './dependents';
import { isEnabled, type Settings, settingsOf } from '../che-cluster/settings';
import { statusWith } from './status';

type Context = ReconcileContext<CheCluster>;
type Result = ReconcileResult<CheCluster>;

/** Validates the CheClusters of one API version, and reports where their workspaces will be found. */
export function statusController(name: string, view: View<CheCluster>, defaultFlavor: string): Controller {
  async function reconcile(che: CheCluster, context: Context): Promise<Result> {
    const { cache, client } = context;
    if (await isSuperseded(che, context)) return {};
    const sign = signOfCheOperator(cache);
    if (sign) {
      const message = `Leaving this CheCluster and the routing class che to che-operator, because ${sign}. Take che out of this manager's controllers`;
      warn(che, context, 'StandingDown', message);
      return {};
    }
    // Discovery subscribes to nothing, and this does.
    cache.serves(gatewayRoutes);
    const platform = await detectPlatform(client);
    if (platform === 'openshift-3') {
      warn(che, context, 'UnsupportedPlatform', 'The routing class che is not served on OpenShift 3');
      return {};
    }
    if (!cache.serves(routingNames)) return idle(che, 'Devworkspace CRDs are not installed');
    if (!isEnabled(che)) return idle(che, 'Devworkspace Che is disabled');

    await context.addFinalizer(CHE_FINALIZER);
    return activate(che, settingsOf(che, { isOpenShift: platform !== 'kubernetes', defaultFlavor }), context);
  }

  return defineController({
    name,
    for: view,
    reads: [...cheOperatorViews, ...gatewayViews, ...dependentViews],
    access: [{ kind: Route, verbs: ['get', 'create', 'delete'] }],
    finalizers: [{ name: CHE_FINALIZER, onDemand: true, cleanup }],
    reconcile,
  });
}

async function activate(che: CheCluster, settings: Settings, context: Context): Promise<Result> {
  if (settings.problems.length > 0) {
    const list = settings.problems.map((problem) => `- ${problem}\n`).join('');
    const message = `The following validation errors were detected:\n${list}`;
    warn(che, context, 'InvalidSpec', message);
    return idle(che, message);
  }
  const { host: gatewayHost, problem } = findGatewayHost(settings, context.cache);
  if (problem !== undefined) {
    warn(che, context, 'GatewayHostUnknown', problem);
    return {};
  }
  const workspaceBaseDomain = settings.baseDomain || (await detectBaseDomain(che, context.client));
  if (!workspaceBaseDomain) {
    const message = 'Could not auto-detect the workspaceBaseDomain. Please set it explicitly in the spec.';
    warn(che, context, 'BaseDomainUnknown', message);
    return { ...idle(che, message), requeueAfter: '5m' };
  }
  const gatewayPhase = settings.hasGateway ? 'Established' : 'Inactive';
  return { status: statusWith(che, { phase: 'Active', gatewayPhase, gatewayHost, workspaceBaseDomain }) };
}

/** Runs again as each routing goes. */
async function cleanup(che: CheCluster, context: Context): Promise<CleanupResult<CheCluster>> {
  if (await isSuperseded(che, context)) return { pending: true };
  // The routings and the status are then the operator's. Only the sweeper is waited for.
  if (signOfCheOperator(context.cache)) return { pending: routingsOnGateway(che, context.cache).length > 0 };
  const count = countDependents(che, context.cache);
  if (count === 0) return {};
  const message = `Finalization has failed: there are ${count} devworkspaces associated with this Che manager`;
  warn(che, context, 'PendingDeletion', message);
  return { pending: true, status: statusWith(che, { phase: 'PendingDeletion', message }) };
}

function idle(che: CheCluster, message: string): Result {
  return { status: statusWith(che, { phase: 'Inactive', message }) };
}

/** An Event as well as the status, since v2 has no field for a message of ours. */
function warn(che: CheCluster, { events, log }: Context, reason: string, message: string): void {
  events.warning(che, reason, message);
  log.warn(message, { reason });
}
