import {
  type Clock,
  type Duration,
  type Explanation,
  keyOf,
  type Kind,
  type Manager,
  type ObjectRef,
  type Overview,
  parseDuration,
} from '@evenkeel/runtime';
import { nameOf } from '@evenkeel/runtime/internal';
import { checkIdempotence } from './driver/idempotence';
import { ClusterObjects } from './cluster-objects';
import type { Driver, RunOptions } from './driver/driver';
import type { Incarnation, Registry } from './driver/incarnation';
import { type ReconcileOptions, reconcileOnce } from './driver/reconcile-once';
import { connectionReset, type FaultOptions, type Fault } from './faults/faults';
import type { LogEntry, ReconcileRecord, Write } from './history/history';
import type { RequestPattern } from './history/request-pattern';
import { assemble, type TestClusterOptions } from './setup/assemble';

/** Real controllers in the real manager, over an API server in memory and a virtual clock. It needs no clean-up. */
export class TestCluster extends ClusterObjects {
  /** The virtual clock, for stubs that take time. Only `advance` moves it. */
  readonly clock: Clock;

  /** @internal */
  constructor(private readonly driver: Driver) {
    super(driver.server);
    this.clock = driver.sharedClock;
  }

  /** The writes that the controllers have sent, but for Events and dry runs. */
  get writes(): readonly Write[] {
    return [...this.driver.history.writes];
  }

  /** Each reconcile so far, with its outcome. */
  get passes(): readonly ReconcileRecord[] {
    return [...this.driver.history.reconciles];
  }

  /** What the manager and the controllers have logged. */
  get logs(): readonly LogEntry[] {
    return [...this.driver.history.logs];
  }

  /** The manager that is running. The first `settle` starts it, and each restart makes another. */
  get manager(): Pick<Manager, 'explain' | 'readiness' | 'liveness' | 'setWatchNamespaces'> {
    return this.life.manager;
  }

  /** The running manager's metrics. */
  get registry(): Registry {
    return this.life.registry;
  }

  /** Empties `writes`, `passes` and `logs`, so that what follows can be looked at alone. */
  clearHistory(): void {
    this.driver.history.clear();
  }

  /** Reconciles until every queue is empty and every Event is stored. No time passes. Rejects if a reconciler throws. */
  settle(options: RunOptions = {}): Promise<void> {
    return this.driver.advance(0, options);
  }

  /** Lets virtual time pass, and settles at each timer on the way. */
  async advance(duration: Duration, options: RunOptions = {}): Promise<void> {
    const durationMs = parseDuration(duration);
    if (durationMs < 0 || durationMs === Infinity) throw new RangeError(`Time cannot advance by ${duration}`);
    await this.driver.advance(durationMs, options);
  }

  /** Runs exactly one reconcile of one object, due or not. */
  async reconcile(kind: Kind, ref: ObjectRef, options: ReconcileOptions = {}): Promise<ReconcileRecord> {
    const object = this.get(kind, ref);
    if (!object) throw new Error(`Cannot reconcile ${kind.kind} ${keyOf(nameOf(ref))}: it does not exist`);
    return reconcileOnce(this.driver, kind, keyOf(object), options);
  }

  /** Why an object is stuck and why it was reconciled, since the manager last started. */
  explain(kind: Kind, ref: ObjectRef): Explanation;
  /** The keys that fail, fight or run most often. */
  explain(): Overview;
  explain(kind?: Kind, ref: ObjectRef = { name: '' }): Explanation | Overview {
    const { explainer } = this.life.manager;
    return kind ? explainer.explain(kind, nameOf(ref), this.get(kind, ref)) : explainer.overview();
  }

  /** Refuses the controllers' next matching request with this HTTP status. */
  failNext(pattern: RequestPattern, status: number, options: FaultOptions = {}): Fault {
    return this.driver.faults.fail(pattern, status, options);
  }

  /** Carries out the controllers' next matching write, then breaks the connection before the answer. */
  loseNextResponse(pattern: RequestPattern = {}): Fault {
    return this.driver.faults.loseResponse(pattern);
  }

  /** Keeps changes of one kind, or of all, from the caches. Returns a function that delivers them. */
  holdWatch(kind?: Kind): () => void {
    return this.driver.server.watches.hold(kind);
  }

  /** Cuts the watches of one kind, or of all, until the next `settle`. `expired` makes the caches list anew. */
  breakWatch(kind?: Kind, { expired = false }: { readonly expired?: boolean } = {}): void {
    const watches = this.driver.server.watches.open(kind);
    if (watches.length === 0) throw new Error(`Nothing watches ${kind?.kind ?? 'any kind'}; settle first`);
    for (const watch of watches) {
      if (expired) watch.expire();
      else watch.end(connectionReset());
    }
    this.driver.mustReconnect = true;
  }

  /** Kills the manager and starts another, with empty caches and queues. It reconciles at the next `settle`. */
  restart(): Promise<void> {
    this.driver.kill();
    return this.driver.step({});
  }

  /** Settles, then rejects if another reconcile of every object, or a restart, sends any write. Two seconds pass. */
  checkIdempotence(options: RunOptions = {}): Promise<void> {
    return checkIdempotence(this.driver, options);
  }

  private get life(): Incarnation {
    if (!this.driver.life) throw new Error('The manager has not started; settle first');
    return this.driver.life;
  }
}

/** Makes a cluster that serves the built-in kinds and those that the controllers need. */
export function createTestCluster(options: TestClusterOptions = {}): TestCluster {
  return new TestCluster(assemble(options));
}
