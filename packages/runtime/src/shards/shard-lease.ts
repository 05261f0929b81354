import type { Environment } from '../environment';
import type { Lease } from '../kind/built-in';
import { type Candidate, LeaseRecord } from '../leader/lease-record';
import { Term } from '../leader/term';
import { inGroup } from './publication';
import { Tenure } from './tenure';

export interface ShardListener {
  /** `cause` is given when the shard was lost and not handed over. */
  ended(shard: number, cause?: string): void;
  /** Its last reconcile has ended, so the Lease can be released. */
  drained(): void;
}

/** What one look at the Leases found. */
export interface Round {
  readonly leases: ReadonlyMap<string, Lease>;
  /** Before the request. Terms count from here, since that is how old the main Lease's word may be. */
  readonly startedAt: number;
  readonly signal: AbortSignal;
}

export function shardLeasePrefix(mainLease: string): string {
  return `${mainLease}-shard-`;
}

/** This replica's side of one shard's Lease. */
export class ShardLease {
  readonly record: LeaseRecord;
  tenure: Tenure | undefined;
  private readonly term: Term;
  private renewedAt = -Infinity;
  private fencing: Promise<void> | undefined;
  /** The latest tenure, unless all of its work is known to have ended. The Lease must then expire. */
  private unsettled: Tenure | undefined;
  /** Covers every past tenure: a pass that ignores its signal can outlast the next one too. */
  private passesEnded = Promise.resolve();

  constructor(
    private readonly shard: number,
    private readonly candidate: Candidate,
    private readonly env: Environment,
    private readonly listener: ShardListener,
  ) {
    this.record = new LeaseRecord(`${shardLeasePrefix(candidate.election.lease.name)}${shard}`, candidate);
    this.term = new Term(env.clock, { began: () => undefined, ended: (cause) => this.endTenure(cause) });
  }

  observe({ leases }: Round): void {
    this.record.observe(leases.get(this.record.name));
    if (!this.record.isOurs) this.term.end(`its Lease names ${this.record.holder ?? 'nobody'}`);
  }

  /** Acquires the Lease if it is free, and renews it when that is due. */
  async hold({ leases, startedAt, signal }: Round): Promise<void> {
    const { record, term } = this;
    const { election } = this.candidate;
    const { retryMs, renewDeadlineMs } = election;
    const existing = leases.get(record.name);
    if (this.fencing || (record.liveHolder && !record.isOurs)) return;
    if (existing && term.isRunning && startedAt - this.renewedAt < retryMs) return;
    await record.claim(existing, signal, inGroup(existing, election));
    this.renewedAt = startedAt;
    term.extend(startedAt + renewDeadlineMs);
  }

  /** The new tenure, if the Lease has just been acquired. */
  begin(): Tenure | undefined {
    if (this.tenure || !this.term.isRunning) return undefined;
    this.tenure = new Tenure(this.shard, () => this.term.isRunning);
    this.unsettled = this.tenure;
    return this.tenure;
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
    const { tenure } = this;
    if (!tenure) {
      this.term.cancel();
      return Promise.resolve();
    }
    return (this.fencing ??= tenure.fence(this.env).then(() => this.handOver(tenure)));
  }

  /** As a kill would. */
  abort(): void {
    this.term.cancel();
    this.tenure?.end('the manager is stopping');
  }

  private handOver(tenure: Tenure): void {
    if (this.tenure !== tenure) return;
    this.term.cancel();
    this.endTenure();
    void this.passesEnded.then(() => {
      if (this.unsettled === tenure) this.unsettled = undefined;
      this.listener.drained();
    });
  }

  private endTenure(cause?: string): void {
    const { tenure } = this;
    if (!tenure) return;
    this.tenure = undefined;
    this.fencing = undefined;
    this.passesEnded = this.passesEnded.then(() => tenure.passesEnded());
    tenure.end(cause ?? 'it is being handed over');
    this.listener.ended(this.shard, cause);
  }
}
