import type { Client } from '../client/client';
import type { Environment } from '../environment';
import { hasCode } from '../errors';
import { Lease } from '../kind/built-in';
import { sleep } from '../time/clock';
import { formatDuration } from '../value/duration';
import { Candidate, type Outcome } from './candidate';
import type { Campaign, Election, Hold, LeaseHolder } from './election';
import { LeaseHold } from './lease-hold';
import { otherPublishedCount, publishing } from './lease-marks';
import { LeaseRecord } from './lease-record';
import type { LeaseSettings } from './lease-settings';

/** Campaigns for the main Lease, whose holder has every key. */
export class LeaderElection extends Candidate implements Election, Campaign {
  private hold: LeaseHold | undefined;
  /** Since when the record has named us, with or without a hold. */
  private holdingSince: number | undefined;
  private campaign: Promise<void> | undefined;
  private readonly record = new LeaseRecord(this.settings.lease.name, this);
  private readonly stopped = new AbortController();

  constructor(settings: LeaseSettings, client: Client, env: Environment) {
    super(settings, client, env);
    const help = '1 while this process holds the lease.';
    env.metrics.sampledGauge({ name: 'leader_election_master_status', help, labelNames: ['name'] }, (gauge) =>
      gauge.inc({ name: settings.lease.name }, Number(this.isLeader())),
    );
  }

  get holds(): readonly Hold[] {
    return this.hold ? [this.hold] : [];
  }

  holdOn(): Hold | undefined {
    return this.hold;
  }

  leaseOf(): LeaseHolder {
    return { name: this.record.name, holder: this.record.liveHolder };
  }

  describe(): string {
    if (this.failure) return this.failure;
    if (this.isLeader()) return 'leader';
    const count = this.otherCount;
    return count ? `standby; waiting for the replicas with ${count} shards to go` : 'standby';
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
    // A conflict means that the renewal which was aborted above has landed after all.
    if (release && wasHolding && (await this.tryRelease()) === 'conflict') await this.tryRelease();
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
    const { retryMs } = this.settings;
    while (!signal.aborted) {
      await this.attempt('Cannot read or write the lease', signal, (limited) => this.acquireOrRenew(limited));
      const untilFree = this.freeAt() - this.clock.monotonic();
      const standbyDelay = Math.min(retryMs / 2, untilFree > 0 ? untilFree : Infinity);
      await sleep(this.clock, this.isLeader() ? retryMs : standbyDelay, signal);
    }
  }

  private async acquireOrRenew(signal: AbortSignal): Promise<void> {
    if (this.isLeader()) {
      try {
        await this.claim(this.record.lastSeen, signal);
        return;
      } catch (error) {
        // Someone edited or deleted the Lease. Read it to see whether it is still ours.
        if (!hasCode(error, 404, 409)) throw error;
      }
    }
    const lease = await this.client.get(Lease, this.settings.lease, { signal });
    this.observe(lease);
    if (this.clock.monotonic() < this.freeAt()) this.lose(`${this.record.holder ?? 'another'} holds it`);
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
    const { leaseMs, renewDeadlineMs } = this.settings;
    const now = this.clock.monotonic();
    const count = this.otherCount;
    // Shards run for up to a renew deadline after their replica last saw a holder that agrees.
    if (count && now - (this.holdingSince ?? now) < leaseMs) {
      const { labels, annotations } = this.record.lastSeen?.metadata ?? {};
      await this.record.claim(existing, signal, { labels, annotations });
      if (this.holdingSince === undefined)
        this.log.info(
          `Holding the lease, and waiting ${formatDuration(leaseMs)} for ${count} shards to stop`,
        );
      this.holdingSince ??= this.clock.monotonic();
      return;
    }
    await this.record.claim(existing, signal, publishing(existing, this.settings));
    // Counted from before the request, since the others may count from the moment that it lands.
    this.holdUntil(now + renewDeadlineMs);
  }

  private holdUntil(validUntil: number): void {
    this.hold?.extend(validUntil);
    if (this.hold || this.clock.monotonic() >= validUntil) return;
    this.hold = new LeaseHold(this.clock, validUntil, (cause) => this.lose(cause));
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

  private tryRelease(): Promise<Outcome> {
    return this.attempt('Cannot release the lease; it will expire', undefined, async (signal) => {
      const lease = await this.client.get(Lease, this.settings.lease, { signal });
      if (lease?.spec?.holderIdentity !== this.settings.identity) return;
      await this.record.release(lease, signal);
      this.log.info('Released the lease');
    });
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
