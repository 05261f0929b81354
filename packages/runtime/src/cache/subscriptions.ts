import { keyOf, type KubeObject } from '../object/object';
import type { Change } from './mirror';
import { MultiMap } from './multi-map';
import { type Indexer, indexValues } from './store';

export const byKey: Indexer = (object) => [keyOf(object)];
export const everything: Indexer = () => [''];

/** What a read depends on: the objects in one bucket of one index, or those of them that pass a test. */
export interface Topic {
  readonly indexer: Indexer;
  readonly value: string;
  readonly accepts?: (object: KubeObject) => boolean;
  /** Only objects that enter or leave the bucket count. */
  readonly ignoresEdits?: boolean;
}

interface Subscription extends Pick<Topic, 'accepts' | 'ignoresEdits'> {
  readonly wake: (change: Change) => void;
}

/** Finds the readers that a change concerns by key, however many others there are. */
export class Subscriptions {
  private readonly byIndexer = new Map<Indexer, MultiMap<string, Subscription>>();

  /** Returns a function that ends the subscription. */
  add({ indexer, value, accepts, ignoresEdits }: Topic, wake: (change: Change) => void): () => void {
    const subscriptions = this.byIndexer.get(indexer) ?? new MultiMap();
    this.byIndexer.set(indexer, subscriptions);
    const subscription = { accepts, ignoresEdits, wake };
    subscriptions.add(value, subscription);
    return () => subscriptions.delete(value, subscription);
  }

  notify(change: Change): void {
    if (this.byIndexer.size === 0) return;
    const concerned = new Set(this.byIndexer.get(byKey)?.get(change.key));
    for (const [indexer, subscriptions] of this.byIndexer) {
      if (indexer === byKey || subscriptions.size === 0) continue;
      const [before, after] = [indexValues(indexer, change.before), indexValues(indexer, change.after)];
      for (const [object, values, others] of [
        [change.before, before, after],
        [change.after, after, before],
      ] as const) {
        let kept: ReadonlySet<string> | undefined;
        for (const value of values) {
          for (const subscription of subscriptions.get(value)) {
            if (subscription.ignoresEdits && (kept ??= new Set(others)).has(value)) continue;
            if (object && (subscription.accepts?.(object) ?? true)) concerned.add(subscription);
          }
        }
      }
    }
    for (const { wake } of concerned) wake(change);
  }
}
