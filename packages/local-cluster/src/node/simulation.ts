import { createWriteStream } from 'node:fs';
import {
  type Client,
  createLogger,
  createManager,
  type KubeConfigLike,
  type Manager,
  Node,
  ServiceAccount,
} from '@evenkeel/runtime';
import { type Patience, waitUntil } from '../process/wait';
import { kubeletController } from './kubelet';
import { nodeController, nodeManifest, type SimulatedNodeOptions } from './nodes';
import { defaultStorageClass, volumeControllers } from './volumes';

/** The controllers that stand in for every simulated node of one cluster. */
export class Simulation {
  private readonly manager: Manager;
  private readonly logFile: NodeJS.WritableStream;

  constructor(
    private readonly client: Client,
    kubeConfig: KubeConfigLike,
    logPath: string,
  ) {
    // A line that cannot be logged is no reason to fail anybody's test.
    this.logFile = createWriteStream(logPath).on('error', () => undefined);
    this.manager = createManager({
      controllers: [nodeController(), kubeletController(), volumeControllers()],
      kubeConfig,
      logger: createLogger({ stream: this.logFile, format: 'text' }),
    });
  }

  /** Resolves once the nodes take pods in the default namespace. */
  async start(nodes: readonly SimulatedNodeOptions[], patience: Patience): Promise<void> {
    await this.client.apply(defaultStorageClass);
    await this.manager.start();
    await Promise.all(nodes.map((node) => this.addNode(node, patience)));
    const account = { namespace: 'default', name: 'default' };
    const takesPods = async (): Promise<boolean> =>
      (await this.client.get(ServiceAccount, account)) !== undefined;
    await waitUntil(takesPods, () => 'the default namespace has no ServiceAccount', patience);
  }

  /** Resolves once pods can be scheduled on the node. */
  async addNode(options: SimulatedNodeOptions, patience: Patience): Promise<void> {
    const node = await this.client.create(nodeManifest(options));
    const isSchedulable = async (): Promise<boolean> => {
      const taints = (await this.client.get(Node, node))?.spec?.taints ?? [];
      return !taints.some(({ key }) => key === 'node.kubernetes.io/not-ready');
    };
    await waitUntil(isSchedulable, () => `the node ${node.metadata.name} is not ready`, patience);
  }

  async stop(): Promise<void> {
    await this.manager.stop();
    await new Promise<void>((resolve) => this.logFile.end(resolve));
  }
}
