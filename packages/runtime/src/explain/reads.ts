import { byKey } from '../cache/subscriptions';
import { nameFromKey } from '../object/object';
import type { Read } from '../reconcile/read-set';
import type { ExplainedRead } from './explanation';
import { objectOf } from './names';

/** A read is a subscription, so the cache still gives the answer that the reconcile got, or the key is due. */
export function cachedReads(reads: readonly Read[]): ExplainedRead[] {
  const found = new Map<string, ExplainedRead>();
  for (const { informer, topic, within } of reads) {
    const { kind, view, store } = informer;
    const isOne = topic.indexer === byKey;
    const object = objectOf(kind, isOne ? nameFromKey(topic.value) : { namespace: within });
    const isAbsent = isOne && !store.get(topic.value);
    const id = JSON.stringify(object);
    // A write subscribes in every view of its kind, and one of them is enough.
    if (found.has(id) && isAbsent) continue;
    const selector = view.isSelective && (isAbsent || !isOne) && { view: view.toString() };
    const isUnserved = informer.statusIn(object.namespace)?.phase === 'absent';
    const facts = { ...(isAbsent && { absent: true as const }), ...selector };
    found.set(id, isUnserved ? { object, unserved: true } : { object, ...facts });
  }
  return [...found.values()];
}

/** What was asked for by name, of a kind that is served, and is in none of the views that were asked. */
export function absentReads(reads: readonly Read[]): ExplainedRead[] {
  const named = reads.filter(({ topic }) => topic.indexer === byKey);
  if (named.every(({ informer, topic }) => informer.store.get(topic.value))) return [];
  return cachedReads(named).filter(({ absent }) => absent);
}

/** An optional kind is seldom what a key is stuck on, so it comes last. */
export function absentFirst(a: ExplainedRead, b: ExplainedRead): number {
  const rankOf = ({ absent, unserved }: ExplainedRead): number => (unserved ? 2 : absent ? 0 : 1);
  return rankOf(a) - rankOf(b);
}
