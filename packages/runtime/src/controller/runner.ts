import { BehaviorSubject, merge, Subscription } from 'rxjs';
import { PermissionMonitor } from '../access/permission-monitor';
import { keyOf } from '../object/object';
import { endsWithin } from '../time/clock';
import { AbortScope } from '../time/scope';
import { followTriggers, superviseTask } from './background';
import { CaughtUpLeadership } from './caught-up-leadership';
import type { DefinedController } from './controller';
import { InterruptedError } from './errors';
import { Gate, type Obstacle } from './gate';
import { ReconcileLoop } from './reconcile-loop';
import { DeclaredViews, type SharedServices, type Workplace } from './workplace';

/** Starts and stops one controller as leadership, kinds and permissions come and go. */
export class ControllerRunner {
  readonly loop: ReconcileLoop;
  readonly obstacles = new BehaviorSubject<readonly Obstacle[]>([{ message: 'the manager to start' }]);
  readonly permissions: PermissionMonitor;
  private readonly workplace: Workplace;
  private readonly gate: Gate;
  private readonly leadership: CaughtUpLeadership;
  private readonly lifetime = new AbortScope();
  private readonly listeners = new Subscription();
  private readonly background = new Set<Promise<void>>();
  /** Open while nothing stands in the way, on standbys too. */
  private ready: AbortScope | undefined;
  /** Open while, besides, this manager leads. */
  private leading: AbortScope | undefined;
  /** Open while the loop runs: with `ready` if its work goes by shards, and else with `leading`. */
  private working: AbortScope | undefined;
  private served = '';
  private forbidden = '';
  private sight = '';
  private isStopping = false;

  constructor(
    readonly controller: DefinedController,
    services: SharedServices,
  ) {
    const { declarations, name } = controller;
    const log = services.connection.env.log.child({ controller: name });
    const views = new DeclaredViews(declarations, services.informers);
    this.permissions = new PermissionMonitor(services.connection, declarations, {
      log,
      watchedNamespaces: () => services.informers.watchedNamespaces,
      isServed: (view) => views.informerFor(view).isKnownToBeServed,
      onChange: () => {
        for (const [view, informer] of views.entries())
          if (view.wherePermitted) services.informers.confine(informer, this.permissions.confines(view));
        this.evaluate();
      },
    });
    // Shards catch up by themselves, and then only tasks go by the main Lease.
    const { shardable, tasks = [] } = controller.settings;
    const needsCaches = !shardable || !services.shards || tasks.length > 0;
    this.leadership = new CaughtUpLeadership(
      services.leadership,
      needsCaches ? views.distinctInformers() : [],
    );
    this.workplace = {
      ...services,
      leadership: this.leadership,
      declarations,
      views,
      log,
      permissions: this.permissions,
    };
    this.gate = new Gate(this.workplace, () => this.evaluate());
    this.loop = new ReconcileLoop(controller, this.workplace);
  }

  /** Call it once the informers are watching. */
  start(): void {
    const { views } = this.workplace;
    const statusChanges = merge(...views.distinctInformers().map((informer) => informer.statusChanges));
    this.listeners.add(statusChanges.subscribe(() => this.evaluate()));
    this.listeners.add(this.leadership.follow(() => this.evaluate()));
    this.listeners.add(this.loop.shards?.follow());
    this.track(this.permissions.run(this.lifetime.signal));
    this.evaluate();
  }

  /** Lets running passes finish briefly, then aborts them. False if some ignored their signal for too long. */
  async stop(): Promise<boolean> {
    const { clock, timing } = this.workplace.connection.env;
    this.isStopping = true;
    this.loop.deactivate();
    await endsWithin(clock, timing.drainTimeout, this.loop.queue.drained());
    this.abort();
    return endsWithin(
      clock,
      timing.stopTimeout,
      Promise.all([this.loop.queue.drained(), ...this.background]),
    );
  }

  abort(): void {
    this.isStopping = true;
    this.listeners.unsubscribe();
    this.loop.deactivate();
    this.lifetime.abort(new InterruptedError('the manager is stopping'));
  }

  /** What it is doing, for `/readyz?verbose`. */
  describe(): string {
    const waitingFor = new Set(this.obstacles.value.map(({ message }) => message));
    const advisory = this.permissions.missing
      .filter(({ grant }) => grant.advisory)
      .map((missing) => this.permissions.describe(missing, missing.grant.kind));
    const idle = this.leadership.isCatchingUp ? 'refreshing its caches, to take over' : 'standing by';
    return [
      ...(this.ready ? [this.working ? 'running' : idle] : []),
      ...[...waitingFor].map((message) => `waiting for ${message}`),
      ...advisory.map((permission) => `lacks permission to ${permission}`),
    ].join('; ');
  }

