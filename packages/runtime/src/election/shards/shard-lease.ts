import type { Lease } from '../../kind/built-in';
import type { Candidate } from '../candidate';
import { LeaseRecord } from '../lease-record';
import { inGroup } from '../lease-marks';
import { LeaseHold } from '../lease-hold';

export interface ShardListener {
  /** `cause` is given when the shard was lost and not handed over. */
  ended(shard: number, cause?: string): void;
  /** Its last reconcile has ended, so the Lease can be released. */
  drained(): void;
}

/** What one look at the Leases found. */
export interface Round {
  readonly leases: ReadonlyMap<string, Lease>;
  /** Before the request. Holds count from here, since that is how old the main Lease's word may be. */
  readonly startedAt: number;
  readonly signal: AbortSignal;
}

export function shardLeasePrefix(mainLease: string): string {
  return `${mainLease}-shard-`;
}

/** This replica's side of one shard's Lease. */
export class ShardLease {
  readonly record: LeaseRecord;
  hold: LeaseHold | undefined;
  private renewedAt = -Infinity;
  private fencing: Promise<void> | undefined;
  /** The latest hold, unless all of its work is known to have ended. The Lease must then expire. */
  private unsettled: LeaseHold | undefined;
  /** Covers every past hold: a reconcile that ignores its signal can outlast the next one too. */
  private reconcilesEnded = Promise.resolve();

  constructor(
    readonly shard: number,
    private readonly candidate: Candidate,
    private readonly drainMs: number,
    private readonly listener: ShardListener,
  ) {
    this.record = new LeaseRecord(`${shardLeasePrefix(candidate.settings.lease.name)}${shard}`, candidate);
  }

  observe({ leases }: Round): void {
    this.record.observe(leases.get(this.record.name));
    if (this.record.isOurs) return;
    this.renewedAt = -Infinity;
    this.endHold(`its Lease names ${this.record.holder ?? 'nobody'}`);
  }

  /** Acquires the Lease if it is free, and renews it when that is due. */
  async claim({ leases, startedAt, signal }: Round): Promise<void> {
    const { record } = this;
    const { settings } = this.candidate;
    const existing = leases.get(record.name);
    if (this.fencing || (record.liveHolder && !record.isOurs)) return;
    if (existing && this.isRenewed && startedAt - this.renewedAt < settings.retryMs) return;
    await record.claim(existing, signal, inGroup(existing, settings));
    this.renewedAt = startedAt;
    this.hold?.extend(this.validUntil);
  }

  /** Begins a hold if the Lease has just been acquired, and says whether it did. */
  begin(): boolean {
    if (this.hold || !this.isRenewed) return false;
    this.hold = new LeaseHold(this.candidate.clock, this.validUntil, (cause) => this.endHold(cause));
    this.unsettled = this.hold;
    return true;
  }

  /** Hands the shard over, across as many rounds as its reconciles need. */
  async letGo({ leases, signal }: Round): Promise<void> {
    void this.drain();
    const { holder, liveHolder, isOurs, name } = this.record;
    const existing = leases.get(name);
    // Clearing an expired Lease tells a newcomer, which has not watched it for long enough to know.
    if (existing && holder && (!liveHolder || (isOurs && !this.unsettled)))
      await this.record.release(existing, signal);
  }

  /** Resolves once no reconcile of the shard can write. The Lease is renewed no more. */
  drain(): Promise<void> {
    const { hold } = this;
    if (hold) return (this.fencing ??= hold.fence(this.drainMs).then(() => this.handOver(hold)));
    this.renewedAt = -Infinity;
    return Promise.resolve();
  }

  /** As a kill would. */
  abort(): void {
    this.renewedAt = -Infinity;
    this.hold?.end('the manager is stopping');
  }

  private get validUntil(): number {
    return this.renewedAt + this.candidate.settings.renewDeadlineMs;
  }

  private get isRenewed(): boolean {
    return this.candidate.clock.monotonic() < this.validUntil;
  }

  private handOver(hold: LeaseHold): void {
    if (this.hold !== hold) return;
    this.renewedAt = -Infinity;
    this.endHold();
    void this.reconcilesEnded.then(() => {
      if (this.unsettled === hold) this.unsettled = undefined;
      this.listener.drained();
    });
  }

  private endHold(cause?: string): void {
    const { hold } = this;
    if (!hold) return;
    this.hold = undefined;
    this.fencing = undefined;
    this.reconcilesEnded = this.reconcilesEnded.then(() => hold.reconcilesEnded());
    hold.end(`shard ${this.shard} is no longer held: ${cause ?? 'it is being handed over'}`);
    this.listener.ended(this.shard, cause);
  }
}
