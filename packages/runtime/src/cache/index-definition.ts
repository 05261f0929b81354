import type { KubeObject } from '../object/object';
import type { Indexer } from './store';
import { type Source, type View, viewOf } from './view';

/** A way to find a view's objects by a key of your own. */
export class Index<T extends KubeObject = KubeObject> {
  /** @internal */
  constructor(
    readonly view: View<T>,
    /** @internal */
    readonly indexer: Indexer,
  ) {}
}

/**
 * `keysOf` gives the key or keys of an object, or undefined for none. It must be pure. Keys span
 * namespaces, so put the namespace in a key that is only unique within one.
 */
export function defineIndex<T extends KubeObject>(
  source: Source<T>,
  keysOf: (object: T) => string | readonly string[] | undefined,
): Index<T> {
  const view = viewOf(source);
  return new Index(view, (object) => {
    const keys = view.holds(object) ? keysOf(object) : undefined;
    return typeof keys === 'string' ? [keys] : [...(keys ?? [])];
  });
}
