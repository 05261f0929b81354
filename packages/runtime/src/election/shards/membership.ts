import { createHash } from 'node:crypto';
import { Lease } from '../../kind/built-in';
import type { Candidate } from '../candidate';
import { LeaseRecord } from '../lease-record';
import { inGroup, isInGroup } from '../lease-marks';
import type { Round } from './shard-lease';

/** Which replicas want a share. Each renews a Lease of its own, since one that holds no shard would go unseen. */
export class Membership {
  private records = new Map<string, LeaseRecord>();
  private renewedAt = -Infinity;
  private readonly prefix: string;
  private readonly ownName: string;

  constructor(private readonly candidate: Candidate) {
    const { lease, identity } = candidate.settings;
    this.prefix = `${lease.name}-member-`;
    // An identity may be any text, and a name may not.
    this.ownName = `${this.prefix}${createHash('sha256').update(identity).digest('hex').slice(0, 12)}`;
  }

  /** Whether the others can know of this replica. */
  get hasJoined(): boolean {
    return this.records.has(this.ownName);
  }

  /** This replica among them. */
  get members(): string[] {
    const live = [...this.records.values()].flatMap(({ liveHolder }) => liveHolder ?? []);
    return [...new Set([this.candidate.settings.identity, ...live])];
  }

  observe({ leases }: Round): void {
    const earlier = this.records;
    this.records = new Map();
    for (const [name, lease] of leases) {
      if (!name.startsWith(this.prefix) || !isInGroup(lease, this.candidate.settings)) continue;
      const record = earlier.get(name) ?? new LeaseRecord(name, this.candidate);
      record.observe(lease);
      this.records.set(name, record);
    }
  }

  async join({ leases, startedAt, signal }: Round): Promise<void> {
    const { settings } = this.candidate;
    const existing = leases.get(this.ownName);
    if (existing && startedAt - this.renewedAt < settings.retryMs) return;
    await new LeaseRecord(this.ownName, this.candidate).claim(existing, signal, inGroup(existing, settings));
    this.renewedAt = startedAt;
  }

  async leave({ leases, signal }: Round): Promise<void> {
    const own = leases.get(this.ownName);
    if (own) await this.candidate.client.delete(Lease, own, { signal });
  }

  /** The Leases of replicas that were killed. */
  abandoned(): Lease[] {
    return [...this.records.values()].flatMap(({ name, liveHolder, lastSeen }) =>
      lastSeen && !liveHolder && name !== this.ownName ? [lastSeen] : [],
    );
  }
}
