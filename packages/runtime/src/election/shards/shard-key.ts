import { createHash } from 'node:crypto';

/** Goes by a key's namespace, or its name if it has none. Releases run side by side, so this must never change. */
export function shardOf(key: string, count: number): number {
  const [first = ''] = key.split('/', 1);
  return createHash('sha256').update(first).digest().readUInt32BE(0) % count;
}
