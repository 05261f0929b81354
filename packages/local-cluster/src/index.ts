export { type LocalCluster, startLocalCluster } from './local-cluster';
export type { ComponentOptions, LocalClusterOptions } from './options';
export type { ClusterAccess } from './access/cluster-access';
export { type BinaryOptions, ensureBinaries } from './binaries/find-binaries';
export type { Flags } from './control-plane/flags';
export type { CrdSource } from './crds';
export type { SimulatedNodeOptions } from './node/nodes';
export { LocalClusterError } from './errors';