  /** Keys whose passes have long ignored their aborted signal. Only a restart frees their workers. */
  stuckKeys(): string[] {
    const limit = this.controller.settings.timeoutMs + this.workplace.connection.env.timing.stopTimeout;
    return [...this.loop.queue.runTimes()].filter(([, time]) => time > limit).map(([key]) => key);
  }

  private evaluate(): void {
    const { leadership, log } = this.workplace;
    const obstacles = this.gate.obstacles();
    // At first it waits for every namespace, or a task or a read across them would see a part for the whole.
    const blocker = obstacles.find(
      ({ namespace, isSyncing }) => namespace === undefined || (isSyncing && !this.ready),
    );
    const mayLead = !blocker && leadership.isLeader();
    const mayWork = mayLead || (!blocker && this.loop.shards !== undefined);
    const cause = blocker ? `waiting for ${blocker.message}` : 'the lease is lost';
    if (!mayWork) this.stopWorking(cause);
    if (!mayLead) {
      this.leading?.abort(new InterruptedError(cause));
      this.leading = undefined;
    }
    if (this.isStopping) return;

    for (const { message, isAbsentKind } of obstacles) {
      if (isAbsentKind && !this.obstacles.value.some((earlier) => earlier.message === message))
        log.info(`Waiting for ${message}`);
    }
    this.loop.closeNamespaces(new Set(obstacles.flatMap(({ namespace }) => namespace ?? [])));
    this.noticeInformerChanges();
    if (blocker) {
      this.ready?.abort(new InterruptedError(cause));
      this.ready = undefined;
    } else {
      this.ready ??= this.startTasks(false);
      if (mayLead) this.leading ??= this.startTasks(true);
      if (mayWork) this.working ??= this.startWorking();
    }
    this.obstacles.next(obstacles);
  }

  private noticeInformerChanges(): void {
    const entries = this.workplace.views.entries();
    const served = entries.map(([view, informer]) => view.optional && informer.isKnownToBeServed).join();
    const forbidden = entries.map(([, informer]) => informer.forbiddenNamespaces().length).join();
    // `cache.serves` is a read like any other, but kinds change too rarely to track who asked.
    if (served !== this.served) this.loop.enqueueAll('a kind came or went');
    const sight = entries
      .flatMap(([view, informer]) =>
        view.wherePermitted ? informer.statuses().map(([at]) => `${at}=${informer.sees(at)}`) : [],
      )
      .join();
    if (sight !== this.sight) this.loop.enqueueAll('a right to read came or went');
    this.sight = sight;
    if (this.permissions.hasChecked && (served !== this.served || forbidden !== this.forbidden)) {
      this.permissions.recheck();
    }
    this.served = served;
    this.forbidden = forbidden;
  }

  private startWorking(): AbortScope {
    const { log, connection } = this.workplace;
    const { triggers, workers } = this.controller.settings;
    log.info('Controller started', { workers });
    const scope = new AbortScope(this.lifetime.signal);
    const { signal } = scope;
    this.loop.activate(signal);
    if (triggers) {
      const subscription = followTriggers(triggers, { env: connection.env, log, signal }, (ref) =>
        this.loop.enqueue(keyOf(ref), 'external trigger'),
      );
      signal.addEventListener('abort', () => subscription.unsubscribe());
    }
    return scope;
  }

  private stopWorking(cause: string): void {
    if (!this.working) return;
    this.workplace.log.warn(`Controller paused: ${cause}`);
    this.loop.deactivate();
    this.working.abort(new InterruptedError(cause));
    this.working = undefined;
  }

  private startTasks(leaderOnly: boolean): AbortScope {
    const scope = new AbortScope(this.lifetime.signal);
    for (const task of this.controller.settings.tasks ?? []) {
      if ((task.leaderOnly ?? true) !== leaderOnly) continue;
      // Not within this call, which may be in the middle of a cache update.
      this.track(Promise.resolve().then(() => superviseTask(task, this.workplace, scope.signal)));
    }
    return scope;
  }

  private track(work: Promise<void>): void {
    this.background.add(work);
    void work.finally(() => this.background.delete(work));
  }
}
