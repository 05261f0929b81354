import { DevWorkspaceRouting, Route, type RoutingStatus } from '@evenkeel/devworkspace-api';
import { DEFAULT_NAMESPACE, FinalizerName } from '@evenkeel/devworkspace-api/internal';
import {
  type Controller,
  defineController,
  type ReconcileContext,
  type ReconcileResult,
  replacingStatus,
} from '@evenkeel/runtime';
import { KeyedLock } from '@evenkeel/runtime/internal';
import { isRejection } from '../cluster/apply';
import { Configuration } from '../cluster/configuration';
import { ingresses, routes, routings, services } from '../cluster/views';
import { basicSolver } from './basic-class';
import { clusterSolver, clusterTlsSolver } from './cluster-classes';
import { applyUnlessTaken } from './hosts';
import { isStopped } from './network';
import { recordAnswer } from './observed-generation';
import {
  InvalidRoutingError,
  readyMessage,
  type RoutingRequest,
  type RoutingSolver,
  type SecureEndpointOptions,
} from './solver';

/** Solvers by the name of their routing class. */
export type RoutingSolvers = Readonly<Record<string, RoutingSolver>>;

/** They read nothing from the cluster, so a preview can ask them. */
export const PURE_SOLVERS = {
  basic: basicSolver,
  cluster: clusterSolver,
  'cluster-tls': clusterTlsSolver,
  'web-terminal': clusterTlsSolver,
};

/** The classes `basic`, `cluster`, `cluster-tls` and `web-terminal`. */
export const builtInSolvers: RoutingSolvers = { ...PURE_SOLVERS };

/** The routing classes that a `routingController` serves, and under which name. */
export interface RoutingControllerOptions extends SecureEndpointOptions {
  /** The classes to serve. Routings of any other class are left to other controllers. Default: `builtInSolvers`. */
  readonly solvers?: RoutingSolvers;
  /** Default: `routing` when it serves `basic`, else `routing-` and its first class. */
  readonly name?: string;
  /** Where the global configuration is. Default: `devworkspace-controller`. */
  readonly namespace?: string;
  /** How many routings are reconciled at once. */
  readonly workers?: number;
}

const NETWORK = [services, ingresses, routes];

type Context = ReconcileContext<DevWorkspaceRouting>;

/** Exposes workspaces' endpoints. `workspaceController` includes one for the built-in classes. */
export function routingController(options: RoutingControllerOptions = {}): Controller {
  const { namespace = DEFAULT_NAMESPACE, workers, secureEndpoints, publishSecureEndpoints } = options;
  const secure = { secureEndpoints, publishSecureEndpoints };
  if (secureEndpoints && Object.keys(secureEndpoints.annotations).length === 0)
    throw new RangeError('secureEndpoints.annotations is empty, so nothing would authenticate callers');
  const solvers = new Map(Object.entries(options.solvers ?? builtInSolvers));
  const all = [...new Set(solvers.values())];
  const isMain = solvers.has('basic');
  const configuration = new Configuration(namespace);
  const hostLock = new KeyedLock();

  function solverOf({ spec }: DevWorkspaceRouting, context: Context): RoutingSolver | undefined {
    const solver = solvers.get(spec?.routingClass ?? '');
    return solver?.standsDown?.(context) ? undefined : solver;
  }

  async function reconcile(
    routing: DevWorkspaceRouting,
    context: Context,
  ): Promise<ReconcileResult<DevWorkspaceRouting>> {
    const { spec, metadata } = routing;
    const solver = solverOf(routing, context);
    // It answers for the whole status, also for what another operator has left there.
    const save = (status: RoutingStatus): Promise<void> =>
      context.saveStatus(replacingStatus(routing.status, status));
    if (!solver || !spec) {
      const message = 'DevWorkspaceRouting requires field routingClass to be set';
      if (isMain && !spec?.routingClass) await save({ phase: 'Failed', message });
      return {};
    }
    if (solver.finalize) await context.addFinalizer(FinalizerName.routing);
    const config = configuration.read(context.cache);
    const request = { routing, spec, namespace: metadata.namespace ?? '', config, ...secure };
    const status = await answerRouting(solver, request, context, hostLock);
    await save(status);
    await recordAnswer(routing, context.client);
    // What another operator published for this routing must go too.
    return { prune: status.phase === 'Ready' && { only: NETWORK, takeOver: true } };
  }

  async function cleanup(routing: DevWorkspaceRouting, context: Context): Promise<{ pending: boolean }> {
    const solver = solverOf(routing, context);
    await solver?.finalize?.(routing, context);
    // Every class's controller uses the same finalizer name.
    return { pending: !solver };
  }

  return defineController({
    name: options.name ?? (isMain ? 'routing' : ['routing', ...solvers.keys()].slice(0, 2).join('-')),
    for: routings,
    shardable: true,
    owns: [...NETWORK, ...all.flatMap(({ owns = [] }) => owns)],
    reads: [...configuration.reads, ...all.flatMap(({ reads = [] }) => reads)],
    writes: all.flatMap(({ writes = [] }) => writes),
    access: [
      { kind: DevWorkspaceRouting, verbs: ['patch'] },
      { kind: Route, subresource: 'custom-host', verbs: ['create'] },
      ...all.flatMap(({ access = [] }) => access),
    ],
    finalizers: [{ name: FinalizerName.routing, onDemand: true, cleanup }],
    workers,
    reconcile,
  });
}

/** Makes a routing's objects, and returns its status. */
export async function answerRouting(
  solver: RoutingSolver,
  request: RoutingRequest,
  context: Context,
  hostLock: KeyedLock,
): Promise<RoutingStatus> {
  const { routing, spec, config } = request;
  if (isStopped(routing)) return { phase: 'Stopped', message: 'DevWorkspace is not started' };
  const failed = (message: string): RoutingStatus => ({ ...routing.status, phase: 'Failed', message });
  if (solver.openShiftOnly && config.platform !== 'openshift') {
    return failed(
      `Invalid routingClass for DevWorkspace: routing class ${spec.routingClass ?? ''} only supported on OpenShift`,
    );
  }
  try {
    const solution = await solver.solve(request, context);
    const { waiting, exposedEndpoints, podAdditions } = solution;
    if (waiting !== undefined) return { ...routing.status, phase: 'Preparing', message: waiting };
    await applyUnlessTaken(request, solution, context, hostLock);
    await solution.publish?.();
    return { phase: 'Ready', message: readyMessage(solution.warning), exposedEndpoints, podAdditions };
  } catch (error) {
    if (error instanceof InvalidRoutingError) {
      return failed(
        `Unable to provision networking for DevWorkspace: workspace routing is invalid: ${error.message}`,
      );
    }
    if (isRejection(error)) return failed(error.message);
    throw error;
  }
}
