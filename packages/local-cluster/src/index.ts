export { type LocalCluster, startLocalCluster } from './start/local-cluster';
export type { ComponentOptions, LocalClusterOptions } from './start/options';
export type { ClusterAccess } from './access/cluster-access';
export { type BinaryOptions, ensureBinaries } from './binaries/find-binaries';
export type { Flags } from './control-plane/flags';
export type { CrdSource } from './start/crds';
export type { SimulatedNodeOptions } from './node/nodes';
export { LocalClusterError } from './errors';
