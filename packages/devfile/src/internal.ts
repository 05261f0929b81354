// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export {
  backupContainer,
  RESTORE_CONTAINER,
  REGISTRY_SECRET,
  REGISTRY_VOLUME,
  registryPathOf,
  tokenHostOf,
} from './containers/backup';
export { gitFilesLeft, gitFilesOf, mountsSharedGitFiles, unsharedCredentials } from './automount/git';
export { isGenerated } from './automount/selection';
export { readObjects, readTemplate } from './document/read';
export { throwIfAny } from './failure';
export { checkLimits, checkNesting, LIMITS } from './limits';
export { NO_REQUESTS } from './flatten/origins';
export { podPrivileges } from './workspace/privileges';
export { LEGACY_CLAIM_NAME } from './storage/claim';
export { mountedVolumes } from './storage/storage-type';
export { HOME_MOUNT } from './storage/home';
export { booleanAttribute, isOwn } from './template/attributes';
export { manifestReader } from './template/manifests';
export { clonePathOf, selectedStarter } from './template/projects';
export { FLATTENED as FLATTENED_DEVFILE, metadataConfigMap } from './workspace/metadata';
export { restores } from './workspace/pod';
export { kubernetesComponents } from './workspace/kubernetes-components';
