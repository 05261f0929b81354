import { audit, filter, firstValueFrom, fromEvent, race } from 'rxjs';
import { Informers } from '../cache/informers';
import { SingleWatches } from '../cache/single-watches';
import type { Connection } from '../client/connection';
import { KubeClient } from '../client/kube-client';
import type { DefinedController } from '../controller/controller';
import { InterruptedError } from '../controller/errors';
import { ControllerRunner } from '../controller/runner';
import { EventSink } from '../events/event-sink';
import type { Election } from '../leader/election-options';
import { LeaderElector } from '../leader/leader-elector';
import { type Leadership, soleLeader } from '../leader/leadership';
import { Lineage } from '../loops/lineage';
import { ShardKeeper } from '../shards/shard-keeper';
import { AbortScope } from '../time/scope';
import { cacheChecks, controllerCheck, type HealthCheck, leaseChecks, workerCheck } from './health';

export interface EngineOptions {
  readonly controllers: readonly DefinedController[];
  readonly election?: Election;
  readonly leadership?: Leadership;
}

const STOPPING = new InterruptedError('the manager is stopping');

/** A manager's moving parts, and the order in which they start and stop. Ports and signals are not its business. */
export class Engine {
  readonly runners: readonly ControllerRunner[];
  private readonly informers: Informers;
  private readonly events: EventSink;
  private readonly elector: LeaderElector | undefined;
  private readonly shards: ShardKeeper | undefined;
  private readonly stopping = new AbortScope();

  constructor(
    private readonly connection: Connection,
    { controllers, election, leadership: hostLeadership }: EngineOptions,
  ) {
    const { env, api } = connection;
    const client = new KubeClient(connection, 'evenkeel');
    this.elector = election && new LeaderElector(election, client, env);
    this.shards = election?.shards ? new ShardKeeper(election, election.shards, client, env) : undefined;
    const leadership = this.elector ?? hostLeadership ?? soleLeader;
    this.informers = new Informers(connection);
    this.events = new EventSink(api);
    const services = {
      connection,
      leadership,
      shards: this.shards,
      informers: this.informers,
      events: this.events,
      skippedWrites: env.metrics.counter({
        name: 'evenkeel_writes_skipped_total',
        help: 'Writes that were not sent because the cluster already agreed.',
        labelNames: ['controller', 'resource'],
      }),
      lineage: new Lineage(),
      singleWatches: new SingleWatches(connection),
    };
    this.runners = controllers.map((controller) => new ControllerRunner(controller, services));
    if (this.shards) this.confineCaches(this.shards);
  }

  /** Caches come before the campaign, so that a replica does not take the lease long before it can act. */
  async start(watchNamespaces: readonly string[] | undefined): Promise<void> {
    const { signal } = this.stopping;
    this.informers.watch(watchNamespaces);
    for (const runner of this.runners) runner.start();
    const reviews = this.runners.map(({ obstacles, permissions }) =>
      firstValueFrom(race(obstacles.pipe(filter(() => permissions.hasChecked)), fromEvent(signal, 'abort'))),
    );
    // Local caches are listed anew for each share, so a first list of them would only cost time.
    const local = this.shards ? this.informers.shardLocal : [];
    const needed = this.informers.all.filter((informer) => !local.includes(informer));
    await Promise.all([this.informers.firstOutcomes(needed), ...reviews]);
    if (signal.aborted) return;
    this.elector?.start();
    this.shards?.start();
    await this.informers.firstOutcomes(local);
  }

  /** The lease is renewed until the work has ended, and released only if all of it has. */
  async stop(): Promise<void> {
    this.stopping.abort(STOPPING);
    if (this.shards) await this.shards.leave();
    const ended = await Promise.all(this.runners.map((runner) => runner.stop()));
    const allEnded = ended.every(Boolean);
    if (!allEnded)
      this.connection.env.log.error(
        'Some reconciles or tasks ignored their abort signal; stopping without them',
        {
          reconciles: this.runners.flatMap(({ controller, loop }) =>
            [...loop.queue.runTimes().keys()].map((key) => `${controller.name} ${key}`),
          ),
        },
      );
    await this.events.stop();
    await this.informers.stop();
    await Promise.all([this.elector?.stop({ release: allEnded }), this.shards?.stop()]);
  }

  /** Stops as a killed process would: nothing drains, is flushed or is released. */
  async abort(): Promise<void> {
    this.stopping.abort(STOPPING);
    for (const runner of this.runners) runner.abort();
    this.events.abort();
    await Promise.all([this.informers.stop(), this.elector?.stop({ release: false }), this.shards?.abort()]);
  }

  setWatchNamespaces(namespaces: readonly string[]): void {
    this.informers.watch(namespaces);
    for (const { permissions } of this.runners) permissions.recheck();
  }

  /** Ends every wait between two attempts to list or watch. */
  retryNow(): void {
    this.informers.retryNow();
  }

  readinessChecks(): HealthCheck[] {
    const now = this.connection.env.clock.monotonic();
    return [
      ...this.runners.map(controllerCheck),
      ...this.informers.all.flatMap((informer) => cacheChecks(informer, now)),
      ...leaseChecks('leader-election', this.elector),
      ...leaseChecks('shards', this.shards),
    ];
  }

  livenessChecks(): HealthCheck[] {
    return this.runners.map(workerCheck);
  }

  private confineCaches(shards: ShardKeeper): void {
    for (const informer of this.informers.shardLocal) {
      informer.keeps = (key) => shards.holds(key);
      // Shards often end several at a time, and one sweep does for them all.
      shards.ended.pipe(audit(() => Promise.resolve())).subscribe(() => informer.evict());
    }
  }
}
