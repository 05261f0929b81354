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
}

interface Subscription {
  readonly accepts: Topic['accepts'];
  readonly wake: (change: Change) => void;
}

/** Finds the readers that a change concerns by key, however many others there are. */
export class Subscriptions {
  private readonly byIndexer = new Map<Indexer, MultiMap<string, Subscription>>();

  /** Returns a function that ends the subscription. */
  add({ indexer, value, accepts }: Topic, wake: (change: Change) => void): () => void {
    const subscriptions = this.byIndexer.get(indexer) ?? new MultiMap();
    this.byIndexer.set(indexer, subscriptions);
    const subscription = { accepts, wake };
    subscriptions.add(value, subscription);
    return () => subscriptions.delete(value, subscription);
  }

  notify(change: Change): void {
    if (this.byIndexer.size === 0) return;
    const concerned = new Set(this.byIndexer.get(byKey)?.get(change.key));
    for (const [indexer, subscriptions] of this.byIndexer) {
      if (indexer === byKey || subscriptions.size === 0) continue;
      for (const object of [change.before, change.after]) {
        for (const value of indexValues(indexer, object)) {
          for (const subscription of subscriptions.get(value)) {
            if (object && (subscription.accepts?.(object) ?? true)) concerned.add(subscription);
          }
        }
      }
    }
    for (const { wake } of concerned) wake(change);
  }
}
