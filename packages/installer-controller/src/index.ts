// For other controllers of CheClusters
export { type CheCluster, CheClusterV1, CheClusterV2 } from './che-cluster/kinds';
export { cheClustersV1, cheClustersV2, isSuperseded, listCheClusters } from './che-cluster/versions';
export { detectPlatform, type Platform } from './platform/platform';
