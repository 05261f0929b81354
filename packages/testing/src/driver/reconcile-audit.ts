import { types } from 'node:util';
import { isList, isManifest, isRecord, keyOf, UndeclaredAccessError } from '@evenkeel/runtime';
import { MutationError, type ReadOnlyCopies } from './read-only';

/** Stands between one reconcile and its cache and client, to see the mistakes that the reconcile does not throw. */
export class ReconcileAudit {
  /** Whether a call to the cache or client has failed. */
  sawFailure = false;
  /** How many calls to the client are under way. */
  openCalls = 0;
  private undeclared: Error | undefined;
  private readonly lent = new Set<unknown>();

  constructor(private readonly copies: ReadOnlyCopies) {}

  /** Swaps shared objects for copies that notice a change. */
  lend<T>(value: T): T;
  lend(value: unknown): unknown {
    if (isList(value) && !Object.isFrozen(value)) return value.map((item) => this.lend(item));
    this.lent.add(value);
    return this.copies.of(value);
  }

  /** The same cache or client, but what its methods return, throw or give to callbacks goes through here. */
  watch<T extends object>(tool: T): T {
    return new Proxy(tool, {
      get: (target, key): unknown => {
        const member: unknown = Reflect.get(target, key);
        if (typeof member !== 'function') return member;
        return (...args: unknown[]) =>
          this.call(() => Reflect.apply(member, target, args.map(this.forRuntime)));
      },
    });
  }

  /** Undeclared access, even if the reconcile caught the error, or a change to an object that it was lent. */
  mistake(): Error | undefined {
    if (this.undeclared) return this.undeclared;
    for (const object of this.lent) {
      const change = this.copies.changeTo(object);
      if (!change) continue;
      const subject = isManifest(object) ? `${object.kind} ${keyOf(object)}` : 'a cached object';
      return new MutationError(`${change} in ${subject}`);
    }
    return undefined;
  }

  /** A callback gets copies, and `apply` gets the original of its `current`. */
  private readonly forRuntime = (argument: unknown): unknown => {
    if (typeof argument === 'function')
      return (...args: unknown[]): unknown => Reflect.apply(argument, undefined, this.lend(args));
    return isRecord(argument) && isManifest(argument.current) && !isManifest(argument)
      ? { ...argument, current: this.copies.originalOf(argument.current) }
      : argument;
  };

  private call(method: () => unknown): unknown {
    const fail = (error: unknown): never => {
      this.sawFailure = true;
      if (error instanceof UndeclaredAccessError) this.undeclared ??= error;
      throw error;
    };
    try {
      const result = method();
      if (!types.isPromise(result)) return this.lend(result);
      this.openCalls++;
      return result.then(
        (value) => {
          this.openCalls--;
          return this.lend(value);
        },
        (error: unknown) => {
          this.openCalls--;
          return fail(error);
        },
      );
    } catch (error) {
      return fail(error);
    }
  }
}
