import { setMaxListeners } from 'node:events';
import type { Clock } from './clock';

type Follow = (reason: unknown) => void;

/** Emptied when it leaves its Set, whose discarded tables would keep an ended reconcile until a full collection. */
interface Follower {
  follow: Follow | undefined;
}

/** On a scope's own signal. Node's listeners cost more to add and remove than many a reconcile does. */
const FOLLOWERS = Symbol('followers');

type Followed = AbortSignal & { readonly [FOLLOWERS]?: Set<Follower> };

/** Calls back when the signal aborts, or at once if it has. Returns a function that cancels. */
export function onAbort(signal: Followed, follow: Follow): () => void {
  if (signal.aborted) follow(signal.reason);
  const follower: Follower = { follow };
  const followers = signal[FOLLOWERS]?.add(follower);
  if (followers) {
    return () => {
      followers.delete(follower);
      follower.follow = undefined;
    };
  }
  const listener = (): void => follow(signal.reason);
  signal.addEventListener('abort', listener);
  return () => signal.removeEventListener('abort', listener);
}

/**
 * An abort signal that follows its parents and an optional deadline. Unlike `AbortSignal.any`, it
 * lets go of long-lived parents when closed, and takes its time from a `Clock`.
 */
export class AbortScope {
  /** Undefined until it has aborted. */
  reason: unknown;
  private made: { readonly controller: AbortController; readonly followers: Set<Follower> } | undefined;
  private readonly detach: (() => void)[] = [];
  private cancelDeadline: (() => void) | undefined;

  constructor(...parents: readonly (AbortSignal | undefined)[]) {
    for (const parent of parents) if (parent) this.detach.push(onAbort(parent, (reason) => this.end(reason)));
  }

  /** Made when first asked for: it costs more than a reconcile that has nothing to do. */
  get signal(): AbortSignal {
    if (this.made) return this.made.controller.signal;
    const { controller, followers } = (this.made = {
      controller: new AbortController(),
      followers: new Set<Follower>(),
    });
    // Users' requests may all listen, so Node's leak warning at ten would be a false alarm.
    setMaxListeners(Number.MAX_SAFE_INTEGER, controller.signal);
    if (this.reason !== undefined) controller.abort(this.reason);
    return Object.assign(controller.signal, { [FOLLOWERS]: followers });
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
    this.end(reason);
    this.cancelDeadline?.();
  }

  /** Releases the timer and the listeners without aborting. */
  close(): void {
    this.cancelDeadline?.();
    this.leaveParents();
  }

  /** The deadline stays, since work that ignores its signal must still be reported. */
  private end(reason: unknown): void {
    this.leaveParents();
    if (this.reason !== undefined) return;
    this.reason = reason;
    this.made?.controller.abort(reason);
    for (const { follow } of this.made?.followers ?? []) follow?.(reason);
  }

  private leaveParents(): void {
    for (const detach of this.detach.splice(0)) detach();
  }
}

/** Rejects as soon as the signal aborts, even if `work`, which others may share, goes on. */
export function untilAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = onAbort(signal, (reason) =>
      reject(reason instanceof Error ? reason : new Error('Aborted')),
    );
    void work.then(resolve, reject).then(cancel);
  });
}
