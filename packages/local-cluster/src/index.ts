export {
  type ComponentOptions,
  type LocalCluster,
  type LocalClusterOptions,
  startLocalCluster,
} from './local-cluster';
export type { ClusterAccess } from './access/cluster-access';
export type { Flags } from './control-plane/flags';
export type { CrdSource } from './crds';
export { LocalClusterError } from './errors';
