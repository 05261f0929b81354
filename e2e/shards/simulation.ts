import { Readable } from 'node:stream';
import {
  ConfigMap,
  type Controllers,
  defineController,
  defineView,
  Lease,
  type Logger,
  Namespace,
} from '@evenkeel/runtime';
import {
  createEnvironment,
  KubeClient,
  ManagerProcess,
  type TransportRequest,
} from '@evenkeel/runtime/internal';
import { shardOf } from '../../packages/runtime/src/election/shards/shard-key';
import { ApiServer, TEST_USER } from '../../packages/testing/src/server/api-server';
import { nextTurn } from '../../packages/testing/src/time/event-loop';
import { seededRandom } from '../../packages/testing/src/time/seeded-random';
import { VirtualClock } from '../../packages/testing/src/time/virtual-clock';
import { VirtualHost } from './virtual-host';

export const NAMESPACES = Array.from({ length: 24 }, (_, index) => `team-${index}`);
export const orders = defineView(ConfigMap, { shardLocal: true });

function loggerInto(lines: string[]): Logger {
  const write = (message: string) => void lines.push(message);
  const logger = { debug() {}, info: write, warn: write, error: write, child: () => logger };
  return logger;
}

/**
 * Real managers on the in-memory server and virtual time. Their reconciler fills orders in two writes with a
 * wait between them, takes no lock and ignores its signal, so only the runtime keeps replicas apart.
 */
export class Simulation {
  readonly clock = new VirtualClock(0);
  readonly server = new ApiServer(this.clock, loggerInto([]));
  readonly client = new KubeClient(this.server.connect(), 'test');
  readonly violations: string[] = [];
  readonly writes: { replica: string; namespace: string; at: number; version: number }[] = [];
  readonly random: () => number;
  /** How long the reconciler waits between its two writes. */
  workMs = () => 100 * Math.ceil(this.random() * (this.random() < 0.1 ? 60 : 5));
  /** How long the server takes over each of them. */
  writeMs = 0;
  view = orders;
  watchNamespaces: string[] | undefined;
  /** The status with which the server refuses a replica's request, if it does. */
  refusal: (request: TransportRequest) => number | undefined = () => undefined;
  private joined = 0;
  private ordered = 0;

  constructor(seed = 1) {
    this.random = seededRandom(seed);
  }

  static async create(seed?: number) {
    const simulation = new Simulation(seed);
    for (const name of ['operator', ...NAMESPACES])
      await simulation.client.create(Namespace.manifest({ metadata: { name } }));
    for (const namespace of NAMESPACES)
      await simulation.client.create(ConfigMap.manifest({ metadata: { name: 'order', namespace } }));
    await simulation.order();
    return simulation;
  }

  /** Without a number of shards, it is an elected replica as any other. */
  join(shards: number | undefined, others: Controllers = []) {
    const identity = `replica-${++this.joined}`;
    const host = new VirtualHost(this.clock, this.random, async (request) => {
      const status = this.refusal(request);
      if (status) return { status, headers: {}, body: Readable.from([]) };
      const [, namespace] = /namespaces\/(team-\d+)\/configmaps\/order/.exec(request.path) ?? [];
      if (!namespace) return this.server.handle(request, TEST_USER);
      await new Promise<void>((resolve) => this.clock.setTimer(this.writeMs, resolve));
      const response = await this.server.handle(request, TEST_USER);
      await this.judge({ identity, shards }, namespace, JSON.parse(request.body).data);
      return response;
    });
    const log: string[] = [];
    const { registry } = createEnvironment({ logger: loggerInto([]) });
    const manager = new ManagerProcess(
      {
        controllers: [this.filler(), others],
        watchNamespaces: this.watchNamespaces,
        leaderElection: { name: 'main', namespace: 'operator', identity, shards },
        ...{ clock: host, random: this.random, logger: loggerInto(log), registry },
      },
      { transport: host },
    );
    void manager.start();
    const metric = async (name: string, labels = {}) => {
      const { values } = await registry.getSingleMetric(name).get();
      const matching = values.filter((sample) =>
        Object.entries(labels).every(([k, v]) => sample.labels[k] === v),
      );
      return matching.reduce((sum, { value }) => sum + value, 0);
    };
    const kill = () => {
      host.die();
      manager.kill();
    };
    return { identity, shards, host, manager, log, metric, kill };
  }

  async order(namespaces = NAMESPACES) {
    const data = { wanted: String(++this.ordered) };
    for (const namespace of namespaces)
      await this.client.patch(ConfigMap, { name: 'order', namespace }, { data });
  }

  async unfilled() {
    const all = await this.client.list(ConfigMap);
    return all.filter(({ data }) => data.filled !== data.wanted).map(({ metadata }) => metadata.namespace);
  }

  /** By the server's records. */
  async holders(shards: number) {
    return Promise.all(Array.from({ length: shards }, (_, shard) => this.holderOf(`main-shard-${shard}`)));
  }

  async holderOf(name: string) {
    return (await this.client.get(Lease, { name, namespace: 'operator' }))?.spec.holderIdentity;
  }

  async advance(durationMs: number) {
    const end = this.clock.monotonic() + durationMs;
    for (;;) {
      do await nextTurn();
      while (this.clock.fireDue());
      if (this.clock.monotonic() >= end) return;
      this.clock.moveTowards(end);
    }
  }

  private filler() {
    return defineController({
      name: 'filler',
      for: this.view,
      shardable: true,
      workers: NAMESPACES.length,
      access: [{ kind: ConfigMap, verbs: ['patch'] }],
      reconcile: async (order, { client, clock }) => {
        const { wanted, filled } = order.data ?? {};
        if (wanted === filled) return;
        const sighting = { saw: order.metadata.resourceVersion, since: String(this.clock.monotonic()) };
        await client.patch(ConfigMap, order, { data: { ...sighting, filling: wanted } });
        await new Promise<void>((resolve) => clock.setTimer(this.workMs(), resolve));
        await client.patch(ConfigMap, order, { data: { ...sighting, filled: wanted } });
      },
    });
  }

  /** Called as each write lands. */
  private async judge({ identity, shards }, namespace: string, { saw, since }) {
    const at = this.clock.monotonic();
    const stored = await this.client.get(ConfigMap, { name: 'order', namespace });
    const other = this.writes.findLast(
      (write) => write.namespace === namespace && write.replica !== identity,
    );
    this.writes.push({ replica: identity, namespace, at, version: Number(stored.metadata.resourceVersion) });
    const report = (problem: string) =>
      this.violations.push(`${at} ms, ${identity}, ${namespace}: ${problem}`);
    if (other && other.at >= Number(since)) report(`${other.replica} wrote during its reconcile`);

    const lease = shards ? `main-shard-${shardOf(namespace, shards)}` : 'main';
    const holder = await this.holderOf(lease);
    // An unsharded leader releases its Lease without waiting for the answer to a write that it aborted.
    if (holder !== identity && (shards || holder)) report(`${lease} is held by "${holder}"`);
    if (other?.version > Number(saw)) report(`its cache lacked the write of ${other.replica}`);
  }
}

export type Replica = ReturnType<Simulation['join']>;
