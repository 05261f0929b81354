import type { Client } from '../../client/client';
import type { Environment } from '../../environment';
import { hasCode } from '../../errors';
import { Lease } from '../../kind/built-in';
import { sleep } from '../../time/clock';
import { Candidate, type Outcome } from '../candidate';
import type { Campaign, Election, Hold, LeaseHolder } from '../election';
import { disagreement, isInGroup } from '../lease-marks';
import type { LeaseSettings } from '../lease-settings';
import { Membership } from './membership';
import { planShards } from './plan';
import { shardOf } from './shard-key';
import { type Round, ShardLease, shardLeasePrefix } from './shard-lease';
import { type CountHandover, shardMetrics } from './shard-metrics';

/** Keeps this replica's fair share of the shards, in rounds: list the Leases, plan, then claim, renew or let go. */
export class ShardedElection extends Candidate implements Election, Campaign {
  private objection: string | undefined;
  private state: 'member' | 'leaving' | 'stopped' = 'member';
  private rounds: Promise<void> | undefined;
  private pause = new AbortController();
  private readonly killed = new AbortController();
  private readonly shards: readonly ShardLease[];
  private readonly membership = new Membership(this);
  private readonly countHandover: CountHandover;

  constructor(settings: LeaseSettings, count: number, client: Client, env: Environment) {
    super(settings, client, env);
    this.countHandover = shardMetrics(env.metrics, count, () => this.held().length);
    const listener = {
      ended: (shard: number, cause?: string): void => this.onEnded(shard, cause),
      drained: (): void => this.pause.abort(),
    };
    this.shards = Array.from(
      { length: count },
      (_, shard) => new ShardLease(shard, this, env.timing.drainTimeout, listener),
    );
  }

  get holds(): readonly Hold[] {
    return this.shards.flatMap(({ hold }) => hold ?? []);
  }

  holdOn(key: string): Hold | undefined {
    return this.shards[shardOf(key, this.shards.length)]?.hold;
  }

  leaseOf(key: string): LeaseHolder | undefined {
    const record = this.shards[shardOf(key, this.shards.length)]?.record;
    return record && { name: record.name, holder: record.liveHolder };
  }

  describe(): string {
    if (this.objection) return this.failure ?? `waiting: ${this.objection}`;
    return this.failure ?? `holding ${this.held().join(', ') || 'none'} of ${this.shards.length}`;
  }

  start(): void {
    this.rounds = this.run();
  }

  /** Resolves once no shard's reconcile can write. Each Lease is released as its reconciles end. */
  async resign(): Promise<void> {
    this.state = 'leaving';
    this.pause.abort();
    await Promise.all(this.shards.map((shard) => shard.drain()));
  }

  /** Releases what the rounds since `resign` have not. */
  async stop(): Promise<void> {
    await this.endRounds();
    // A conflict means that a renewal which had timed out has landed after all.
    if (this.rounds && (await this.tryRound()) === 'conflict') await this.tryRound();
    for (const shard of this.shards) shard.abort();
  }

  async abort(): Promise<void> {
    this.killed.abort();
    for (const shard of this.shards) shard.abort();
    await this.endRounds();
  }

  private held(): number[] {
    return this.shards.flatMap(({ shard, hold }) => (hold?.isValid ? [shard] : []));
  }

  private async endRounds(): Promise<void> {
    this.state = 'stopped';
    this.pause.abort();
    await this.rounds;
  }

  private async run(): Promise<void> {
    const { clock, settings } = this;
    while (this.state !== 'stopped') {
      this.pause = new AbortController();
      const nextAt = clock.monotonic() + settings.retryMs / 2;
      await this.tryRound();
      await sleep(clock, nextAt - clock.monotonic(), this.pause.signal);
    }
  }

  private tryRound(): Promise<Outcome> {
    const complaint = 'Cannot read or write the Leases of the shards';
    return this.attempt(complaint, this.killed.signal, (signal) => this.round(signal));
  }

  private async round(signal: AbortSignal): Promise<void> {
    const { membership, shards } = this;
    const { identity } = this.settings;
    const round = await this.look(signal);
    const takesPart = this.state === 'member' && !this.objection;
    const holders = shards.map(({ record }) => record.liveHolder);
    const owners = takesPart ? planShards(holders, membership.members) : [];
    // A round passes between joining and claiming, so that replicas which start together see each other.
    const isWanted = (shard: ShardLease, index: number): boolean =>
      owners[index] === identity && (membership.hasJoined || shard.hold !== undefined);

    const outcomes = await Promise.allSettled([
      takesPart ? membership.join(round) : membership.leave(round),
      ...shards.map((shard, index) => (isWanted(shard, index) ? shard.claim(round) : shard.letGo(round))),
      ...(takesPart ? this.sweep(round) : []),
    ]);
    if (this.state === 'member') this.beginHolds();
    const errors = outcomes.flatMap((outcome): unknown[] =>
      outcome.status === 'rejected' ? [outcome.reason] : [],
    );
    if (errors.length > 0) throw errors.find((error) => !hasCode(error, 409)) ?? errors[0];
  }

  private async look(signal: AbortSignal): Promise<Round> {
    const { client, clock, settings } = this;
    const { name, namespace } = settings.lease;
    const startedAt = clock.monotonic();
    // Not by label: a Lease that had lost it could be neither seen nor made again.
    const found = await client.list(Lease, { namespace, signal });
    const round = { leases: new Map(found.map((lease) => [lease.metadata.name, lease])), startedAt, signal };
    this.membership.observe(round);
    for (const shard of this.shards) shard.observe(round);

    const objection = disagreement(round.leases.get(name), settings);
    if (objection && objection !== this.objection) this.log.info(`Shards wait: ${objection}`);
    this.objection = objection;
    return round;
  }

  /** Deletes the Leases of killed replicas, and those left from a larger number of shards, which have all stopped. */
  private sweep({ leases, signal }: Round): Promise<unknown>[] {
    const { client, settings } = this;
    const prefix = shardLeasePrefix(settings.lease.name);
    const surplus = [...leases.values()]
      .filter((lease) => isInGroup(lease, settings))
      .filter(
        ({ metadata: { name } }) =>
          name.startsWith(prefix) && Number(name.slice(prefix.length)) >= this.shards.length,
      );
    return [...this.membership.abandoned(), ...surplus].map((lease) =>
      client.delete(Lease, lease, { resourceVersion: lease.metadata.resourceVersion, signal }),
    );
  }

  /** The shards of one round come together, so that they share one relist. */
  private beginHolds(): void {
    const acquired = this.shards.filter((shard) => shard.begin());
    if (acquired.length === 0) return;
    this.countHandover('acquired', acquired.length);
    this.log.info('Acquired shards', { shards: acquired.map(({ shard }) => shard) });
    this.changes.next();
  }

  private onEnded(shard: number, cause: string | undefined): void {
    this.countHandover(cause ? 'lost' : 'released', 1);
    if (cause) this.log.warn(`Lost a shard: ${cause}`, { shard });
    else this.log.info('Handing a shard over', { shard });
    this.changes.next();
  }
}
