import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Client, createClient, type ObjectName } from '@evenkeel/runtime';
import type { ClusterAccess } from '../access/cluster-access';
import { serviceAccountToken } from '../access/service-account';
import { findBinaries } from '../binaries/find-binaries';
import { ControlPlane } from '../control-plane/control-plane';
import { type CrdSource, installCrds } from './crds';
import { PortTakenError } from '../errors';
import type { SimulatedNodeOptions } from '../node/nodes';
import { Simulation } from '../node/simulation';
import { type LocalClusterOptions, type Plan, planOf } from './options';
import { createScratchFolder } from '../process/scratch-folder';

/** A running cluster. The credentials that it carries itself are an administrator's. */
export interface LocalCluster extends ClusterAccess {
  readonly client: Client;
  readonly etcdUrl: string;
  /** Holds its data, credentials and logs (`kube-apiserver.log` and so on) until it stops. */
  readonly folder: string;
  /** Undefined if none came with the other programs. */
  readonly kubectlPath: string | undefined;
  /** Resolves to the reason if one of its processes ends without being told to. */
  readonly crashed: Promise<Error>;
  /** Resolves once the kinds are established and discoverable. */
  installCrds(crds: readonly CrdSource[]): Promise<void>;
  /** Credentials of a ServiceAccount, which is made if need be. It has the rights that you grant it. */
  serviceAccount(account: Required<ObjectName>): Promise<ClusterAccess>;
  /** Adds a simulated node, and resolves once it is schedulable. */
  addNode(options: SimulatedNodeOptions): Promise<void>;
  /** Kills the API server, runs `whileDown`, and starts it on the same port with the same certificate. */
  restartApiServer(whileDown?: () => Promise<void> | void): Promise<void>;
  /** Ends every process and removes `folder`. */
  stop(): Promise<void>;
}

type Cleanup = () => Promise<void> | void;

/** Between finding a port free and listening on it, another process can take it. */
const PORT_ATTEMPTS = 3;

/** Starts etcd and kube-apiserver on loopback, and whatever else the options ask for. */
export async function startLocalCluster(options: LocalClusterOptions = {}): Promise<LocalCluster> {
  const plan = planOf(options);
  for (let attempt = 1; ; attempt++) {
    const cleanups: Cleanup[] = [];
    let stopping: Promise<void> | undefined;
    const stop = (): Promise<void> => (stopping ??= unwind(cleanups));
    try {
      return { ...(await assemble(options, plan, cleanups)), stop };
    } catch (error) {
      await stop();
      if (!(error instanceof PortTakenError) || attempt === PORT_ATTEMPTS) throw error;
    }
  }
}

async function unwind(cleanups: readonly Cleanup[]): Promise<void> {
  for (const cleanup of cleanups.toReversed()) await cleanup();
}

async function assemble(
  options: LocalClusterOptions,
  plan: Plan,
  cleanups: Cleanup[],
): Promise<Omit<LocalCluster, 'stop'>> {
  const { crds = [], signal, onProgress = () => undefined } = options;
  const starting = { timeoutMs: plan.timeoutMs, signal };
  const binaries = await findBinaries(plan.programs, options);
  const folder = await createScratchFolder(join(tmpdir(), 'evenkeel-cluster-'));
  cleanups.push(() => folder.remove());

  const plane = new ControlPlane({ ...plan, folder: folder.path, binaries, onProgress });
  cleanups.push(() => plane.stop());
  await plane.start(signal);
  const admin = await plane.accessFor('admin');
  const client = await createClient({ kubeConfig: admin.kubeConfig });
  cleanups.push(() => client.close());
  await installCrds(client, crds, starting);

  let simulation: Simulation | undefined;
  if (plan.nodes) {
    onProgress('Starting the simulated node');
    const { kubeConfig } = await plane.accessFor('simulated-node');
    simulation = new Simulation(client, kubeConfig, join(folder.path, 'simulated-node.log'));
    cleanups.push(() => simulation?.stop());
    await simulation.start(plan.nodes, starting);
  }

  return {
    ...admin,
    client,
    etcdUrl: plane.etcdUrl,
    folder: folder.path,
    kubectlPath: binaries.missing(['kubectl']).length === 0 ? binaries.pathOf('kubectl') : undefined,
    crashed: plane.crashed,
    installCrds: (sources) => installCrds(client, sources, plan),
    async serviceAccount(account) {
      const token = await serviceAccountToken(client, account);
      return plane.accessFor(`${account.namespace}_${account.name}`, token);
    },
    async addNode(node) {
      if (!simulation) throw new TypeError('Start the cluster with `node: true` or `node: []` to add nodes');
      await simulation.addNode(node, plan);
    },
    async restartApiServer(whileDown) {
      await plane.stopProgram('kube-apiserver');
      try {
        await whileDown?.();
      } finally {
        await plane.startApiServer();
      }
    },
  };
}
