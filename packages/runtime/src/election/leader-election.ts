import { Subject } from 'rxjs';
import type { Client } from '../client/client';
import { hasCode } from '../errors';
import type { Environment } from '../environment';
import { Lease } from '../kind/built-in';
import { messageOf } from '../log/error-message';
import type { Logger } from '../log/logger';
import { keyOf } from '../object/object';
import { otherPublishedCount, publishing } from './lease-marks';
import { sleep } from '../time/clock';
import { formatDuration } from '../value/duration';
import { attempt } from './attempt';
import type { LeaseSettings } from './lease-settings';
import type { Campaign, Election, Hold } from './election';
import { LeaseHold } from './lease-hold';
import { type Candidate, LeaseRecord } from './lease-record';

/** Campaigns for the main Lease, whose holder has every key. */
export class LeaderElection implements Election, Campaign {
  readonly changes = new Subject<void>();
  private hold: LeaseHold | undefined;
  /** Why the last attempt failed, if it did. */
  private failure: string | undefined;
  /** Since when the record has named us, with or without a hold. */
  private holdingSince: number | undefined;
  private campaign: Promise<void> | undefined;
  private readonly candidate: Candidate;
  private readonly record: LeaseRecord;
  private readonly stopped = new AbortController();
  private readonly log: Logger;

  constructor(
    private readonly settings: LeaseSettings,
    client: Client,
    { clock, log, metrics }: Environment,
  ) {
    this.candidate = { settings, client, clock };
    this.log = log.child({ lease: keyOf(settings.lease) });
    this.record = new LeaseRecord(settings.lease.name, this.candidate);
    const options = {
      name: 'leader_election_master_status',
      help: '1 while this process holds the lease.',
      labelNames: ['name'],
    };
    metrics.sampledGauge(options, (gauge) =>
      gauge.inc({ name: settings.lease.name }, Number(this.isLeader())),
    );
  }

  get holds(): readonly Hold[] {
    return this.hold ? [this.hold] : [];
  }

  holdOn(): Hold | undefined {
    return this.hold;
  }

  describe(): string {
    if (this.isLeader()) return this.failure ?? 'leader';
    const count = this.otherCount;
    return (
      this.failure ?? (count ? `standby; waiting for the replicas with ${count} shards to go` : 'standby')
    );
  }

  start(): void {
    this.campaign = this.run(this.stopped.signal);
  }

  async stop({ release }: { release: boolean }): Promise<void> {
    this.stopped.abort();
    await this.campaign;
    const wasHolding = this.isLeader() || (this.record.isOurs && this.otherCount !== undefined);
    this.hold?.end('the manager is stopping');
    this.hold = undefined;
    if (!release || !wasHolding) return;
    try {
      await attempt(this.candidate, undefined, (signal) =>
        this.release(signal).catch((error: unknown) => {
          // The renewal that was aborted above may still have landed.
          if (!hasCode(error, 409)) throw error;
          return this.release(signal);
        }),
      );
    } catch (error) {
      this.log.warn('Cannot release the lease; it will expire', { error });
    }
  }

  abort(): Promise<void> {
    return this.stop({ release: false });
  }

  private isLeader(): boolean {
    return this.hold?.isValid ?? false;
  }

  /** The number of shards that other replicas may be working by, where it is not ours. */
  private get otherCount(): string | undefined {
    return otherPublishedCount(this.record.lastSeen, this.settings);
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { clock } = this.candidate;
    const { retryMs } = this.settings;
    const isStopped = (): boolean => signal.aborted;
    while (!isStopped()) {
      try {
        await attempt(this.candidate, signal, (limited) => this.acquireOrRenew(limited));
        this.failure = undefined;
      } catch (error) {
        const lostRace = hasCode(error, 409);
        if (!lostRace && !isStopped() && this.failure !== messageOf(error)) {
          this.failure = messageOf(error);
          this.log.error('Cannot read or write the lease', { error });
        }
      }
      const untilFree = this.freeAt() - clock.monotonic();
      const standbyDelay = Math.min(retryMs / 2, untilFree > 0 ? untilFree : Infinity);
      await sleep(clock, this.isLeader() ? retryMs : standbyDelay, signal);
    }
  }

  private async acquireOrRenew(signal: AbortSignal): Promise<void> {
    const { client, clock } = this.candidate;
    if (this.isLeader()) {
      try {
        await this.claim(this.record.lastSeen, signal);
        return;
      } catch (error) {
        // Someone edited or deleted the Lease. Read it to see whether it is still ours.
        if (!hasCode(error, 404, 409)) throw error;
      }
    }
    const lease = await client.get(Lease, this.settings.lease, { signal });
    this.observe(lease);
    if (clock.monotonic() < this.freeAt()) this.lose(`${this.record.holder ?? 'another'} holds it`);
    else await this.claim(lease, signal);
  }

  private freeAt(): number {
    const { holder, isOurs, expiresAt } = this.record;
    if (isOurs) return -Infinity;
    // Replicas that agree with the last holder go first, so that their shards keep running.
    if (this.otherCount) return expiresAt + 2 * this.settings.retryMs;
    return holder ? expiresAt : -Infinity;
  }

  private async claim(existing: Lease | undefined, signal: AbortSignal): Promise<void> {
    const { clock } = this.candidate;
    const { leaseMs, renewDeadlineMs } = this.settings;
    const now = clock.monotonic();
    const count = this.otherCount;
    // Shards run for up to a renew deadline after their replica last saw a holder that agrees.
    if (count && now - (this.holdingSince ?? now) < leaseMs) {
      const { labels, annotations } = this.record.lastSeen?.metadata ?? {};
      await this.record.claim(existing, signal, { labels, annotations });
      if (this.holdingSince === undefined)
        this.log.info(
          `Holding the lease, and waiting ${formatDuration(leaseMs)} for ${count} shards to stop`,
        );
      this.holdingSince ??= clock.monotonic();
      return;
    }
    await this.record.claim(existing, signal, publishing(existing, this.settings));
    // Counted from before the request, since the others may count from the moment that it lands.
    this.holdUntil(now + renewDeadlineMs);
  }

  private holdUntil(validUntil: number): void {
    const { clock } = this.candidate;
    this.hold?.extend(validUntil);
    if (this.hold || clock.monotonic() >= validUntil) return;
    this.hold = new LeaseHold(clock, validUntil, (cause) => this.lose(cause));
    this.log.info('Became the leader', { identity: this.settings.identity });
    this.changes.next();
  }

  private lose(cause: string): void {
    const { hold } = this;
    if (!hold) return;
    this.hold = undefined;
    this.log.warn(`Lost the lease: ${cause}. Campaigning again`);
    hold.end('the lease is lost');
    this.changes.next();
  }

  private async release(signal: AbortSignal): Promise<void> {
    const lease = await this.candidate.client.get(Lease, this.settings.lease, { signal });
    if (lease?.spec?.holderIdentity !== this.settings.identity) return;
    await this.record.release(lease, signal);
    this.log.info('Released the lease');
  }

  private observe(lease: Lease | undefined): void {
    const { record } = this;
    const earlier = record.holder;
    record.observe(lease);
    if (record.isOurs) return;
    this.holdingSince = undefined;
    if (!record.holder || record.holder === earlier) return;
    const count = this.otherCount;
    const why = count ? ` until the replicas with ${count} shards have gone` : '';
    this.log.info(`Standing by${why}`, { leader: record.holder });
  }
}
