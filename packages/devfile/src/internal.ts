// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export * from './containers/backup';
export * from './automount/git';
export { AUTOMOUNT_FAILED } from './automount/automounts';
export { isGenerated } from './automount/selection';
export { manifestReader, readObjects, readTemplate } from './document/read';
export { listProblems, unlessThrowing, within } from './failure';
export { groupBy } from './lists';
export { checkLimits, checkNesting, LIMITS } from './limits';
export { NO_REQUESTS } from './flatten/origins';
export { podPrivileges } from './workspace/privileges';
export { LEGACY_CLAIM_NAME } from './storage/claim';
export { mountedVolumes } from './storage/storage-type';

export { HOME_MOUNT } from './storage/home';
export { booleanAttribute, isOwn } from './template/attributes';

export { clonePathOf, selectedStarter } from './template/projects';
export { FLATTENED as FLATTENED_DEVFILE, metadataConfigMap } from './workspace/metadata';
export { restores } from './workspace/pod';
export { kubernetesComponents } from './workspace/kubernetes-components';
