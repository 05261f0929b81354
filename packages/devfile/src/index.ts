// From a DevWorkspace to its objects, in the order of use. Only `resolveWorkspace` waits, and only for its importer.
export { type ResolvedWorkspace, resolveWorkspace } from './workspace/resolve';
export type { StorageType } from './storage/storage-type';
export type { Importer } from './flatten/import-loader';
export { type AutomountInputs, type Automounts, planAutomounts } from './automount/automounts';
export { planPod, type PodInputs, type PodPlan } from './workspace/pod';
export { deploymentFor, type DeploymentInputs } from './workspace/deployment';
export { DevfileError } from './failure';

// Files
export { readDevfile } from './document/read';
