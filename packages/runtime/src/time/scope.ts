import { setMaxListeners } from 'node:events';
import type { Clock } from './clock';

/**
 * An abort signal that follows its parents and an optional deadline. Unlike `AbortSignal.any`, it
 * lets go of long-lived parents when closed, and takes its time from a `Clock`.
 */
export class AbortScope {
  private readonly controller = new AbortController();
  private readonly detach: (() => void)[] = [];
  private cancelDeadline: (() => void) | undefined;
  readonly signal: AbortSignal = this.controller.signal;

  constructor(...parents: readonly (AbortSignal | undefined)[]) {
    // Every request in flight listens, so Node's leak warning at ten would be a false alarm.
    setMaxListeners(Number.MAX_SAFE_INTEGER, this.signal);
    for (const parent of parents) {
      if (!parent) continue;
      // The deadline stays, since work that ignores its signal must still be reported.
      const follow = (): void => {
        this.controller.abort(parent.reason);
        this.leaveParents();
      };
      if (parent.aborted) follow();
      parent.addEventListener('abort', follow);
      this.detach.push(() => parent.removeEventListener('abort', follow));
    }
  }

  /** Undefined until it has aborted. */
  get reason(): unknown {
    return this.signal.reason;
  }

  /** Aborts after the delay. A later call replaces the deadline. */
  abortAfter(clock: Clock, delayMs: number, reason: () => Error): this {
    this.cancelDeadline?.();
    this.cancelDeadline = clock.setTimer(delayMs, () => this.abort(reason()));
    return this;
  }

  clearDeadline(): void {
    this.cancelDeadline?.();
  }

  abort(reason: Error): void {
    this.controller.abort(reason);
    this.close();
  }

  /** Releases the timer and the listeners without aborting. */
  close(): void {
    this.cancelDeadline?.();
    this.leaveParents();
  }

  private leaveParents(): void {
    for (const detach of this.detach.splice(0)) detach();
  }
}

/** Rejects as soon as the signal aborts, even if `work`, which others may share, goes on. */
export function untilAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason instanceof Error ? signal.reason : new Error('Aborted'));
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
