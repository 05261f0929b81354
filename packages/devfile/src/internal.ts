// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export { readManifest, readObjects, readTemplate } from './document/read';
export { throwIfAny } from './failure';
export { LIMITS } from './limits';
export { LEGACY_CLAIM_NAME, sharedClaimName } from './storage/claim';
export { HOME_MOUNT } from './storage/home';
export { booleanAttribute } from './template/attributes';
export { clonePathOf, selectedStarter } from './template/projects';
