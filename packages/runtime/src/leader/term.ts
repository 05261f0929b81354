import type { Clock } from '../time/clock';

export interface TermListener {
  began(): void;
  ended(cause: string): void;
}

/** The time for which a Lease lets this process act. */
export class Term {
  private current: { readonly validUntil: number; readonly cancelExpiry: () => void } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly listener: TermListener,
  ) {}

  /** Goes by the clock, because a process that was frozen runs other callbacks before its expiry timer. */
  get isRunning(): boolean {
    return this.current !== undefined && this.clock.monotonic() < this.current.validUntil;
  }

  extend(validUntil: number): void {
    const expire = (): void => this.end('it was not renewed in time');
    // After a gap, work from the old term must be aborted even though the lease is ours again.
    if (!this.isRunning) expire();
    const remaining = validUntil - this.clock.monotonic();
    if (remaining <= 0) return;
    const isNew = !this.current;
    this.current?.cancelExpiry();
    this.current = { validUntil, cancelExpiry: this.clock.setTimer(remaining, expire) };
    if (isNew) this.listener.began();
  }

  end(cause: string): void {
    if (!this.current) return;
    this.cancel();
    this.listener.ended(cause);
  }

  /** Ends it without telling the listener. */
  cancel(): void {
    this.current?.cancelExpiry();
    this.current = undefined;
  }
}
