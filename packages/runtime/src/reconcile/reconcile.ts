import type { Informer } from '../cache/informer';
import type { Connection } from '../client/connection';
import type { CleanupResult, ReconcileContext, ReconcileResult } from '../definition/context';
import type { DefinedController } from '../definition/controller';
import type { Hold } from '../election/election';
import { ConflictError, DeadlineError, InterruptedError, TerminalError } from '../errors';
import { withHooks } from '../hook';
import type { Logger } from '../log/logger';
import { type KnownKeys, unknownKeyIn } from '../object/known-keys';
import { nameOf } from '../object/object';
import type { Verdict } from '../queue/work-queue';
import type { Slot } from '../queue/worker-pool';
import { AbortScope } from '../time/scope';
import { formatDuration, parseDuration } from '../value/duration';
import { describeCause } from './causes';
import type { ContextFactory, ReconcileTools } from './context-factory';
import type { ReconcileCall, ReconcileHook, ReconcileReport } from './hook';
import type { KeyMemory } from './key-memory';
import { PrimaryWriter } from './primary-writer';
import type { ProblemReporter } from './problem-reporter';
import type { Pruner } from './pruner';
import { StatusWriter } from './status-writer';

/** A key's turn on a worker. */
export interface Turn {
  readonly hold: Hold;
  /** Aborts when the controller stops or has to wait. */
  readonly signal: AbortSignal;
  readonly slot: Slot;
  /** How often in a row the key has failed before. */
  readonly failures: number;
}

const RESULT_KEYS: KnownKeys<ReconcileResult> = { status: true, requeueAfter: true, prune: true };
const CLEANUP_KEYS: KnownKeys<CleanupResult> = { status: true, requeueAfter: true, pending: true };
const ENDED = new InterruptedError('the reconcile has ended; await what it starts');

/** Runs one controller's reconciles. The methods stand in the order in which one goes through them. */
export class Reconciler {
  constructor(
    private readonly controller: DefinedController,
    private readonly primary: Informer,
    private readonly memory: KeyMemory,
    private readonly contexts: ContextFactory,
    private readonly pruner: Pruner,
    private readonly problems: ProblemReporter,
    private readonly hooks: readonly ReconcileHook[],
    private readonly connection: Connection,
    private readonly log: Logger,
  ) {}

  /** From a key to what the queue should do with it next. It never rejects. */
  async reconcile(key: string, turn: Turn): Promise<Verdict> {
    const { hold, signal, slot, failures } = turn;
    const { controller, memory, problems } = this;
    const { env, fieldOwners } = this.connection;
    const object = this.primary.store.get(key);
    if (!object) return this.forget(key);
    const wait = memory.brakes.waitOf(key);
    if (wait?.isNews) problems.looping(object, wait.loop);
    if (wait) return { afterMs: wait.waitMs };

    const causes = memory.takeCauses(key);
    const trigger = describeCause(causes.list[0]);
    const readSet = memory.renewReadSet(key);
    const footprint = memory.brakes.begin(key);
    const log = this.log.child({
      ...nameOf(object),
      reconcileId: env.random().toString(36).slice(2, 10),
    });
    const scope = new AbortScope(signal, hold.signal).abortAfter(env.clock, controller.timeoutMs, () => {
      problems.overdue(object, controller.timeoutMs);
      return new DeadlineError(`the reconcile took longer than ${formatDuration(controller.timeoutMs)}`);
    });
    const tools = this.contexts.forReconcile(
      { object, hold, readSet, footprint, slot, strays: memory.strays },
      scope,
      log,
    );
    const { context, ownWrites } = tools;

    const run = withHooks(this.hooks, async (call): Promise<ReconcileReport> => {
      const startedAt = env.clock.monotonic();
      let result = await this.converge(call, turn, tools).then(succeeded, (error: unknown) =>
        failed(error, signal.aborted || hold.signal.aborted),
      );
      const timedOut = scope.reason instanceof DeadlineError;
      // A reconciler that swallows the abort has still not finished its work.
      if (timedOut && result.outcome !== 'error') result = failed(scope.reason, false);
      // Work that it left behind must not write while the key's next reconcile runs.
      scope.abort(ENDED);
      const { log: writes, deeds } = ownWrites;
      const durationMs = env.clock.monotonic() - startedAt;
      // The spread comes last: on Node 20, a literal that starts with one leaves garbage in old space.
      return { writes, deeds, reads: readSet.reads, durationMs, timedOut, ...result };
    });
    const ownersOf: ReconcileCall['ownersOf'] = (version) => fieldOwners.of(version);
    const report = await hold.track(
      run({ controller: controller.name, key, trigger, causes, failures, object, context, ownersOf }),
      'reconcile',
    );
    problems.logReconcile(log, trigger, report);
    const isInDoubt = memory.brakes.end(key, footprint, report.requeueAfterMs, () => readSet.end());

    const now = this.primary.store.get(key);
    if (!now) return this.forget(key);
    // Its own write wakes nobody, but a reconcile that deleted its object has yet to clean up.
    if (now.metadata.deletionTimestamp && !object.metadata.deletionTimestamp) memory.enqueue(key, 'deletion');
    const hasFailed = report.outcome === 'error' || report.outcome === 'requeue';
    if (hasFailed) problems.failed(now, report, failures + 1);
    return hasFailed && !report.terminal
      ? { retry: true }
      : { afterMs: isInDoubt ? 0 : report.requeueAfterMs };
  }

