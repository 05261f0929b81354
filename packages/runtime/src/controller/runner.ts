import { PermissionMonitor } from '../access/permission-monitor';
import type { DefinedController } from '../definition/controller';
import { CaughtUpElection } from '../election/caught-up-election';
import type { Election, LeaseHolder } from '../election/election';
import type { Environment } from '../environment';
import { InterruptedError } from '../errors';
import type { Logger } from '../log/logger';
import { ContextFactory } from '../reconcile/context-factory';
import { DeclaredViews } from '../reconcile/declared-views';
import { merge, Subscription } from '../libraries/rx';
import { endsWithin } from '../time/clock';
import { AbortScope } from '../time/scope';
import { blockerAmong, type Obstacle, obstaclesIn } from './preconditions';
import { ReconcileLoop, type Standing } from './reconcile-loop';
import type { SharedParts } from './shared-parts';
import { Tasks } from './tasks';
import { ViewMonitor } from './view-monitor';

/** `work` is what its tasks and reconciles follow. It ends when a precondition stops holding. */
type State =
  | { readonly name: 'waiting'; readonly work?: undefined }
  /** Its preconditions hold. On standby it has no key, and only tasks run. */
  | { readonly name: 'standby' | 'running'; readonly work: AbortScope }
  | { readonly name: 'stopping'; readonly work: AbortScope | undefined };

/** Starts and stops one controller as keys, kinds and permissions come and go. */
export class ControllerRunner {
  obstacles: readonly Obstacle[] = [{ message: 'the manager to start' }];
  readonly views: DeclaredViews;
  readonly permissions: PermissionMonitor;
  private state: State = { name: 'waiting' };
  private reviewing: Promise<void> | undefined;
  private readonly keys: CaughtUpElection;
  private readonly leader: CaughtUpElection;
  private readonly loop: ReconcileLoop;
  private readonly tasks: Tasks;
  private readonly viewMonitor: ViewMonitor;
  private readonly lifetime = new AbortScope();
  private readonly listeners = new Subscription();
  private readonly env: Environment;
  private readonly log: Logger;

  /** Reconciles go by the election of `keys`, and tasks by that of the `leader`. They may be the same. */
  constructor(
    readonly controller: DefinedController,
    private readonly elections: { readonly keys: Election; readonly leader: Election },
    shared: SharedParts,
  ) {
    const { declarations, name, tasks } = controller;
    const { connection, informers, events } = shared;
    const log = connection.env.log.child({ controller: name });
    const views = new DeclaredViews(declarations, informers);
    this.env = connection.env;
    this.log = log;
    this.views = views;
    this.viewMonitor = new ViewMonitor(views);
    this.permissions = new PermissionMonitor(connection, declarations.access, {
      log,
      watchedNamespaces: () => informers.watchedNamespaces,
      isServed: (view) => views.informerFor(view).isKnownToBeServed,
      onChange: () => {
        for (const [view, informer] of views.entries)
          if (view.wherePermitted) informers.confine(informer, this.permissions.confines(view));
        this.evaluate();
      },
    });
    // Any of its caches may be behind what the last holder acted on.
    const relist = (): Promise<unknown> => Promise.all(views.distinct.map((informer) => informer.relist()));
    this.keys = new CaughtUpElection(elections.keys, relist);
    const needsOwnLeader = tasks.length > 0 && elections.leader !== elections.keys;
    this.leader = needsOwnLeader ? new CaughtUpElection(elections.leader, relist) : this.keys;
    const contexts = new ContextFactory(views, this.permissions, events, connection);
    this.tasks = new Tasks(tasks, this.leader, contexts, connection.env, log);
    this.loop = new ReconcileLoop(controller, views, this.keys, contexts, log, shared);
  }

  /** Call it once the informers are watching. Resolves when its permissions have been reviewed. */
  async start(): Promise<void> {
    const elections = [...new Set([this.keys, this.leader])];
    const changes = merge(
      ...this.views.distinct.map(({ statusChanges }) => statusChanges),
      ...elections.map((election) => election.changes),
    );
    this.listeners.add(changes.subscribe(() => this.evaluate()));
    for (const election of elections) this.listeners.add(election.follow());
    await new Promise<void>((resolve) => {
      this.reviewing = this.permissions.run(this.lifetime.signal, resolve).then(resolve);
      this.evaluate();
    });
  }

  /** Starts no further reconcile or task. */
  beginStop(): void {
    this.state = { name: 'stopping', work: this.state.work };
    this.loop.deactivate();
  }

  /** Lets running reconciles finish briefly, then aborts them. False if some ignored their signal for too long. */
  async stop(): Promise<boolean> {
    const { clock, timing } = this.env;
    await endsWithin(clock, timing.drainTimeout, this.loop.queue.drained());
    this.abort();
    const work = Promise.all([this.loop.queue.drained(), this.tasks.ended(), this.reviewing]);
    return endsWithin(clock, timing.stopTimeout, work);
  }

