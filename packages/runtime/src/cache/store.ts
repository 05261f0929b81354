import type { KubeObject } from '../object/object';
import { MultiMap } from './multi-map';

/** The values under which an object is found. It is pure, so old values need not be remembered. */
export type Indexer = (object: KubeObject) => readonly string[];

export const byNamespace: Indexer = ({ metadata }) => [metadata.namespace ?? ''];

/** An object for which the indexer throws is in no bucket. */
export function indexValues(
  indexer: Indexer,
  object: KubeObject | undefined,
  onError?: (object: KubeObject, error: unknown) => void,
): readonly string[] {
  if (!object) return [];
  try {
    return indexer(object);
  } catch (error) {
    onError?.(object, error);
    return [];
  }
}

/** Objects by key, with indexes. */
export class Store {
  private readonly objects = new Map<string, KubeObject>();
  private readonly indexes = new Map<Indexer, MultiMap<string, string>>();

  constructor(private readonly onIndexError: (object: KubeObject, error: unknown) => void) {}

  get size(): number {
    return this.objects.size;
  }

  get(key: string): KubeObject | undefined {
    return this.objects.get(key);
  }

  /** All keys, or those of one namespace. */
  keys(namespace?: string): string[] {
    return [...(namespace ? this.index(byNamespace).get(namespace) : this.objects.keys())];
  }

  /** Sorted by key, so that what a reconciler derives from them does not depend on the order of arrival. */
  objectsAt(keys: Iterable<string>): KubeObject[] {
    return [...keys].sort().flatMap((key) => this.objects.get(key) ?? []);
  }

  lookup(indexer: Indexer, value: string): KubeObject[] {
    return this.objectsAt(this.index(indexer).get(value));
  }

  /** Undefined removes the object. */
  set(key: string, object: KubeObject | undefined): void {
    const previous = this.objects.get(key);
    if (object) this.objects.set(key, object);
    else this.objects.delete(key);

    for (const [indexer, buckets] of this.indexes) {
      const values = indexValues(indexer, object, this.onIndexError);
      for (const value of indexValues(indexer, previous)) {
        if (!values.includes(value)) buckets.delete(value, key);
      }
      for (const value of values) buckets.add(value, key);
    }
  }

  /** The index, built on first use and kept current from then on. */
  index(indexer: Indexer): MultiMap<string, string> {
    let buckets = this.indexes.get(indexer);
    if (!buckets) {
      buckets = new MultiMap();
      this.indexes.set(indexer, buckets);
      for (const [key, object] of this.objects) {
        for (const value of indexValues(indexer, object, this.onIndexError)) buckets.add(value, key);
      }
    }
    return buckets;
  }
}
