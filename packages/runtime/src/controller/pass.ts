import { ConflictError } from '../client/errors';
import { isError } from '../log/error-message';
import { LazyChild } from '../log/lazy-child';
import type { Logger } from '../log/logger';
import type { Round } from '../loops/round';
import { keyOf, type KubeObject } from '../object/object';
import type { Slot } from '../queue/worker-pool';
import type { Tenure } from '../shards/tenure';
import type { StatusPlanner } from '../status/planner';
import { AbortScope } from '../time/scope';
import { formatDuration } from '../value/duration';
import { Activity } from './activity';
import type { DefinedController } from './controller';
import type { PassOutcome } from './controller-metrics';
import type { Dependencies } from './dependencies';
import { DeadlineError, InterruptedError, TerminalError } from './errors';
import type { Workplace } from './workplace';

export interface PassRequest {
  readonly object: KubeObject;
  /** What made the key due. */
  readonly trigger: string;
  readonly dependencies: Dependencies;
  readonly slot: Slot;
  readonly signal: AbortSignal;
  readonly tenure: Tenure | undefined;
  readonly round: Round;
  readonly statusPlanner: () => StatusPlanner;
  readonly onDeadline: () => void;
}

/** How one reconcile went. */
export interface PassReport {
  readonly controller: string;
  readonly key: string;
  readonly trigger: string;
  /** Each as `verb Kind namespace/name [subresource]`. */
  readonly writes: readonly string[];
  /** `requeue` is a conflict or an interruption: it is retried, but is no error. */
  readonly outcome: PassOutcome;
  readonly requeueAfterMs?: number;
  readonly error?: unknown;
  readonly terminal: boolean;
  readonly timedOut: boolean;
  readonly durationMs: number;
}

/** Reconciles one object once. Whatever the reconciler throws ends up in the report. */
export async function runPass(
  controller: DefinedController,
  workplace: Workplace,
  request: PassRequest,
): Promise<PassReport> {
  const { object, trigger, dependencies, slot, tenure, round, statusPlanner } = request;
  const { clock, random } = workplace.connection.env;
  const { primary } = workplace.declarations;
  const { timeoutMs } = controller.settings;
  const key = keyOf(object);
  const { name, namespace } = object.metadata;
  const log = new LazyChild(workplace.log, {
    name,
    ...(namespace && { namespace }),
    reconcileId: random().toString(36).slice(2, 10),
  });

  const abort = new AbortScope(request.signal, tenure?.signal).abortAfter(clock, timeoutMs, () => {
    request.onDeadline();
    return new DeadlineError(`the reconcile took longer than ${formatDuration(timeoutMs)}`);
  });
  const activity = new Activity(workplace, abort.signal, { object, dependencies, tenure, round });
  const current = (): KubeObject | undefined => workplace.views.informerFor(primary).store.get(key);
  const startedAt = clock.monotonic();

  let result: Pick<PassReport, 'outcome' | 'requeueAfterMs' | 'error'>;
  try {
    const requeueAfterMs = await controller.run(object, {
      // Here and below the spread comes last: on Node 20, a literal that starts with one leaves garbage in old space.
      context: { offload: (work) => slot.lend(work), ...activity.context(log) },
      current,
      statusPlanner,
      ownersOf: (version) => workplace.connection.fieldOwners.of(version),
      kind: workplace.views.informerFor(primary).kind,
      onSkippedWrite: () => activity.skippedWrite(primary.kind),
    });
    result = { outcome: requeueAfterMs === undefined ? 'success' : 'requeue_after', requeueAfterMs };
  } catch (error) {
    const isInterrupted =
      error instanceof InterruptedError || request.signal.aborted || tenure?.signal.aborted;
    const isRoutine = error instanceof ConflictError || isInterrupted;
    result = { outcome: isRoutine ? 'requeue' : 'error', error };
  }
  const timedOut = abort.signal.reason instanceof DeadlineError;
  // A reconciler that swallows the abort has still not finished its work.
  if (timedOut && result.outcome !== 'error') result = { outcome: 'error', error: abort.signal.reason };
  // Work that it left behind must not write while the key's next pass runs.
  abort.abort(ENDED);

  const report = {
    controller: controller.name,
    key,
    trigger,
    writes: activity.writes,
    timedOut,
    terminal: result.error instanceof TerminalError,
    durationMs: clock.monotonic() - startedAt,
    ...result,
  };
  logPass(log, report);
  return report;
}

const ENDED = new InterruptedError('the reconcile has ended; await what it starts');

function logPass(
  log: Logger,
  { trigger, writes, outcome, requeueAfterMs, error, terminal, durationMs }: PassReport,
): void {
  if (outcome === 'error') {
    // These are nearly always bugs, which only a stack locates.
    const isBug = isError(error) && (error.name === 'TypeError' || error.name === 'ReferenceError');
    log.error(terminal ? 'Reconcile failed and will not be retried' : 'Reconcile failed', {
      error,
      ...(isBug && { stack: error.stack }),
    });
  }
  log.debug('Reconciled', {
    trigger,
    writes,
    outcome,
    requeueAfterMs,
    error,
    durationMs: Math.round(durationMs),
  });
}