  abort(): void {
    this.beginStop();
    this.listeners.unsubscribe();
    this.lifetime.abort(new InterruptedError('the manager is stopping'));
  }

  /** What it is doing, for `/readyz?verbose`. */
  describe(): string {
    const standby = this.keys.isCatchingUp ? 'refreshing its caches, to take over' : 'standing by';
    const advisory = this.permissions.missing.filter(({ grant }) => grant.advisory);
    return [
      ...{ waiting: [], standby: [standby], running: ['running'], stopping: ['stopping'] }[this.state.name],
      ...new Set(this.obstacles.map(({ message }) => `waiting for ${message}`)),
      ...advisory.map(({ description }) => `lacks permission to ${description}`),
    ].join('; ');
  }

  /** Undefined while the key is not this replica's to reconcile. */
  standingOf(key: string): Standing | undefined {
    return this.state.name === 'running' && this.keys.holdOn(key) ? this.loop.standingOf(key) : undefined;
  }

  /** Undefined unless the key goes by a Lease that this replica does not hold. */
  leaseOf(key: string): LeaseHolder | undefined {
    const { keys } = this.elections;
    return keys.holdOn(key) ? undefined : keys.leaseOf?.(key);
  }

  /** Those of running reconciles. Only a restart frees the workers of those that are long `overdue`. */
  runningKeys({ overdue = false } = {}): string[] {
    const limit = overdue ? this.controller.timeoutMs + this.env.timing.stopTimeout : -Infinity;
    return [...this.loop.queue.runTimes()].filter(([, time]) => time > limit).map(([key]) => key);
  }

  private evaluate(): void {
    const obstacles = this.findObstacles();
    const blocker = blockerAmong(obstacles, this.state.name !== 'waiting');
    if (blocker) this.wait(`waiting for ${blocker.message}`);
    else if (this.keys.holds.length === 0) this.pause('the lease is lost');
    if (this.state.name === 'stopping') return;

    for (const { message, absentResource } of obstacles) {
      if (absentResource && !this.obstacles.some((earlier) => earlier.message === message))
        this.log.info(`Waiting for ${message}`);
    }
    this.obstacles = obstacles;
    this.loop.closeNamespaces(new Set(obstacles.flatMap(({ namespace }) => namespace ?? [])));
    this.followViews();
    if (!blocker) this.proceed();
  }

  private findObstacles(): Obstacle[] {
    const { views, permissions, viewMonitor } = this;
    const obstacles = obstaclesIn({
      isPrimaryNamespaced: views.primary.kind.scope === 'Namespaced',
      caches: views.entries.flatMap(([view, informer]) =>
        informer.statuses().map(([namespace, status]) => ({ view, namespace, status })),
      ),
      missingPermissions: permissions.hasChecked ? permissions.missing : undefined,
    });
    const lacksKind = (all: readonly Obstacle[]): boolean => all.some(({ absentResource }) => absentResource);
    if (this.state.name !== 'stopping' && lacksKind(this.obstacles) && !lacksKind(obstacles))
      viewMonitor.lookAgainForAbsentKinds(() => this.evaluate());
    return viewMonitor.isLookingAgain
      ? [...obstacles, { message: 'another look for its optional kinds' }]
      : obstacles;
  }

  private followViews(): void {
    const { served, forbidden, visible } = this.viewMonitor.changes();
    // `cache.serves` is a read like any other, but kinds change too rarely to track who asked.
    if (served) this.loop.enqueueAll('a kind came or went');
    if (visible) this.loop.enqueueAll('a right to read came or went');
    if (this.permissions.hasChecked && (served || forbidden)) this.permissions.recheck();
  }

  /** From waiting to standby, and on to running if it holds any key. */
  private proceed(): void {
    const work = this.state.work ?? new AbortScope(this.lifetime.signal);
    const wasRunning = this.state.name === 'running';
    this.state = { name: this.keys.holds.length > 0 ? 'running' : 'standby', work };
    this.tasks.ensure(work.signal);
    if (wasRunning || this.state.name === 'standby') return;
    this.log.info('Controller started', { workers: this.controller.workers });
    this.loop.activate(work.signal);
  }

  /** From running to standby. */
  private pause(cause: string): void {
    if (this.state.name !== 'running') return;
    this.state = { name: 'standby', work: this.state.work };
    this.log.warn(`Controller paused: ${cause}`);
    this.loop.deactivate();
  }

  /** Aborts its work, also while that drains for a stop. */
  private wait(cause: string): void {
    this.pause(cause);
    const { name, work } = this.state;
    if (name !== 'stopping') this.state = { name: 'waiting' };
    work?.abort(new InterruptedError(cause));
  }
}
