import type { Lease } from '../kind/built-in';
import type { LeaseSettings } from './lease-settings';
import type { LeaseMarks } from './lease-record';

/** On every Lease of a sharded manager. Its value is the main Lease's name. */
export const SHARD_GROUP_LABEL = 'sharding.evenkeel.dev/group';
const COUNT = 'sharding.evenkeel.dev/count';
/** A holder that knows nothing of shards keeps the annotations that it finds, so they name their author. */
const PUBLISHER = 'sharding.evenkeel.dev/publisher';

/** A Lease's labels, with that of the group. */
export function inGroup(existing: Lease | undefined, { lease }: LeaseSettings): LeaseMarks {
  return { labels: { ...existing?.metadata.labels, [SHARD_GROUP_LABEL]: lease.name } };
}

/** A name proves nothing: anyone's Lease may begin like ours. */
export function isInGroup({ metadata }: Lease, { lease }: LeaseSettings): boolean {
  return metadata.labels?.[SHARD_GROUP_LABEL] === lease.name;
}

/** The main Lease's labels and annotations under this holder. An unsharded one withdraws the count. */
export function publishing(main: Lease | undefined, settings: LeaseSettings): LeaseMarks {
  const { identity, shards } = settings;
  const { labels = {}, annotations = {} } = main?.metadata ?? {};
  if (shards) {
    return {
      ...inGroup(main, settings),
      annotations: { ...annotations, [COUNT]: String(shards), [PUBLISHER]: identity },
    };
  }
  const { [SHARD_GROUP_LABEL]: group, ...otherLabels } = labels;
  const { [COUNT]: count, [PUBLISHER]: publisher, ...otherAnnotations } = annotations;
  return count ? { labels: otherLabels, annotations: otherAnnotations } : {};
}

/** The count that was last published, unless it is this replica's own. */
export function otherPublishedCount(main: Lease | undefined, { shards }: LeaseSettings): string | undefined {
  const count = main?.metadata.annotations?.[COUNT];
  return count && count !== String(shards) ? count : undefined;
}

/** Why this replica's shards may not run. Between two holders, the word of the last one stands. */
export function disagreement(main: Lease | undefined, settings: LeaseSettings): string | undefined {
  const { [COUNT]: count, [PUBLISHER]: publisher } = main?.metadata.annotations ?? {};
  const holder = main?.spec?.holderIdentity;
  const ours = String(settings.shards);
  if (!count) return `the holder of the main Lease has not published ${ours} shards; it may be unsharded`;
  if (count !== ours) return `the main Lease says ${count} shards, and this replica has ${ours}`;
  if (holder && holder !== publisher)
    return `${holder} holds the main Lease, and does not run ${ours} shards`;
  return undefined;
}
