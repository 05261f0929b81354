const SOURCE = Symbol('source');

/**
 * Has `signal` as a property of its own, so that a spread keeps it, but makes it only when asked. The getter is
 * shared: V8 puts a new one in old space, where it would keep each ended reconcile until a full collection.
 */
export class LazySignal {
  private static readonly descriptor: PropertyDescriptor = {
    enumerable: true,
    configurable: true,
    get(this: LazySignal) {
      return this[SOURCE].signal;
    },
  };

  declare readonly signal: AbortSignal;
  private readonly [SOURCE]: { readonly signal: AbortSignal };

  constructor(source: { readonly signal: AbortSignal }) {
    this[SOURCE] = source;
    Object.defineProperty(this, 'signal', LazySignal.descriptor);
  }
}
