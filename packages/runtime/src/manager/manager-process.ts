import { startAdmissionServer } from '../admission/admission-server';
import { Connection, openTransport } from '../client/connection';
import { type DefinedController, flattenControllers } from '../definition/controller';
import { createEnvironment, type Environment } from '../environment';
import { type LeaseSettings, resolveLeaseSettings } from '../election/lease-settings';
import { Explainer } from '../explain/explainer';
import type { Explanation, Overview } from '../explain/explanation';
import { History } from '../explain/history';
import type { Kind } from '../kind/kind';
import { nameOf, type ObjectRef } from '../object/object';
import { loadTraceApi, type TraceApi } from '../tracing/sdk';
import { Tracing } from '../tracing/tracing';
import { healthRoute } from './health-route';
import { type RunningServer, startServer } from '../server/http-server';
import { metricsRoute } from './metrics-route';
import type { RequestHook, Transport } from '../transport/transport';
import { isDnsLabel } from '../value/dns-label';
import { Engine, type EngineOptions } from './engine';
import { type HealthReport, reportOf } from './health';
import type { Manager, ManagerOptions } from './manager';

const SIGNALS = ['SIGTERM', 'SIGINT'] as const;

function checkedNamespaces(namespaces: readonly string[]): readonly string[] {
  const bad = namespaces.find((name) => !isDnsLabel(name));
  if (bad !== undefined) throw new RangeError(`${JSON.stringify(bad)} is not the name of a namespace`);
  return [...new Set(namespaces)];
}

function checkedControllers({ controllers }: ManagerOptions): DefinedController[] {
  const all = flattenControllers(controllers);
  const repeated = all.find(({ name }, index) => all.findIndex((other) => other.name === name) < index);
  if (repeated) throw new TypeError(`Two controllers are named "${repeated.name}"`);
  return all;
}

/** What evenkeel's own packages may add to a manager. */
export interface ManagerInternals extends Pick<EngineOptions, 'reconcileHooks' | 'scheduler'> {
  readonly requestHooks?: readonly RequestHook[];
  /** Replaces HTTP. */
  readonly transport?: Transport;
  /** The copy that an SDK was registered with. Default: the optional peer. */
  readonly traceApi?: TraceApi | undefined;
  /** False remembers no reconcile, for measuring what that costs. */
  readonly keepsHistory?: boolean;
}

/** A manager as its process sees it: credentials, ports and signals around an engine. */
export class ManagerProcess implements Manager {
  readonly ports: { health?: number; metrics?: number; admission?: number } = {};
  /** Set by `start`. It resolves once the ports are open and the queues exist, before any request. */
  opened: Promise<unknown> | undefined;
  /** Set once it has opened. */
  connection: Connection | undefined;
  private engine: Engine | undefined;
  private readonly history: History;
  private watchNamespaces: readonly string[] | undefined;
  private starting: Promise<void> | undefined;
  private stopping: Promise<void> | undefined;
  private onStopRequested: (() => void) | undefined;
  private isWatching = false;
  private readonly servers: RunningServer[] = [];
  private readonly env: Environment;
  private readonly controllers: readonly DefinedController[];
  private readonly leases: LeaseSettings | undefined;

  constructor(
    private readonly options: ManagerOptions,
    private readonly internals: ManagerInternals = {},
  ) {
    const { leaderElection, leadership, metrics, watchNamespaces } = options;
    if (leaderElection && leadership) throw new TypeError('Give leaderElection or leadership, not both');
    if (metrics?.authorize && !metrics.tls)
      throw new TypeError('metrics.authorize needs metrics.tls, or tokens would travel in the clear');
    this.controllers = checkedControllers(options);
    this.watchNamespaces = watchNamespaces && checkedNamespaces(watchNamespaces);
    this.leases = leaderElection && resolveLeaseSettings(leaderElection);
    this.env = createEnvironment(options);
    this.history = new History(this.controllers, this.env);
  }

  get explainer(): Explainer {
    if (!this.engine) throw new Error('The manager has not started');
    return new Explainer(this.engine.runners, this.history, this.env.clock);
  }

  start(): Promise<void> {
    if (this.stopping)
      return Promise.reject(new Error('A stopped manager cannot start again; create a new one'));
    return (this.starting ??= this.startOnce());
  }

  stop(): Promise<void> {
    this.onStopRequested?.();
    return (this.stopping ??= this.stopOnce());
  }

