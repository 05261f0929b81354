// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export * from './admission/admission';
export * from './admission/authorship';
export { describeConfig } from './config/describe';
export { settingsFromLegacyConfigMap } from './config/legacy';
export { violatedRestriction } from './config/restrictions';
export { layerProxy } from './config/effective-config';
export { externalConfigRef, isSharedWith, namespacePlacement, type Placement } from './config/scopes';
export type { ResourceSettings, TokenSettings } from './kinds/operator-settings';
export type { ExecCommand } from './devfile/command';
export type { ManifestComponent } from './devfile/component';
export { DEFAULT_MANAGER_ACCOUNT, PART_OF } from './keys';
export { OPERATOR_IDENTITY } from './operator-identity';
