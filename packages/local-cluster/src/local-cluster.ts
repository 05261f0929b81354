import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Client, createClient, type Duration, type ObjectName } from '@evenkeel/runtime';
import type { ClusterAccess } from './access/cluster-access';
import { serviceAccountToken } from './access/service-account';
import { Binaries } from './binaries/binaries';
import { ControlPlane } from './control-plane/control-plane';
import type { Flags } from './control-plane/flags';
import { type CrdSource, installCrds } from './crds';
import { createScratchFolder } from './process/scratch-folder';

export interface ComponentOptions {
  readonly flags?: Flags;
}
export interface LocalClusterOptions {
  readonly apiServer?: ComponentOptions;
  readonly controllerManager?: boolean | ComponentOptions;
  readonly scheduler?: boolean | ComponentOptions;
  readonly node?: boolean;
  readonly crds?: readonly CrdSource[];
  readonly timeout?: Duration;
}
export interface LocalCluster extends ClusterAccess {
  readonly client: Client;
  readonly etcdUrl: string;
  readonly folder: string;
  readonly binaries: Binaries;
  installCrds(crds: readonly CrdSource[]): Promise<void>;
  serviceAccount(account: Required<ObjectName>): Promise<ClusterAccess>;
  restartApiServer(whileDown?: () => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}
function flagsOf(option: boolean | ComponentOptions): Flags | undefined {
  if (option === false) return undefined;
  return option === true ? {} : (option.flags ?? {});
}
export async function startLocalCluster(options: LocalClusterOptions = {}): Promise<LocalCluster> {
  const { node = false, controllerManager = node, scheduler = node } = options;
  const binaries = new Binaries(process.env.KUBEBUILDER_ASSETS ?? '');
  const folder = await createScratchFolder(join(tmpdir(), 'evenkeel-cluster-'));
  const patience = { timeoutMs: 180_000 };
  const plane = new ControlPlane({
    ...patience,
    folder: folder.path,
    binaries,
    apiServer: options.apiServer?.flags ?? {},
    controllerManager: flagsOf(controllerManager),
    scheduler: flagsOf(scheduler),
    onProgress: () => undefined,
  });
  const stop = async (): Promise<void> => {
    await plane.stop();
    await folder.remove();
  };
  try {
    await plane.start();
    const admin = await plane.accessFor('admin');
    const client = await createClient({ kubeConfig: admin.kubeConfig });
    await installCrds(client, options.crds ?? [], patience);
    return {
      ...admin,
      client,
      etcdUrl: plane.etcdUrl,
      folder: folder.path,
      binaries,
      installCrds: (crds) => installCrds(client, crds, patience),
      serviceAccount: async (account) =>
        plane.accessFor(`${account.namespace}_${account.name}`, await serviceAccountToken(client, account)),
      async restartApiServer(whileDown) {
        await plane.stopProgram('kube-apiserver');
        await whileDown?.();
        await plane.startApiServer();
      },
      async stop() {
        client.close();
        await stop();
      },
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