  /** Finalizers, then the author's `reconcile` or cleanup, then pruning and status. Resolves to the requeue delay. */
  private async converge(
    call: ReconcileCall,
    turn: Turn,
    tools: ReconcileTools,
  ): Promise<number | undefined> {
    const { definition } = this.controller;
    const { finalizers = [], reconcileDeleted } = definition;
    const { deletionTimestamp, finalizers: present = [], uid } = call.object.metadata;
    const primary = new PrimaryWriter(this.primary, call);
    const status = new StatusWriter(
      primary,
      () => this.memory.statusPlannerOf(call.key, uid),
      () => tools.ownWrites.skippedWrite(primary.view.kind, nameOf(call.object), 'status'),
    );
    // Not by a spread, which would make the context's signal.
    const context: ReconcileContext = Object.assign(call.context, {
      saveStatus: (update: unknown) => status.save(update),
      addFinalizer: async (...names: string[]) => primary.addFinalizers(this.declaredFinalizers(names)),
    });

    let result: ReconcileResult | undefined;
    try {
      if (this.memory.strays) await this.memory.strays.reclaim(call, turn);
      if (deletionTimestamp && (!reconcileDeleted || finalizers.some(({ name }) => present.includes(name)))) {
        result = await this.finalize(primary, status, context);
      } else {
        const automatic = deletionTimestamp ? [] : finalizers.filter(({ onDemand }) => !onDemand);
        await primary.addFinalizers(automatic.map(({ name }) => name));
        result = (await definition.reconcile(primary.object, context)) ?? undefined;
        assertKnownKeys(result, RESULT_KEYS);
        if (result?.prune) await this.pruner.prune(call, tools, result.prune);
      }
    } catch (error) {
      const isAboutObject = !(error instanceof ConflictError) && !context.signal.aborted;
      // eslint-disable-next-line @typescript-eslint/no-confusing-void-expression -- the status's type is erased here
      const update = isAboutObject ? definition.statusOnError?.(primary.object, error, context) : undefined;
      await status.finish(update).catch((cause: unknown) => {
        // No retry would follow, and the object would never say what is wrong with it.
        if (error instanceof TerminalError) {
          context.log.warn('Cannot save the status for a terminal error', { error });
          throw cause;
        }
        context.log.warn('Cannot save the status', { error: cause });
      });
      throw error;
    }
    await status.finish(result?.status);
    return result?.requeueAfter === undefined ? undefined : parseDuration(result.requeueAfter);
  }

  /** Returns the result of the first cleanup that is still pending. */
  private async finalize(
    primary: PrimaryWriter,
    status: StatusWriter,
    context: ReconcileContext,
  ): Promise<CleanupResult | undefined> {
    for (const { name, cleanup } of this.controller.definition.finalizers ?? []) {
      if (!primary.object.metadata.finalizers?.includes(name)) continue;
      const result = await cleanup(primary.object, context);
      assertKnownKeys(result, CLEANUP_KEYS);
      if (result?.pending) return result;
      // In this order, because removing the last finalizer removes the object.
      await status.finish(result?.status);
      await primary.removeFinalizer(name);
    }
    return undefined;
  }

  private declaredFinalizers(names: readonly string[]): readonly string[] {
    const { name: controller, finalizerNames } = this.controller;
    const unknown = names.find((name) => !finalizerNames.includes(name));
    if (unknown === undefined) return names;
    throw new TerminalError(
      `controller "${controller}" has no finalizer "${unknown}": add it to \`finalizers\``,
    );
  }

  private forget(key: string): Verdict {
    this.memory.forget(key);
    return {};
  }
}

type Result = Pick<ReconcileReport, 'outcome' | 'requeueAfterMs' | 'error' | 'terminal'>;

function succeeded(requeueAfterMs: number | undefined): Result {
  return {
    outcome: requeueAfterMs === undefined ? 'success' : 'requeue_after',
    requeueAfterMs,
    terminal: false,
  };
}

function failed(error: unknown, isInterrupted: boolean): Result {
  const isRoutine = isInterrupted || error instanceof InterruptedError || error instanceof ConflictError;
  return { outcome: isRoutine ? 'requeue' : 'error', error, terminal: error instanceof TerminalError };
}

function assertKnownKeys(result: unknown, known: object): void {
  const problem = unknownKeyIn(result, known);
  if (problem) throw new TerminalError(`the result has ${problem}`);
}
