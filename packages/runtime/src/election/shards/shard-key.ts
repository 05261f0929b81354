import { createHash } from 'node:crypto';

/** What decides the shard of the object at a cache key: its namespace, or its name if it has none. */
function shardKeyOf(key: string): string {
  const slash = key.indexOf('/');
  return slash < 0 ? key : key.slice(0, slash);
}

/** Replicas of different releases run side by side, so this must never change. */
export function shardOf(key: string, count: number): number {
  return createHash('sha256').update(shardKeyOf(key)).digest().readUInt32BE(0) % count;
}
