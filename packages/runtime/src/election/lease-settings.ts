import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { positiveDuration } from '../time/timing';
import type { Duration } from '../value/duration';

/** The Lease that replicas compete for, and its timing. */
export interface LeaderElectionOptions {
  /** The Lease. Replicas that name the same one compete. */
  readonly name: string;
  readonly namespace: string;
  /** Unique to this process. Default: the host name and a random id. */
  readonly identity?: string;
  /** How long others wait after the last renewal that they saw. Default: 15 s. */
  readonly leaseDuration?: Duration;
  /** How long the leader goes on without a renewal. Default: 10 s. */
  readonly renewDeadline?: Duration;
  /** The time between renewals. Standbys look twice as often. Default: 2 s. */
  readonly retryPeriod?: Duration;
  /**
   * Spreads the objects of `shardable` controllers over all replicas, in this many shards (1 to 256).
   * The other controllers still run on the leader alone. Default: no sharding.
   */
  readonly shards?: number;
}

export interface LeaseSettings {
  readonly lease: { readonly name: string; readonly namespace: string };
  readonly identity: string;
  readonly leaseMs: number;
  readonly renewDeadlineMs: number;
  readonly retryMs: number;
  readonly shards?: number | undefined;
}

/** Each is a Lease that is renewed every 2 s. */
const MAX_SHARDS = 256;
const MAX_LABEL_LENGTH = 63;

export function resolveLeaseSettings(options: LeaderElectionOptions): LeaseSettings {
  const { name, namespace, shards, identity = `${hostname()}_${randomUUID()}` } = options;
  if (!name || !namespace || !identity)
    throw new TypeError('Leader election needs a name, a namespace and an identity');
  const leaseMs = positiveDuration('leaseDuration', options.leaseDuration ?? '15s');
  const renewDeadlineMs = positiveDuration('renewDeadline', options.renewDeadline ?? '10s');
  const retryMs = positiveDuration('retryPeriod', options.retryPeriod ?? '2s');
  if (leaseMs <= renewDeadlineMs || renewDeadlineMs <= 1.2 * retryMs) {
    throw new RangeError('Leader election needs leaseDuration > renewDeadline > 1.2 × retryPeriod');
  }
  if (shards !== undefined && !(Number.isInteger(shards) && shards >= 1 && shards <= MAX_SHARDS))
    throw new RangeError(`shards must be a whole number from 1 to ${MAX_SHARDS}, not ${shards}`);
  if (shards && name.length > MAX_LABEL_LENGTH)
    throw new RangeError(
      `With shards, the Lease's name goes in a label, so it has ${MAX_LABEL_LENGTH} characters at most`,
    );
  return { lease: { name, namespace }, identity, leaseMs, renewDeadlineMs, retryMs, shards };
}
