export { workspaceController } from './wiring/workspace-controller';
export type { WorkspaceControllerOptions } from './wiring/options';
export type { EventThresholds } from './cluster/pod-events';
export type { HealthProbe } from './workspace/setup';
export type { ImportOptions } from './imports/fetcher';
export {
  checkWorkspaces,
  type CheckWorkspacesOptions,
  type WorkspaceReport,
} from './preflight/check-workspaces';
export type { WorkspaceFinding } from './preflight/verdicts';
export { type PreviewOptions, previewWorkspace } from './preview/preview';

// For routing classes of your own
export {
  builtInSolvers,
  routingController,
  type RoutingControllerOptions,
  type RoutingSolvers,
} from './routing/routing-controller';
export {
  InvalidRoutingError,
  type RoutingRequest,
  type RoutingSolution,
  type RoutingSolver,
  type SecureEndpointOptions,
  type SolverContext,
} from './routing/solver';
export { endpointService, endpointSlug, endpointUrl } from './routing/endpoints';
