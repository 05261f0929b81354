import type { Informer } from '../cache/informer';
import { Informers } from '../cache/informers';
import type { Connection } from '../client/connection';
import { ControllerRunner } from '../controller/runner';
import type { Scheduler, SharedParts } from '../controller/shared-parts';
import type { DefinedController } from '../definition/controller';
import type { Campaign, Election } from '../election/election';
import { EventSink } from '../events/event-sink';
import type { ReconcileHook } from '../reconcile/hook';
import { Lineage } from '../reconcile/loops/lineage';
import { audit, filter, map, pairwise, startWith } from '../libraries/rx';
import { createElections, type ElectionOptions, type Elections } from './elections';
import { cacheChecks, controllerCheck, type HealthCheck, workerCheck } from './health';
import { reconcileMetrics } from './reconcile-metrics';

export interface EngineOptions extends ElectionOptions {
  readonly controllers: readonly DefinedController[];
  readonly reconcileHooks?: readonly ReconcileHook[] | undefined;
  readonly scheduler?: Scheduler | undefined;
}

/** A manager's moving parts, and the order in which they start and stop. Ports and signals are not its business. */
export class Engine {
  readonly informers: Informers;
  readonly runners: readonly ControllerRunner[];
  private readonly events: EventSink;
  private readonly campaigns: ReadonlyMap<string, Campaign>;
  private readonly awaitTurn: Elections['awaitTurn'];
  /** The caches that keep only the keys which this replica holds. */
  private readonly local: readonly Informer[];
  private readonly stopped = new AbortController();
  private isStopping = false;

  constructor(
    private readonly connection: Connection,
    options: EngineOptions,
  ) {
    const { controllers, reconcileHooks = [], scheduler } = options;
    const { leader, sharded, campaigns, awaitTurn } = createElections(
      options,
      connection,
      this.stopped.signal,
    );
    this.campaigns = campaigns;
    this.awaitTurn = awaitTurn;
    this.informers = new Informers(connection);
    this.events = new EventSink(connection.api);
    const shared: SharedParts = {
      connection,
      scheduler,
      informers: this.informers,
      events: this.events,
      lineage: new Lineage(),
      hooks: ({ name }) => [reconcileMetrics(connection.env.metrics, name), ...reconcileHooks],
    };
    this.runners = controllers.map((controller) => {
      const keys = controller.definition.shardable && sharded ? sharded : leader;
      return new ControllerRunner(controller, { keys, leader }, shared);
    });
    this.local = sharded ? this.confineCaches(sharded) : [];
  }

  /** Caches come before the campaign, since they show whether a replica can act. */
  async start(watchNamespaces: readonly string[] | undefined): Promise<void> {
    const { informers, local } = this;
    informers.watch(watchNamespaces);
    const reviews = this.runners.map((runner) => runner.start());
    // Whoever gains a Lease lists anew, so waiting for a local cache or a long list would only cost time.
    const needed = informers.all.filter((informer) => !local.includes(informer));
    await Promise.all([informers.firstOutcomes(needed, { skipLong: true }), ...reviews]);
    if (this.isStopping) return;
    const turn = this.awaitTurn?.();
    if (turn) void turn.then(() => this.campaign());
    else this.campaign();
    await informers.firstOutcomes();
  }

  /** The lease is renewed until the work has ended, and released only if all of it has. */
  async stop(): Promise<void> {
    const campaigns = [...this.campaigns.values()];
    this.isStopping = true;
    for (const runner of this.runners) runner.beginStop();
    await Promise.all(campaigns.map(async (campaign) => campaign.resign?.()));
    const ended = await Promise.all(this.runners.map((runner) => runner.stop()));
    const release = ended.every(Boolean);
    if (!release) {
      const reconciles = this.runners.flatMap((runner) =>
        runner.runningKeys().map((key) => `${runner.controller.name} ${key}`),
      );
      const message = 'Some reconciles or tasks ignored their abort signal; stopping without them';
      this.connection.env.log.error(message, { reconciles });
    }
    await this.events.stop();
    await this.informers.stop();
    this.stopped.abort();
    await Promise.all(campaigns.map((campaign) => campaign.stop({ release })));
  }

  /** Stops as a killed process would: nothing drains, is flushed or is released. */
  async abort(): Promise<void> {
    this.isStopping = true;
    for (const runner of this.runners) runner.abort();
    this.events.abort();
    this.stopped.abort();
    await Promise.all([this.informers.stop(), ...[...this.campaigns.values()].map((one) => one.abort())]);
  }

  setWatchNamespaces(namespaces: readonly string[]): void {
    this.informers.watch(namespaces);
    for (const { permissions } of this.runners) permissions.recheck();
  }

  readinessChecks(): HealthCheck[] {
    const now = this.connection.env.clock.monotonic();
    return [
      ...this.runners.map(controllerCheck),
      ...this.informers.all.flatMap((informer) => cacheChecks(informer, now)),
      // A replica that waits for a Lease is ready, or a rollout would never replace the holder.
      ...[...this.campaigns].map(([name, campaign]) => ({ name, ok: true, detail: campaign.describe() })),
    ];
  }

  livenessChecks(): HealthCheck[] {
    return this.runners.map(workerCheck);
  }

  private campaign(): void {
    if (!this.isStopping) for (const campaign of this.campaigns.values()) campaign.start();
  }

  private confineCaches(election: Election): Informer[] {
    const local = this.informers.all.filter(
      (informer) => !this.runners.some(({ views }) => views.needsEveryKeyOf(informer)),
    );
    const losses = election.changes.pipe(
      map(() => election.holds.length),
      startWith(0),
      pairwise(),
      filter(([before, after]) => after < before),
      // Holds often end several at a time, and one sweep does for them all.
      audit(() => Promise.resolve()),
    );
    for (const informer of local) {
      informer.keeps = (key) => election.holdOn(key) !== undefined;
      losses.subscribe(() => informer.evict());
    }
    return local;
  }
}
