import { InterruptedError } from '../errors';
import { type Clock, endsWithin } from '../time/clock';
import { AbortScope } from '../time/scope';
import { type Hold, refuseWrite } from './election';

const NOT_RENEWED = 'it was not renewed in time';

/** The hold that a Lease gives, for as long as it is renewed. */
export class LeaseHold implements Hold {
  private readonly scope = new AbortScope();
  readonly signal: AbortSignal = this.scope.signal;
  private phase: 'open' | 'draining' | 'fenced' = 'open';
  private readonly pending = { reconcile: new Set<Promise<unknown>>(), write: new Set<Promise<unknown>>() };
  private cancelExpiry: () => void;

  constructor(
    private readonly clock: Clock,
    /** On the monotonic clock. */
    private validUntil: number,
    /** Must call `end`. */
    private readonly onExpiry: (cause: string) => void,
  ) {
    this.cancelExpiry = this.setExpiry();
  }

  /** Goes by the clock, because a process that was frozen runs other callbacks before its expiry timer. */
  get isValid(): boolean {
    return this.phase !== 'fenced' && this.clock.monotonic() < this.validUntil;
  }

  get isOpen(): boolean {
    return this.phase === 'open' && this.isValid;
  }

  assertValid(): void {
    if (!this.isValid) refuseWrite();
  }

  track<T>(work: Promise<T>, sort: 'reconcile' | 'write'): Promise<T> {
    const forget = (): boolean => this.pending[sort].delete(work);
    this.pending[sort].add(work);
    work.then(forget, forget);
    return work;
  }

  /** After a gap it expires instead: its work must be aborted even though the Lease is ours again. */
  extend(validUntil: number): void {
    this.cancelExpiry();
    if (this.clock.monotonic() >= this.validUntil) this.onExpiry(NOT_RENEWED);
    else {
      this.validUntil = validUntil;
      this.cancelExpiry = this.setExpiry();
    }
  }

  /**
   * Lets running reconciles finish briefly, and then refuses their writes. It resolves once those on
   * their way are answered: aborting one would not keep it from landing under the next holder.
   */
  async fence(drainMs: number): Promise<void> {
    this.phase = 'draining';
    await endsWithin(this.clock, drainMs, this.reconcilesEnded());
    this.phase = 'fenced';
    await Promise.allSettled(this.pending.write);
  }

  async reconcilesEnded(): Promise<void> {
    await Promise.allSettled(this.pending.reconcile);
  }

  end(cause: string): void {
    this.phase = 'fenced';
    this.cancelExpiry();
    this.scope.abort(new InterruptedError(cause));
  }

  private setExpiry(): () => void {
    return this.clock.setTimer(this.validUntil - this.clock.monotonic(), () => this.onExpiry(NOT_RENEWED));
  }
}
