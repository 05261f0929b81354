import type { Connection } from '../client/connection';
import { KubeClient } from '../client/kube-client';
import type { Campaign, Election } from '../election/election';
import { ALWAYS_LEADER, HostElection, type Leadership } from '../election/host-election';
import { LeaderElection } from '../election/leader-election';
import type { LeaseSettings } from '../election/lease-settings';
import { ShardedElection } from '../election/shards/sharded-election';

export interface ElectionOptions {
  readonly leases?: LeaseSettings | undefined;
  readonly leadership?: Leadership | undefined;
}

/** Who may act in one manager. */
export interface Elections {
  /** Gives one replica every key. */
  readonly leader: Election;
  /** Spreads the keys over the replicas, for the controllers that allow it. */
  readonly sharded?: Election | undefined;
  /** By their names in `/readyz`. */
  readonly campaigns: ReadonlyMap<string, Campaign>;
}

export function createElections(
  { leases, leadership }: ElectionOptions,
  connection: Connection,
  signal: AbortSignal,
): Elections {
  const campaigns = new Map<string, Campaign>();
  if (!leases) return { leader: new HostElection(leadership ?? ALWAYS_LEADER, signal), campaigns };
  const client = new KubeClient(connection, 'evenkeel');
  const leader = new LeaderElection(leases, client, connection.env);
  const sharded = leases.shards
    ? new ShardedElection(leases, leases.shards, client, connection.env)
    : undefined;
  campaigns.set('leader-election', leader);
  if (sharded) campaigns.set('shards', sharded);
  return { leader, sharded, campaigns };
}
