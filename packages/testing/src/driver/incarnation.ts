import type { Clock, Explanation, ManagerOptions, Task } from '@evenkeel/runtime';
import {
  createEnvironment,
  DefinedController,
  ManagerProcess,
  nameFromKey,
  type ReconcileHook,
  type ReconcileReport,
  type RequestHook,
  type ScheduledQueue,
  type Transport,
} from '@evenkeel/runtime/internal';
import type { ReconcileRecord } from '../history/history';
import { ObservedClock } from '../time/observed-clock';
import type { Interference } from './interference';
import { ReadOnlyCopies } from './read-only';
import { ReconcileAudit } from './reconcile-audit';

export type Registry = NonNullable<ManagerOptions['registry']>;
export type EndedReconcile = ReconcileRecord & Omit<ReconcileReport, 'deeds' | 'reads'>;

/** A reconcile that has started and not ended. */
export interface RunningReconcile {
  readonly controller: string;
  readonly key: string;
  readonly clock: ObservedClock;
  readonly audit: ReconcileAudit;
}

export interface IncarnationOptions {
  readonly controllers: readonly DefinedController[];
  readonly manager: Pick<ManagerOptions, 'logger' | 'random' | 'watchNamespaces' | 'leadership'>;
  readonly transport: Transport;
  readonly clock: Clock;
  readonly interference: Interference | undefined;
  onReconcile(reconcile: EndedReconcile, audit: ReconcileAudit): void;
  onTaskError(source: string, error: unknown): void;
}

/** One life of the real manager, from its start to its being killed. Its queues start out paused. */
export class Incarnation {
  readonly manager: ManagerProcess;
  readonly registry: Registry;
  /** By the controller's name. */
  readonly queues = new Map<string, ScheduledQueue>();
  readonly running = new Set<RunningReconcile>();
  isAlive = true;
  private readonly copies = new ReadOnlyCopies();

  constructor(private readonly options: IncarnationOptions) {
    const { clock, controllers, transport, interference } = options;
    this.registry = createEnvironment(options.manager).registry;
    this.manager = new ManagerProcess(
      {
        ...options.manager,
        clock,
        controllers: controllers.map((controller) => this.reportingTaskErrors(controller)),
        registry: this.registry,
        freezeObjects: true,
        // Watches here never go half open, and the cluster says when a kind arrives, so days pass cheaply.
        timing: { watchIdleTimeout: Infinity, recheckInterval: Infinity },
      },
      {
        transport,
        reconcileHooks: [this.audited, ...(interference ? [interference.aroundReconcile] : [])],
        requestHooks: [this.whileAlive],
        scheduler: ({ name }, scheduled) => {
          scheduled.queue.setPaused(true);
          this.queues.set(name, scheduled);
          if (interference) scheduled.defers = (key) => interference.defers({ controller: name, key });
        },
      },
    );
  }

  get hasQueuedWork(): boolean {
    return [...this.queues.values()].some(({ queue }) => queue.depth > 0);
  }

  /** Whether several keys are due or at work, or one has several calls under way. */
  get isBusyWithSeveral(): boolean {
    const keys = [...this.queues.values()].reduce(
      (sum, { queue }) => sum + queue.depth + queue.activeWorkers,
      0,
    );
    return keys > 1 || this.running.size > 1 || [...this.running].some(({ audit }) => audit.openCalls > 1);
  }

  /** Resolves long before the caches have synced, and so before any reconcile could start. */
  async start(): Promise<void> {
    await Promise.race([this.manager.start(), this.manager.opened]);
  }

  /** The object of this controller's key, as all of its controllers see it. */
  explain(controller: string, key: string): Explanation | undefined {
    const kind = this.options.controllers.find(({ name }) => name === controller)?.declarations.primary.kind;
    return kind && this.manager.explain(kind, nameFromKey(key));
  }

  setPaused(paused: boolean): void {
    for (const { queue } of this.queues.values()) queue.setPaused(paused);
  }

  /** As SIGKILL would: nothing drains and nothing is flushed. */
  kill(): void {
    this.isAlive = false;
    this.manager.kill();
  }

  /** Sees which reconciles run, whether they sleep, and their mistakes. */
  private readonly audited: ReconcileHook = async (call, next) => {
    const { controller, key, trigger, object, context, ownersOf } = call;
    const audit = new ReconcileAudit(this.copies);
    const running = { controller, key, audit, clock: new ObservedClock(this.options.clock) };
    this.running.add(running);
    const report = await next({
      ...call,
      object: audit.lend(object),
      context: {
        ...context,
        clock: running.clock,
        cache: audit.watch(context.cache),
        client: audit.watch(context.client),
      },
      ownersOf: (copy) => ownersOf(this.copies.originalOf(copy)),
    });
    this.running.delete(running);
    const { deeds, reads, ...ended } = report;
    if (this.isAlive) this.options.onReconcile({ controller, key, trigger, ...ended }, audit);
    return report;
  };

  /** After a kill nothing gets through, not even the response to the request being served. */
  private readonly whileAlive: RequestHook = async (request, next) => {
    const response = this.isAlive ? await next(request) : undefined;
    if (!response || !this.isAlive) throw new Error('the manager has been stopped');
    return response;
  };

  private reportingTaskErrors({ name, definition }: DefinedController): DefinedController {
    const tasks = definition.tasks?.map((task): Task => ({
      ...task,
      run: async (context) => {
        try {
          await task.run(context);
        } catch (error) {
          if (!context.signal.aborted)
            this.options.onTaskError(`Task "${task.name}" of controller "${name}" failed`, error);
          throw error;
        }
      },
    }));
    return new DefinedController(definition, tasks);
  }
}
