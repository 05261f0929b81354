import type {
  DevWorkspaceRouting,
  EffectiveConfig,
  PodAdditions,
  Route,
  RoutingStatus,
} from '@evenkeel/devworkspace-api';
import type { RoutingSpec } from '@evenkeel/devworkspace-api/internal';
import type { ControllerDefinition, Ingress, Manifest, ReconcileContext, Service } from '@evenkeel/runtime';

/** When the classes `basic` and `che` give a host to an endpoint that is marked `secure`. By default it stays inside the cluster. */
export interface SecureEndpointOptions {
  /** Publishes it over TLS, behind authentication. */
  readonly secureEndpoints?: {
    /** Put on its Ingress or Route, to make the ingress controller authenticate callers. At least one. */
    readonly annotations: Readonly<Record<string, string>>;
    /** A Secret in each workspace's namespace. Default: the ingress controller's own certificate. */
    readonly tlsSecretName?: string;
  };
  /** Publishes it even without that, to anyone who can reach the ingress controller. For a private network. */
  readonly publishSecureEndpoints?: boolean;
}

/** What a solver is asked. */
export interface RoutingRequest extends SecureEndpointOptions {
  readonly routing: DevWorkspaceRouting;
  readonly spec: RoutingSpec;
  readonly namespace: string;
  /** The global configuration, which includes the platform. */
  readonly config: EffectiveConfig;
}

/** The objects get their namespace, id label and owner from the controller, which also deletes those no longer listed. */
export interface RoutingSolution {
  readonly services?: readonly Manifest<Service>[];
  readonly ingresses?: readonly Manifest<Ingress>[];
  readonly routes?: readonly Manifest<Route>[];
  readonly exposedEndpoints?: RoutingStatus['exposedEndpoints'];
  readonly podAdditions?: PodAdditions;
  /** Shown in the status of the routing and of its workspace. */
  readonly warning?: string;
  /** Keeps the routing `Preparing`, with this message, until something that the solver read changes. */
  readonly waiting?: string;
  /** Runs once those objects exist and before the routing is `Ready`: the place to point a gateway at them. */
  readonly publish?: () => Promise<void>;
}

/** The tools of a routing solver. What it reads from the cache solves the routing again when it changes. */
export type SolverContext = Pick<ReconcileContext, 'cache' | 'client' | 'log' | 'signal'>;

/** A routing class. Declare what it reads or writes beyond its solution, as a controller would. */
export interface RoutingSolver extends Pick<
  ControllerDefinition<DevWorkspaceRouting>,
  'owns' | 'reads' | 'writes' | 'access'
> {
  /** On Kubernetes, its routings fail. */
  readonly openShiftOnly?: boolean;
  /** While it returns true, the class's routings are left to another controller: nothing is written to them. */
  standsDown?(context: SolverContext): boolean;
  /** Throw an `InvalidRoutingError` to fail the workspace. Any other error is retried. */
  solve(request: RoutingRequest, context: SolverContext): RoutingSolution | Promise<RoutingSolution>;
  /** Removes what garbage collection cannot, such as objects in another namespace. With it, routings get a finalizer. */
  finalize?(routing: DevWorkspaceRouting, context: SolverContext): void | Promise<void>;
}

export type PureSolver = Pick<RoutingSolver, 'openShiftOnly'> & {
  solve(request: RoutingRequest): RoutingSolution;
};

/** The routing can never be served as it stands. The message reaches the workspace's status. */
export class InvalidRoutingError extends Error {
  override readonly name = 'InvalidRoutingError';
}

const READY = 'DevWorkspaceRouting prepared';

/** The status has no other field for a warning. */
export function readyMessage(warning: string | undefined): string {
  return warning ? `${READY}. ${warning}` : READY;
}

export function warningsIn({ message = '' }: RoutingStatus): string[] {
  return message.startsWith(`${READY}. `) ? [message.slice(READY.length + 2)] : [];
}
