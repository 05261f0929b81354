import { type Duration, isList, parseDuration } from '@evenkeel/runtime';
import type { BinaryName } from '../binaries/binaries';
import type { BinaryOptions } from '../binaries/find-binaries';
import type { Components } from '../control-plane/control-plane';
import type { Flags } from '../control-plane/flags';
import type { CrdSource } from './crds';
import type { SimulatedNodeOptions } from '../node/nodes';

/** Settings of one program of the control plane. */
export interface ComponentOptions {
  readonly flags?: Flags;
}

/** What `startLocalCluster` runs beside etcd and the API server, and how. */
export interface LocalClusterOptions extends BinaryOptions {
  readonly apiServer?: ComponentOptions;
  /** Runs kube-controller-manager: garbage collection, Deployments, Jobs. Default: only with `node`. */
  readonly controllerManager?: boolean | ComponentOptions;
  /** Runs kube-scheduler. Default: only with `node`. */
  readonly scheduler?: boolean | ComponentOptions;
  /** A simulated node, or a list of them, which may be empty until `addNode`. Default: false. */
  readonly node?: boolean | SimulatedNodeOptions | readonly SimulatedNodeOptions[];
  /** Installed and served by the time that the cluster is ready. */
  readonly crds?: readonly CrdSource[];
  /** The limit on each wait, such as for the API server. It does not cover installing. Default: 3 minutes. */
  readonly timeout?: Duration;
}

/** The options with their defaults. Undefined leaves a part out. */
export interface Plan extends Components {
  readonly nodes: readonly SimulatedNodeOptions[] | undefined;
  readonly programs: readonly BinaryName[];
}

function flagsOf(option: boolean | ComponentOptions): Flags | undefined {
  if (option === false) return undefined;
  return option === true ? {} : (option.flags ?? {});
}

function nodesOf({ node = false }: LocalClusterOptions): Plan['nodes'] {
  if (typeof node === 'boolean') return node ? [{}] : undefined;
  return isList(node) ? node : [node];
}

export function planOf(options: LocalClusterOptions): Plan {
  const nodes = nodesOf(options);
  const controllerManager = flagsOf(options.controllerManager ?? nodes !== undefined);
  const scheduler = flagsOf(options.scheduler ?? nodes !== undefined);
  if (nodes && !controllerManager)
    throw new TypeError('A simulated node needs the controller manager, which makes it schedulable');
  const programs: BinaryName[] = ['etcd', 'kube-apiserver'];
  if (controllerManager) programs.push('kube-controller-manager');
  if (scheduler) programs.push('kube-scheduler');
  const timeoutMs = parseDuration(options.timeout ?? '3m');
  const apiServer = options.apiServer?.flags ?? {};
  return { apiServer, controllerManager, scheduler, nodes, programs, timeoutMs };
}
