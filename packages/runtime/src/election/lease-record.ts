import { Lease } from '../kind/built-in';
import { jsonEqual } from '../object/json';
import type { ManifestMeta } from '../object/object';
import { formatMicroTime } from '../value/timestamp';
import type { Candidate } from './candidate';

export type LeaseMarks = Pick<ManifestMeta, 'labels' | 'annotations'>;

/**
 * One Lease as last seen, in the record format of client-go. Times in the record are never compared
 * with ours: a lease expires when our own monotonic clock has not seen it change for its duration.
 */
export class LeaseRecord {
  /** It outlives a deleted Lease, whose holder has not been told and acts until its deadline. */
  lastSeen: Lease | undefined;
  private changedAt = -Infinity;

  constructor(
    readonly name: string,
    private readonly candidate: Candidate,
  ) {}

  /** As recorded, expired or not. */
  get holder(): string | undefined {
    return this.lastSeen?.spec?.holderIdentity || undefined;
  }

  get isOurs(): boolean {
    return this.holder === this.candidate.settings.identity;
  }

  get expiresAt(): number {
    return this.changedAt + (this.lastSeen?.spec?.leaseDurationSeconds ?? 0) * 1000;
  }

  /** Undefined once the Lease is released or has expired. */
  get liveHolder(): string | undefined {
    return this.candidate.clock.monotonic() < this.expiresAt ? this.holder : undefined;
  }

  observe(lease: Lease | undefined): void {
    if (!lease) return;
    if (!this.lastSeen || !jsonEqual(this.lastSeen.spec, lease.spec))
      this.changedAt = this.candidate.clock.monotonic();
    this.lastSeen = lease;
  }

  /** Acquires or renews. It fails with 409 unless `existing` is still what the server has. */
  async claim(existing: Lease | undefined, signal: AbortSignal, marks: LeaseMarks = {}): Promise<void> {
    const { client, clock, settings } = this.candidate;
    const now = formatMicroTime(clock.now());
    const previous = existing?.spec;
    const isOurs = previous?.holderIdentity === settings.identity;
    const spec = {
      ...previous,
      holderIdentity: settings.identity,
      leaseDurationSeconds: Math.ceil(settings.leaseMs / 1000),
      acquireTime: isOurs ? previous.acquireTime : now,
      renewTime: now,
      leaseTransitions: (previous?.leaseTransitions ?? 0) + (existing && !isOurs ? 1 : 0),
    };
    const metadata = { name: this.name, namespace: settings.lease.namespace, ...marks };
    this.observe(
      existing
        ? await client.update({ ...existing, metadata: { ...existing.metadata, ...marks }, spec }, { signal })
        : await client.create(Lease.manifest({ metadata, spec }), { signal }),
    );
  }

  async release(existing: Lease, signal: AbortSignal): Promise<void> {
    const { client, clock } = this.candidate;
    const renewTime = formatMicroTime(clock.now());
    const spec = { ...existing.spec, holderIdentity: '', leaseDurationSeconds: 1, renewTime };
    this.observe(await client.update({ ...existing, spec }, { signal }));
  }
}
