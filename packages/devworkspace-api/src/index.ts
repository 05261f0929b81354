// Kinds
export {
  DevWorkspace,
  DevWorkspaceTemplate,
  type FailureReason,
  type WorkspaceCondition,
  type WorkspacePhase,
  type WorkspaceStatus,
} from './kinds/devworkspace';
export {
  DevWorkspaceRouting,
  type ExposedEndpoint,
  type PodAdditions,
  type RoutingEndpoint,
  type RoutingStatus,
} from './kinds/routing';
export { DevWorkspaceOperatorConfig } from './kinds/operator-config';
export { Route } from './kinds/route';
export { devWorkspaceCrds } from './kinds/crds';
export { Annotation, Attribute, DEFAULT_NAMESPACE, Finalizer, Label } from './keys';

// The parts of a devfile
export type { Command } from './devfile/command';
export type { ContainerComponent, Endpoint } from './devfile/component';
export type { Project, StarterProject } from './devfile/project';
export type { Component, Contribution, Parent, Plugin, Template } from './devfile/template';

// Configuration
export {
  type ConfigSources,
  type EffectiveConfig,
  effectiveConfig,
  GLOBAL_CONFIG_NAME,
  globalConfigView,
} from './config/effective-config';
export type { Platform } from './config/defaults';
export { type NamespaceSettings, namespaceSettings } from './config/scopes';
export type { OperatorSettings, ProxySettings } from './kinds/operator-settings';
