// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export * from './admission/admission';
export * from './admission/authorship';
export { describeConfig } from './config/describe';
export { settingsFromLegacyConfigMap } from './config/legacy';
export { violatedRestriction } from './config/restrictions';
export { GLOBAL_CONFIG_NAME, globalConfigView, layerProxy } from './config/effective-config';
export * from './config/scopes';
export type { ResourceSettings, TokenSettings } from './kinds/operator-settings';
export type { Command, ExecCommand } from './devfile/command';
export type { ContainerComponent, Endpoint } from './devfile/component';
export type { Project, StarterProject } from './devfile/project';
export { type Component, type Contribution, deployedManifests, type Parent } from './devfile/template';
export type { WorkspaceCondition, WorkspaceStatus } from './kinds/devworkspace';
export type { ExposedEndpoint } from './kinds/routing';
export * from './keys';
export * from './kinds/endpoints';
