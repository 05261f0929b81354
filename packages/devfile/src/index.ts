// From a DevWorkspace to its objects, in the order of use. Only `resolveWorkspace` waits, and only for its importer.
export { type ResolvedWorkspace, resolveWorkspace } from './workspace/resolve';
export type { Importer } from './flatten/import-loader';
export { type AutomountInputs, type Automounts, planAutomounts } from './automount/automounts';
export { planPod, type PodInputs, type PodPlan } from './workspace/pod';
export { metadataConfigMap } from './workspace/metadata';
export { kubernetesComponents } from './workspace/kubernetes-components';
export { deploymentFor, type DeploymentInputs } from './workspace/deployment';
export { DevfileError, throwIfAny } from './failure';

// Files
export { readDevfile, readManifest, readObjects, readTemplate } from './document/read';
export { toYaml } from './document/write';
export { LIMITS } from './limits';

// Questions about a template
export { LEGACY_CLAIM_NAME } from './storage/claim';
export { type StorageType, storageTypeOf } from './storage/storage-type';
export { booleanAttribute, textAttribute } from './template/attributes';
export { clonePathOf, selectedStarter } from './template/projects';
