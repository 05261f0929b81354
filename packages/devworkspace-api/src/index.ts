// Kinds
export {
  DevWorkspace,
  DevWorkspaceTemplate,
  type FailureReason,
  type WorkspacePhase,
} from './kinds/devworkspace';
export {
  DevWorkspaceRouting,
  type PodAdditions,
  type RoutingEndpoint,
  type RoutingStatus,
} from './kinds/routing';
export { DevWorkspaceOperatorConfig } from './kinds/operator-config';
export { Route } from './kinds/route';
export { devWorkspaceCrds } from './kinds/crds';
export type { Plugin, Template } from './devfile/template';
export { Annotation, Attribute, Label } from './keys';

// Configuration
export { type ConfigSources, type EffectiveConfig, effectiveConfig } from './config/effective-config';
export type { Platform } from './config/defaults';
export type { NamespaceSettings } from './config/scopes';
export type { OperatorSettings, ProxySettings } from './kinds/operator-settings';
