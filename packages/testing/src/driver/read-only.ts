import { inspect } from 'node:util';
import { isList } from '@evenkeel/runtime';

/** A controller changed an object that it shares with others. */
export class MutationError extends TypeError {
  override readonly name = 'MutationError';
}

function isFrozenJson(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || !Object.isFrozen(value)) return false;
  const prototype = Reflect.getPrototypeOf(value);
  return isList(value) || prototype === null || Reflect.getPrototypeOf(prototype) === null;
}

function refuse(key: string): never {
  throw new MutationError(`Cannot assign to read only property '${key}'`);
}

/**
 * Copies of frozen objects that notice a change. Freezing alone does not do: outside strict mode, a change
 * to a frozen object is silently ignored. Nor does a Proxy, which `structuredClone` rejects.
 */
export class ReadOnlyCopies {
  private readonly copies = new WeakMap<object, object>();
  private readonly originals = new WeakMap<object, object>();

  /** The same value always gives the same copy. What is not frozen JSON comes back as it is. */
  of<T>(original: T): T;
  of(original: unknown): unknown {
    if (!isFrozenJson(original)) return original;
    const copy = this.copies.get(original) ?? this.copy(original);
    this.copies.set(original, copy);
    this.originals.set(copy, original);
    return copy;
  }

  /** The runtime knows who owns an object's fields by the object's identity. */
  originalOf<T extends object>(copy: T): T;
  originalOf(copy: object): object {
    return this.originals.get(copy) ?? copy;
  }

  /** Says which field was added or deleted, which no setter can see. */
  changeTo(original: unknown, path = ''): string | undefined {
    if (!isFrozenJson(original)) return undefined;
    const copy = this.copies.get(original);
    if (!copy) return undefined;
    const pathTo = (key: string): string => (isList(original) ? `${path}[${key}]` : `${path}.${key}`);
    const added = Object.keys(copy).find((key) => !Object.hasOwn(original, key));
    if (added !== undefined) return `${pathTo(added)} was added`;
    for (const [key, child] of Object.entries(original)) {
      const change = Object.hasOwn(copy, key)
        ? this.changeTo(child, pathTo(key))
        : `${pathTo(key)} was deleted`;
      if (change) return change;
    }
    return undefined;
  }

  private copy(original: object): object {
    const copy = isList(original) ? [] : {};
    for (const [key, child] of Object.entries<unknown>({ ...original })) {
      Object.defineProperty(copy, key, {
        enumerable: true,
        configurable: true,
        get: () => this.of(child),
        set: () => refuse(key),
      });
    }
    // Or `console.log` would show accessors in place of values.
    return Object.defineProperty(copy, inspect.custom, { value: () => original });
  }
}
