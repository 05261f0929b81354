import type { View } from '../cache/view';
import { ConflictError } from '../client/errors';
import { KubeClient } from '../client/kube-client';
import type { Authority } from '../leader/leadership';
import { isError, messageOf } from '../log/error-message';
import { describeLoop } from '../loops/report';
import type { Suspicion } from '../loops/suspicion';
import { keyOf, type KubeObject, nameOf } from '../object/object';
import { formatDuration } from '../value/duration';
import type { ControllerMetrics } from './controller-metrics';
import { InterruptedError } from './errors';
import type { PassReport } from './pass';
import type { Workplace } from './workplace';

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
export class Announcer {
  constructor(
    private readonly workplace: Workplace,
    private readonly metrics: ControllerMetrics,
    private readonly authorityOver: (key: string) => Authority | undefined,
  ) {}

  /** `failures` includes this one. */
  failed(object: KubeObject, { error, terminal }: PassReport, failures: number): void {
    if (error instanceof InterruptedError) return;
    const isConflict = error instanceof ConflictError;
    if (!terminal && failures < (isConflict ? REPEATED_CONFLICTS : REPEATED_FAILURES)) return;
    if (isConflict) this.workplace.log.warn('Reconcile keeps conflicting', { ...nameOf(object), error });
    if (terminal)
      this.warn(object, 'ReconcileFailed', `Not retried until something changes: ${messageOf(error)}`);
    else this.warn(object, 'ReconcileFailing', publicMessageOf(error));
  }

  /** At the deadline itself, since a reconcile that ignores its signal may never end. */
  overdue(object: KubeObject, timeoutMs: number): void {
    this.metrics.timedOut();
    const message = `Reconcile has passed its deadline of ${formatDuration(timeoutMs)}`;
    this.workplace.log.error(message, { ...nameOf(object), key: keyOf(object) });
    this.warn(object, 'ReconcileTimedOut', message);
  }

  looping(object: KubeObject, loop: Suspicion): void {
    const { connection, declarations, log } = this.workplace;
    const message = `Slowing down: ${describeLoop(loop, declarations.controller, connection.fieldOwners)}`;
    this.metrics.looped(loop.rewrite?.kind ?? declarations.primary.kind);
    if (connection.isNews(`${keyOf(object)} ${message}`)) log.warn(message, { ...nameOf(object) });
    this.warn(object, 'ReconcileLoop', message);
  }

  /** The watch reports an object that has left its selector as deleted, so only a live read can tell. */
  async left(
    last: KubeObject,
    view: View,
    finalizers: readonly string[],
    signal: AbortSignal,
  ): Promise<void> {
    const { connection, declarations, log } = this.workplace;
    const held = ({ metadata }: KubeObject): string[] =>
      finalizers.filter((name) => metadata.finalizers?.includes(name));
    if (held(last).length === 0) return;
    try {
      const live = await new KubeClient(connection, declarations.controller).get(view.kind, last, { signal });
      if (!live || held(live).length === 0 || (view.selects(live) && view.shape(live))) return;
      const message =
        `Controller "${declarations.controller}" no longer selects this object (its view is ${view.toString()}), ` +
        `so a deletion will wait for the finalizer ${held(live).join(', ')}. ` +
        'Make it match again, or remove the finalizer to go without its cleanup';
      log.warn(message, { ...nameOf(live) });
      this.warn(live, 'FinalizerStranded', message);
    } catch (error) {
      if (!signal.aborted) log.warn('Cannot tell whether an object is gone', { ...nameOf(last), error });
    }
  }

  private warn(object: KubeObject, reason: string, message: string): void {
    const { events, declarations } = this.workplace;
    const authority = this.authorityOver(keyOf(object));
    if (authority) events.recorderFor(declarations.controller, authority).warning(object, reason, message);
  }
}