  async run(): Promise<void> {
    const stopRequested = new Promise<void>((resolve) => (this.onStopRequested = resolve));
    const onSignal = (signal: string): void => {
      this.env.log.info('Stopping', { signal });
      void this.stop();
    };
    // `once`, so that a second signal ends a stop that takes too long.
    for (const signal of SIGNALS) process.once(signal, onSignal);
    try {
      await this.start();
      await stopRequested;
      await this.stopping;
    } finally {
      for (const signal of SIGNALS) process.off(signal, onSignal);
    }
  }

  setWatchNamespaces(namespaces: readonly string[]): void {
    if (!this.watchNamespaces)
      throw new TypeError('This manager watches the whole cluster; create it with watchNamespaces');
    this.watchNamespaces = checkedNamespaces(namespaces);
    if (this.isWatching && !this.stopping) this.engine?.setWatchNamespaces(this.watchNamespaces);
  }

  readiness(): HealthReport {
    if (this.engine && this.isWatching && !this.stopping) return reportOf(this.engine.readinessChecks());
    return reportOf([{ name: 'manager', ok: false, detail: this.stopping ? 'stopping' : 'not started' }]);
  }

  liveness(): HealthReport {
    return reportOf(this.engine?.livenessChecks() ?? []);
  }

  explain(kind: Kind, ref: ObjectRef): Explanation;
  explain(): Overview;
  explain(kind?: Kind, ref: ObjectRef = { name: '' }): Explanation | Overview {
    return kind ? this.explainer.explain(kind, nameOf(ref)) : this.explainer.overview();
  }

  /** Whether it should compete for the Leases with replicas that may be better off. */
  protected isFit(): boolean {
    return true;
  }

  /** Stops as a killed process would: nothing drains, is flushed or is released. */
  kill(): void {
    void this.engine?.abort();
  }

  /** Ends every wait between two attempts to list or watch. */
  reconnect(): void {
    this.engine?.informers.retryNow();
  }

  private async startOnce(): Promise<void> {
    let engine: Engine;
    try {
      engine = await (this.opened = this.open());
    } catch (error) {
      await this.stop();
      throw error;
    }
    if (this.stopping) return;
    this.isWatching = true;
    await engine.start(this.watchNamespaces);
  }

  /** Ports open first, so that probes are answered while the caches sync. */
  private async open(): Promise<Engine> {
    const { options, env, controllers, leases } = this;
    const { requestHooks = [], reconcileHooks = [], scheduler, keepsHistory = true } = this.internals;
    const { health, metrics, admission, leadership } = options;
    const transport = this.internals.transport ?? (await openTransport(options, env));
    const traceApi = this.internals.traceApi ?? loadTraceApi(env.log);
    const tracing = traceApi ? [new Tracing(traceApi, transport)] : [];
    const connection = new Connection(transport, env, [
      ...tracing.map(({ aroundRequest }) => aroundRequest),
      ...requestHooks,
    ]);
    this.connection = connection;
    if (health) {
      const routes = new Map([
        ['/healthz', healthRoute('healthz', () => this.liveness())],
        ['/readyz', healthRoute('readyz', () => this.readiness())],
      ]);
      this.ports.health = this.keep(await startServer({ ...health, purpose: 'health probes', routes }, env));
    }
    if (metrics) {
      const routes = new Map([['/metrics', metricsRoute(connection.api, metrics.authorize ?? false)]]);
      this.ports.metrics = this.keep(await startServer({ ...metrics, purpose: 'metrics', routes }, env));
    }
    // Before the caches, since listing may itself depend on a webhook.
    if (admission) this.ports.admission = this.keep(await startAdmissionServer(admission, connection));
    return (this.engine = new Engine(connection, {
      controllers,
      leases,
      leadership,
      isFit: () => this.isFit(),
      reconcileHooks: [
        ...tracing.map(({ aroundReconcile }) => aroundReconcile),
        ...(keepsHistory ? [this.history.hook] : []),
        ...reconcileHooks,
      ],
      scheduler,
    }));
  }

  private keep(server: RunningServer): number {
    this.servers.push(server);
    return server.port;
  }

  private async stopOnce(): Promise<void> {
    await this.opened?.catch(() => undefined);
    await this.engine?.stop();
    for (const server of this.servers.toReversed()) await server.close();
    this.connection?.api.close();
    this.env.metrics.close();
  }
}
