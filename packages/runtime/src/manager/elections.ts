import type { Connection } from '../client/connection';
import { KubeClient } from '../client/kube-client';
import type { Campaign, Election } from '../election/election';
import { holdBack } from '../election/hold-back';
import { ALWAYS_LEADER, HostElection, type Leadership } from '../election/host-election';
import { LeaderElection } from '../election/leader-election';
import type { LeaseSettings } from '../election/lease-settings';
import { ShardedElection } from '../election/shards/sharded-election';

export interface ElectionOptions {
  readonly leases?: LeaseSettings | undefined;
  readonly leadership?: Leadership | undefined;
  /** False while this replica should leave the Leases to others. It is not asked again once it campaigns. */
  readonly isFit?: (() => boolean) | undefined;
}

/** Who may act in one manager. */
export interface Elections {
  /** Gives one replica every key. */
  readonly leader: Election;
  /** Spreads the keys over the replicas, for the controllers that allow it. */
  readonly sharded?: Election | undefined;
  /** By their names in `/readyz`. */
  readonly campaigns: ReadonlyMap<string, Campaign>;
  /** What to wait for before the campaigns start, if anything. */
  readonly awaitTurn?: () => Promise<void> | undefined;
}

export function createElections(
  { leases, leadership, isFit }: ElectionOptions,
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
  const awaitTurn = (): Promise<void> | undefined =>
    isFit?.() === false ? holdBack(isFit, leases, client, connection.env, signal) : undefined;
  return { leader, sharded, campaigns, awaitTurn };
}
