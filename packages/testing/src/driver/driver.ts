import type { Controllers, ManagerOptions } from '@evenkeel/runtime';
import { type DefinedController, flattenControllers } from '@evenkeel/runtime/internal';
import type { User } from '../admission/reviews';
import { Faults } from '../faults/faults';
import type { History, Write } from '../history/history';
import type { ApiServer } from '../server/api-server';
import { nextTurn, realPause } from '../time/event-loop';
import { ObservedClock } from '../time/observed-clock';
import { seededRandom } from '../time/seeded-random';
import type { VirtualClock } from '../time/virtual-clock';
import { type EndedReconcile, Incarnation, type RunningReconcile } from './incarnation';
import type { Interference, Round } from './interference';
import { ManagerLink } from './manager-link';
import { type AllowedErrors, neverReturns, NotSettledError } from './mistakes';
import type { ReconcileAudit } from './reconcile-audit';
import { Referee } from './referee';

/** What `settle` and `advance` tolerate. */
export interface RunOptions {
  /** Lets reconcilers and tasks throw without failing the test. They are retried as time passes. */
  readonly allowErrors?: AllowedErrors;
  /** Does not wait for reconciles that await something outside the cluster, such as a stub that hangs. */
  readonly leaveRunning?: boolean;
}

export interface DriverOptions extends Pick<ManagerOptions, 'watchNamespaces' | 'leadership'> {
  /** Give a function if the controllers keep anything in memory: each restart calls it anew. Default: none. */
  readonly controllers?: Controllers | (() => Controllers);
  /** Who webhooks take the controllers for. Default: the service account `default/manager`. */
  readonly managerUser?: User;
  /** The default for `settle`, `advance` and `reconcile`. */
  readonly allowErrors?: AllowedErrors;
}

export const MANAGER_USER: User = {
  username: 'system:serviceaccount:default:manager',
  groups: ['system:serviceaccounts', 'system:serviceaccounts:default', 'system:authenticated'],
};
/** Real time. It ends before jest's 5 s would, with a message that says what hangs. */
const PATIENCE_MS = 4000;
/** A reconcile with a virtual timeout around a stubbed call looks asleep, though the stub is about to answer. */
const TURNS_FOR_SLEEPERS = 10;
/** Real time, for a reconcile that may be waiting for another, whose request is held back. */
const PATIENCE_WHILE_HOLDING_MS = 100;
const MAX_TURNS = 100_000;

/** Runs the manager in steps: between two calls, no reconcile starts and no time passes. */
export class Driver {
  readonly faults = new Faults();
  /** For stubs. While one waits on it, a reconcile that has not returned is taken to wait for that stub. */
  readonly sharedClock: ObservedClock;
  /** Those of the current life, or of the next one. */
  controllers: readonly DefinedController[];
  life: Incarnation | undefined;
  /** Set when the caches should connect again without waiting for their backoff. */
  mustReconnect = false;
  afterWrite: ((write: Write) => void) | undefined;
  interference: Interference | undefined;
  isRunning = false;
  private readonly referee = new Referee(({ controller, key }) => this.life?.explain(controller, key));
  private readonly random = seededRandom();
  private readonly hitByFault = new Set<string>();
  /** Real time spent waiting since a reconcile last ended. */
  private waitedMs = 0;

  constructor(
    readonly server: ApiServer,
    private readonly clock: VirtualClock,
    readonly history: History,
    private readonly options: DriverOptions,
  ) {
    this.sharedClock = new ObservedClock(clock);
    this.controllers = this.makeControllers();
    server.catalog.onChange(() => (this.mustReconnect = true));
  }

  /** Works until the clock has moved by `durationMs` and nothing is left to do. */
  advance(durationMs: number, options: RunOptions): Promise<void> {
    const end = this.clock.monotonic() + durationMs;
    return this.exclusively(durationMs > 0 ? 'advance' : 'settle', options, async () => {
      await this.comeToRest(options, true);
      while (this.clock.monotonic() < end) {
        this.clock.moveTowards(end);
        await this.comeToRest(options, true);
      }
    });
  }

  /** Brings the caches up to date, calls `act`, and waits for what it started. The queues stay paused. */
  step(options: RunOptions, act: () => void = () => undefined): Promise<void> {
    return this.exclusively('step', options, async () => {
      await this.comeToRest(options, false);
      act();
      await this.comeToRest(options, false);
    });
  }

  /** The next step starts a new manager. */
  kill(): void {
    this.life?.kill();
  }

  private async exclusively(round: Round, options: RunOptions, work: () => Promise<void>): Promise<void> {
    if (this.isRunning)
      throw new Error('The cluster is already running: await settle, advance, reconcile and restart');
    this.isRunning = true;
    this.referee.allowedErrors = options.allowErrors ?? this.options.allowErrors ?? false;
    try {
      this.interference?.beginRound(round);
      await work();
    } finally {
      this.life?.setPaused(true);
      this.isRunning = false;
      this.interference?.endRound();
    }
  }

