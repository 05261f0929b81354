export { installerController, type InstallerOptions } from './controller';
export { type PlatformBundles, readTemplates } from './operator/templates';

// Installing a bundle for an owner of your own
export { type Bundle, BundleError, type BundleObject, bundleOf } from './bundle/bundle';
export { readBundle } from './bundle/read-bundle';
export {
  type BundleInstaller,
  type BundleInstallerOptions,
  defineBundleInstaller,
  type InstallReport,
} from './install/installer';
export type { OwnershipClaim, OwnershipAnnotations } from './install/ownership';

// For other controllers of CheClusters
export { type CheCluster, CheClusterV1, CheClusterV2 } from './che-cluster/kinds';
export { cheClustersV1, cheClustersV2, isSuperseded, listCheClusters } from './che-cluster/versions';
export { detectPlatform, type Distribution } from './platform/platform';
