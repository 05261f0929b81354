import { InterruptedError } from '../controller/errors';
import type { Environment } from '../environment';
import type { Authority } from '../leader/leadership';
import { endsWithin } from '../time/clock';
import { AbortScope } from '../time/scope';

function track<T>(pending: Set<Promise<unknown>>, work: Promise<T>): Promise<T> {
  const forget = (): boolean => pending.delete(work);
  pending.add(work);
  work.then(forget, forget);
  return work;
}

/** One unbroken stretch in which this replica holds one shard. Its reconciles belong to it, and end with it. */
export class Tenure implements Authority {
  private phase: 'open' | 'draining' | 'fenced' = 'open';
  private readonly scope = new AbortScope();
  private readonly passes = new Set<Promise<unknown>>();
  private readonly writes = new Set<Promise<unknown>>();

  constructor(
    readonly shard: number,
    private readonly isLeaseValid: () => boolean,
  ) {}

  get signal(): AbortSignal {
    return this.scope.signal;
  }

  /** Whether a reconcile may start. */
  get isOpen(): boolean {
    return this.phase === 'open' && this.isLeader();
  }

  /** Whether a write may start. */
  isLeader(): boolean {
    return this.phase !== 'fenced' && !this.signal.aborted && this.isLeaseValid();
  }

  trackPass<T>(pass: Promise<T>): Promise<T> {
    return track(this.passes, pass);
  }

  trackWrite<T>(write: Promise<T>): Promise<T> {
    return track(this.writes, write);
  }

  /**
   * Lets running reconciles finish briefly, and then refuses their writes. It resolves once those on
   * their way are answered: aborting one would not keep it from landing under the next holder.
   */
  async fence({ clock, timing }: Environment): Promise<void> {
    this.phase = 'draining';
    await endsWithin(clock, timing.drainTimeout, this.passesEnded());
    this.phase = 'fenced';
    await Promise.allSettled(this.writes);
  }

  async passesEnded(): Promise<void> {
    await Promise.allSettled(this.passes);
  }

  end(cause: string): void {
    this.scope.abort(new InterruptedError(`shard ${this.shard} is no longer held: ${cause}`));
  }
}