  private async comeToRest(options: RunOptions, runsQueues: boolean): Promise<void> {
    do await this.runUntilQuiet(options, runsQueues);
    while (this.interference?.resume());
  }

  private async runUntilQuiet({ leaveRunning }: RunOptions, runsQueues: boolean): Promise<void> {
    this.referee.beginRound();
    this.waitedMs = 0;
    let quietTurns = 0;
    for (let turns = 0; turns < MAX_TURNS; turns++) {
      if (this.interference?.keepsManagerDown) return;
      const life = this.life?.isAlive ? this.life : await this.startManager();
      // The caches catch up first, so that a reconcile sees all that the test has done.
      if (turns > 0 && !this.mustReconnect) life.setPaused(!runsQueues || this.referee.hasFailure);
      await nextTurn();
      this.referee.throwFailure();
      const wasReconnecting = this.mustReconnect;
      this.mustReconnect = false;
      if (wasReconnecting) life.manager.reconnect();
      if (this.clock.fireDue() || wasReconnecting || !life.isAlive || turns === 0) continue;
      if (runsQueues && life.running.size === 0 && life.hasQueuedWork) continue;
      if (life.running.size === 0) return;

      const awake = [...life.running].filter((reconcile) => this.isAwake(reconcile));
      if (awake.length === 0 || leaveRunning || this.sharedClock.isAwaited) {
        if (++quietTurns >= TURNS_FOR_SLEEPERS) return;
      } else {
        if (this.waitedMs > PATIENCE_WHILE_HOLDING_MS && this.interference?.holds()) return;
        if (this.waitedMs > PATIENCE_MS) throw neverReturns(awake);
        const pausedMs = await realPause();
        this.waitedMs += pausedMs;
      }
    }
    throw new NotSettledError('Timers with no delay keep setting each other, so the controllers never rest');
  }

  private isAwake(reconcile: RunningReconcile): boolean {
    const { interference } = this;
    // The client lets calls for one object take turns, so a held request may hold up others.
    const isHeld = interference?.holds(reconcile.audit.openCalls > 0 ? undefined : reconcile);
    return !reconcile.clock.isAwaited && !isHeld;
  }

  private makeControllers(): DefinedController[] {
    const { controllers = [] } = this.options;
    return flattenControllers(typeof controllers === 'function' ? controllers() : controllers);
  }

  private async startManager(): Promise<Incarnation> {
    if (this.life) {
      // What is left of the killed one unwinds first.
      await nextTurn();
      this.controllers = this.makeControllers();
    }
    const { watchNamespaces, leadership, managerUser = MANAGER_USER } = this.options;
    const { interference } = this;
    const transport = new ManagerLink(this.server, managerUser, this.faults, {
      admits: (request) => this.referee.admits(request),
      carry: interference?.carry.bind(interference),
      onWrite: (write) => {
        this.history.writes.push(write);
        this.afterWrite?.(write);
      },
      onFault: (retryAfterSeconds) => {
        for (const { controller, key } of life.running) this.hitByFault.add(`${controller} ${key}`);
        if (retryAfterSeconds !== undefined)
          this.sharedClock.setTimer(retryAfterSeconds * 1000, () => undefined);
      },
    });
    const life: Incarnation = new Incarnation({
      transport,
      interference,
      clock: this.clock,
      controllers: this.controllers,
      manager: { watchNamespaces, leadership, logger: this.history.logger(), random: this.random },
      onReconcile: (reconcile, audit) => this.reconcileEnded(reconcile, audit),
      onTaskError: (source, error) => this.referee.judgeError(source, error, interference?.forgivesTask()),
    });
    this.life = life;
    await life.start();
    return life;
  }

  private reconcileEnded(reconcile: EndedReconcile, audit: ReconcileAudit): void {
    const { controller, key } = reconcile;
    const { referee, life } = this;
    this.history.reconciles.push(reconcile);
    this.waitedMs = 0;
    const mistake = audit.mistake();
    if (mistake) referee.judgeError(`Controller "${controller}" failed to reconcile ${key}`, mistake);
    // The link cannot tell whose request a fault hit, so it marks every reconcile that runs.
    const hitByFault = this.hitByFault.delete(`${controller} ${key}`) && audit.sawFailure;
    const mayBeStale = this.server.watches.isAnyHeld;
    const isForgiven = this.interference?.forgivesErrors ?? false;
    if (referee.judgeReconcile(reconcile, { hitByFault, mayBeStale, isForgiven }))
      life?.queues.get(controller)?.enqueue(key, 'retry');
    if (referee.hasFailure) life?.setPaused(true);
  }
}
