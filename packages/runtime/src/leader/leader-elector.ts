import type { Client } from '../client/client';
import { hasCode, TimeoutError } from '../client/errors';
import type { Environment } from '../environment';
import { Lease } from '../kind/built-in';
import { messageOf } from '../log/error-message';
import type { Logger } from '../log/logger';
import { jsonEqual } from '../object/json';
import { keyOf } from '../object/object';
import { sleep } from '../time/clock';
import { AbortScope } from '../time/scope';
import { formatMicroTime } from '../value/timestamp';
import type { Election } from './election-options';
import type { Leadership } from './leadership';

/**
 * Campaigns for a Lease, in the record format of client-go. Times in the record are never compared
 * with ours: a lease expires when our own monotonic clock has not seen it change for its duration.
 */
export class LeaderElector implements Leadership {
  /** Why the last attempt failed, if it did. */
  failure: string | undefined;
  private observed: { readonly lease: Lease; readonly at: number } | undefined;
  private term: { readonly validUntil: number; readonly cancelExpiry: () => void } | undefined;
  private campaign: Promise<void> | undefined;
  private readonly stopped = new AbortController();
  private readonly listeners = new Set<() => void>();
  private readonly log: Logger;

  constructor(
    private readonly election: Election,
    private readonly client: Client,
    private readonly env: Environment,
  ) {
    this.log = env.log.child({ lease: keyOf(election.lease) });
    const options = {
      name: 'leader_election_master_status',
      help: '1 while this process holds the lease.',
      labelNames: ['name'],
    };
    env.metrics.sampledGauge(options, (gauge) =>
      gauge.inc({ name: election.lease.name }, Number(this.isLeader())),
    );
  }

  /** Goes by the clock, because a process that was frozen runs other callbacks before its expiry timer. */
  isLeader(): boolean {
    return this.term !== undefined && this.env.clock.monotonic() < this.term.validUntil;
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  start(): void {
    this.campaign = this.run(this.stopped.signal);
  }

  /** Releasing lets a standby take over at once, so it is only for when all work has ended. */
  async stop({ release }: { release: boolean }): Promise<void> {
    this.stopped.abort();
    await this.campaign;
    const wasLeader = this.isLeader();
    this.term?.cancelExpiry();
    this.term = undefined;
    if (!release || !wasLeader) return;
    try {
      await this.withTimeout(undefined, (signal) =>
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

  private async run(signal: AbortSignal): Promise<void> {
    const { clock } = this.env;
    const { retryMs } = this.election;
    const isStopped = (): boolean => signal.aborted;
    while (!isStopped()) {
      try {
        await this.withTimeout(signal, (attempt) => this.acquireOrRenew(attempt));
        this.failure = undefined;
      } catch (error) {
        const lostRace = hasCode(error, 409);
        if (!lostRace && !isStopped() && this.failure !== messageOf(error)) {
          this.failure = messageOf(error);
          this.log.error('Cannot read or write the lease', { error });
        }
      }
      const untilExpiry = this.expiresAt() - clock.monotonic();
      const standbyDelay = Math.min(retryMs / 2, untilExpiry > 0 ? untilExpiry : Infinity);
      await sleep(clock, this.isLeader() ? retryMs : standbyDelay, signal);
    }
  }

  private async acquireOrRenew(signal: AbortSignal): Promise<void> {
    if (this.isLeader() && this.observed) {
      try {
        await this.claim(this.observed.lease, signal);
        return;
      } catch (error) {
        // Someone edited or deleted the Lease. Read it to see whether it is still ours.
        if (!hasCode(error, 404, 409)) throw error;
      }
    }
    const lease = await this.client.get(Lease, this.election.lease, { signal });
    if (lease) this.observe(lease);
    // A deleted Lease frees nothing: its holder has not been told, and acts until its deadline.
    const holder = this.observed?.lease.spec?.holderIdentity;
    if (holder && holder !== this.election.identity && this.env.clock.monotonic() < this.expiresAt()) {
      this.endTerm(`${holder} holds it`);
    } else {
      await this.claim(lease, signal);
    }
  }

  private async claim(existing: Lease | undefined, signal: AbortSignal): Promise<void> {
    const { clock } = this.env;
    const { identity, lease: metadata, leaseMs, renewDeadlineMs } = this.election;
    // Counted from before the request, since the others may count from the moment that it lands.
    const validUntil = clock.monotonic() + renewDeadlineMs;
    const now = formatMicroTime(clock.now());
    const previous = existing?.spec;
    const isOurs = previous?.holderIdentity === identity;
    const spec = {
      ...previous,
      holderIdentity: identity,
      leaseDurationSeconds: Math.ceil(leaseMs / 1000),
      acquireTime: isOurs ? previous.acquireTime : now,
      renewTime: now,
      leaseTransitions: (previous?.leaseTransitions ?? 0) + (existing && !isOurs ? 1 : 0),
    };
    this.observe(
      existing
        ? await this.client.update({ ...existing, spec }, { signal })
        : await this.client.create(Lease.manifest({ metadata, spec }), { signal }),
    );
    this.extendTerm(validUntil);
  }

  private async release(signal: AbortSignal): Promise<void> {
    const lease = await this.client.get(Lease, this.election.lease, { signal });
    if (lease?.spec?.holderIdentity !== this.election.identity) return;
    const renewTime = formatMicroTime(this.env.clock.now());
    await this.client.update(
      { ...lease, spec: { ...lease.spec, holderIdentity: '', leaseDurationSeconds: 1, renewTime } },
      { signal },
    );
    this.log.info('Released the lease');
  }

  private observe(lease: Lease): void {
    const earlier = this.observed;
    const holder = lease.spec?.holderIdentity;
    if (holder && holder !== this.election.identity && holder !== earlier?.lease.spec?.holderIdentity) {
      this.log.info('Standing by', { leader: holder });
    }
    const isUnchanged = earlier && jsonEqual(earlier.lease.spec, lease.spec);
    this.observed = { lease, at: isUnchanged ? earlier.at : this.env.clock.monotonic() };
  }

  private expiresAt(): number {
    if (!this.observed) return -Infinity;
    return this.observed.at + (this.observed.lease.spec?.leaseDurationSeconds ?? 0) * 1000;
  }

  private extendTerm(validUntil: number): void {
    const { clock } = this.env;
    const expire = (): void => this.endTerm('it was not renewed in time');
    // After a gap, work from the old term must be aborted even though the lease is ours again.
    if (!this.isLeader()) expire();
    if (validUntil <= clock.monotonic()) return;
    const isNew = !this.term;
    this.term?.cancelExpiry();
    this.term = { validUntil, cancelExpiry: clock.setTimer(validUntil - clock.monotonic(), expire) };
    if (!isNew) return;
    this.log.info('Became the leader', { identity: this.election.identity });
    for (const listener of this.listeners) listener();
  }

  private endTerm(cause: string): void {
    if (!this.term) return;
    this.term.cancelExpiry();
    this.term = undefined;
    this.log.warn(`Lost the lease: ${cause}. Campaigning again`);
    for (const listener of this.listeners) listener();
  }

  /** Half the deadline, so that one request that hangs leaves time for another. */
  private async withTimeout(
    parent: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const limitMs = this.election.renewDeadlineMs / 2;
    const scope = new AbortScope(parent).abortAfter(
      this.env.clock,
      limitMs,
      () => new TimeoutError('the request timed out'),
    );
    try {
      await work(scope.signal);
    } finally {
      scope.close();
    }
  }
}
