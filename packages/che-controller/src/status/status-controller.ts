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
import { type Notice, Noticeboard, warning } from '@evenkeel/runtime/internal';
import { findGatewayHost, gatewayRoutes, gatewayViews } from '../gateway/host';
import { routingNames } from '../gateway/sweeper';
import { CHE_FINALIZER } from '../che-cluster/keys';
import { detectBaseDomain } from './base-domain';
import { cheOperatorViews, signOfCheOperator } from '../che-cluster/che-operator';
import { countDependents, dependentViews, routingsOnGateway } from './dependents';
import { isEnabled, type Settings, settingsOf } from '../che-cluster/settings';
import { statusWith } from './status';

type Context = ReconcileContext<CheCluster>;
type Outcome = ReconcileResult<CheCluster> & CleanupResult<CheCluster> & { readonly notice?: Notice };

/** Validates the CheClusters of one API version, and reports where their workspaces will be found. */
export function statusController(name: string, view: View<CheCluster>, defaultFlavor: string): Controller {
  const board = new Noticeboard();

  /** An Event as well as the status, since v2 has no field for a message of ours. */
  function announcing(step: (che: CheCluster, context: Context) => Promise<Outcome>): typeof step {
    return async (che, context) => {
      const { notice, ...result } = await step(che, context);
      board.post(che, notice ? [notice] : [], context);
      return result;
    };
  }

  async function reconcile(che: CheCluster, context: Context): Promise<Outcome> {
    const { cache, client } = context;
    if (await isSuperseded(che, context)) return {};
    const sign = signOfCheOperator(cache);
    if (sign) {
      const message = `Leaving this CheCluster and the routing class che to che-operator, because ${sign}. Take che out of this manager's controllers`;
      return { notice: warning('StandingDown', message) };
    }
    // Discovery subscribes to nothing, and this does.
    cache.serves(gatewayRoutes);
    const platform = await detectPlatform(client);
    if (platform === 'openshift-3')
      return { notice: warning('UnsupportedPlatform', 'The routing class che is not served on OpenShift 3') };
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
    finalizers: [{ name: CHE_FINALIZER, onDemand: true, cleanup: announcing(cleanup) }],
    reconcile: announcing(reconcile),
    forget: (che) => board.forget(che),
  });
}

async function activate(che: CheCluster, settings: Settings, context: Context): Promise<Outcome> {
  if (settings.problems.length > 0) {
    const list = settings.problems.map((problem) => `- ${problem}\n`).join('');
    const message = `The following validation errors were detected:\n${list}`;
    return { ...idle(che, message), notice: warning('InvalidSpec', message) };
  }
  const { host: gatewayHost, problem } = findGatewayHost(settings, context.cache);
  if (problem !== undefined) return { notice: warning('GatewayHostUnknown', problem) };
  const workspaceBaseDomain = settings.baseDomain || (await detectBaseDomain(che, context.client));
  if (!workspaceBaseDomain) {
    const message = 'Could not auto-detect the workspaceBaseDomain. Please set it explicitly in the spec.';
    return { ...idle(che, message), requeueAfter: '5m', notice: warning('BaseDomainUnknown', message) };
  }
  const gatewayPhase = settings.hasGateway ? 'Established' : 'Inactive';
  return { status: statusWith(che, { phase: 'Active', gatewayPhase, gatewayHost, workspaceBaseDomain }) };
}

/** Runs again as each routing goes. */
async function cleanup(che: CheCluster, context: Context): Promise<Outcome> {
  if (await isSuperseded(che, context)) return { pending: true };
  // The routings and the status are then the operator's. Only the sweeper is waited for.
  if (signOfCheOperator(context.cache)) return { pending: routingsOnGateway(che, context.cache).length > 0 };
  const count = countDependents(che, context.cache);
  if (count === 0) return {};
  const message = `Finalization has failed: there are ${count} devworkspaces associated with this Che manager`;
  return {
    pending: true,
    status: statusWith(che, { phase: 'PendingDeletion', message }),
    notice: warning('PendingDeletion', message),
  };
}

function idle(che: CheCluster, message: string): Outcome {
  return { status: statusWith(che, { phase: 'Inactive', message }) };
}
