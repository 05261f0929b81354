import type { Counter } from 'prom-client';
import type { Connection } from '../client/connection';
import { KubeClient } from '../client/kube-client';
import type { DefinedController } from '../definition/controller';
import type { Election } from '../election/election';
import { ConflictError, InterruptedError } from '../errors';
import type { EventSink } from '../events/event-sink';
import { resourceName } from '../kind/kind';
import { isError, messageOf } from '../log/error-message';
import type { Logger } from '../log/logger';
import { keyOf, type KubeObject, nameOf } from '../object/object';
import { formatDuration } from '../value/duration';
import type { ReconcileReport } from './hook';
import { describeLoop } from './loops/report';
import type { Suspicion } from './loops/suspicion';

/** With delays that double from 5 ms, these have lasted over half a second. */
const REPEATED_FAILURES = 8;
/** A conflict is routine, until this many reconciles in a row have failed. */
const REPEATED_CONFLICTS = 11;

/** JavaScript's own errors quote the value that they choked on, which may be a Secret's. More people read Events. */
function publicMessageOf(error: unknown): string {
  const isBuiltIn = isError(error) && /^(Syntax|Type|Range|Reference|URI)Error$/.test(error.name);
  return isBuiltIn
    ? `The reconcile threw a ${error.name}; the controller's log has the cause`
    : messageOf(error);
}

/** Says what goes wrong with an object where its owner looks, in its Events, and where operators do. */
export class ProblemReporter {
  private readonly countTimeout: () => void;
  private readonly loops: Counter;

  constructor(
    private readonly controller: DefinedController,
    private readonly election: Election,
    private readonly events: EventSink,
    private readonly connection: Connection,
    private readonly log: Logger,
  ) {
    const { metrics } = connection.env;
    this.countTimeout = metrics.series(
      'controller_runtime_reconcile_timeouts_total',
      'Reconciles that passed their deadline.',
      { controller: controller.name },
    );
    this.loops = metrics.counter({
      name: 'evenkeel_write_fights_total',
      help: 'Reconciles that had to wait because their key is in a loop.',
      labelNames: ['controller', 'resource'],
    });
  }

  logReconcile(log: Logger, trigger: string, report: ReconcileReport): void {
    const { writes, outcome, requeueAfterMs, error, terminal, durationMs, logFields } = report;
    if (outcome === 'error') {
      // These are nearly always bugs, which only a stack locates.
      const isBug = isError(error) && (error.name === 'TypeError' || error.name === 'ReferenceError');
      log.error(terminal ? 'Reconcile failed and will not be retried' : 'Reconcile failed', {
        error,
        ...(isBug && { stack: error.stack }),
        ...logFields,
      });
    }
    log.debug('Reconciled', {
      trigger,
      writes,
      outcome,
      requeueAfterMs,
      error,
      durationMs: Math.round(durationMs),
      ...logFields,
    });
  }

  /** `failures` includes this one. */
  failed(object: KubeObject, { error, terminal }: ReconcileReport, failures: number): void {
    if (error instanceof InterruptedError) return;
    const isConflict = error instanceof ConflictError;
    if (!terminal && failures < (isConflict ? REPEATED_CONFLICTS : REPEATED_FAILURES)) return;
    if (isConflict) this.log.warn('Reconcile keeps conflicting', { ...nameOf(object), error });
    if (terminal)
      this.warn(object, 'ReconcileFailed', `Not retried until something changes: ${messageOf(error)}`);
    else this.warn(object, 'ReconcileFailing', publicMessageOf(error));
  }

  /** At the deadline itself, since a reconcile that ignores its signal may never end. */
  overdue(object: KubeObject, timeoutMs: number): void {
    this.countTimeout();
    const message = `Reconcile has passed its deadline of ${formatDuration(timeoutMs)}`;
    this.log.error(message, { ...nameOf(object), key: keyOf(object) });
    this.warn(object, 'ReconcileTimedOut', message);
  }

  looping(object: KubeObject, loop: Suspicion): void {
    const { connection, log } = this;
    const { name: controller, declarations } = this.controller;
    const message = `Slowing down: ${describeLoop(loop, controller, connection.fieldOwners)}`;
    this.loops.inc({ controller, resource: resourceName(loop.rewrite?.kind ?? declarations.primary.kind) });
    if (connection.isNews(`${keyOf(object)} ${message}`)) log.warn(message, { ...nameOf(object) });
    this.warn(object, 'ReconcileLoop', message);
  }

  /** The watch reports an object that has left its selector as deleted, so only a live read can tell. */
  async left(last: KubeObject, signal: AbortSignal): Promise<void> {
    const { connection, log } = this;
    const { name: controller, declarations, finalizerNames: finalizers } = this.controller;
    const view = declarations.primary;
    const held = ({ metadata }: KubeObject): string[] =>
      finalizers.filter((name) => metadata.finalizers?.includes(name));
    if (held(last).length === 0) return;
    try {
      const live = await new KubeClient(connection, controller).get(view.kind, last, { signal });
      if (!live || held(live).length === 0 || (view.selects(live) && view.shape(live))) return;
      const message =
        `Controller "${controller}" no longer selects this object (its view is ${view.toString()}), ` +
        `so a deletion will wait for the finalizer ${held(live).join(', ')}. ` +
        'Make it match again, or remove the finalizer to go without its cleanup';
      log.warn(message, { ...nameOf(live) });
      this.warn(live, 'FinalizerStranded', message);
    } catch (error) {
      if (!signal.aborted) log.warn('Cannot tell whether an object is gone', { ...nameOf(last), error });
    }
  }

  private warn(object: KubeObject, reason: string, message: string): void {
    const hold = this.election.holdOn(keyOf(object));
    if (hold)
      this.events
        .recorderFor(this.controller.name, () => hold.assertValid())
        .warning(object, reason, message);
  }
}
