import type { Observer, OperatorFunction } from 'rxjs';
import { isRecord } from '../object/json';
import { Observable } from '../libraries/rx';

type Fail = (error: unknown) => void;

/**
 * rxjs rethrows what a `subscribe` callback throws from a timer, which ends the process, and its only hook for that is
 * global. So this follows the subscriber through any operators to those callbacks, by rxjs 7's fields, and wraps them.
 */
function guardCallbacks(subscriber: unknown, fail: Fail): void {
  let consumer = subscriber;
  while (isRecord(consumer) && consumer.destination) consumer = consumer.destination;
  if (!isRecord(consumer) || !isRecord(consumer.partialObserver)) return;
  if (!(consumer.partialObserver instanceof GuardedObserver))
    Object.assign(consumer, { partialObserver: new GuardedObserver(consumer.partialObserver, fail) });
}

class GuardedObserver implements Observer<unknown> {
  constructor(
    private readonly callbacks: Partial<Record<keyof Observer<unknown>, unknown>>,
    private readonly fail: Fail,
  ) {}

  next(value: unknown): void {
    this.call('next', value);
  }

  error(error: unknown): void {
    if (this.callbacks.error) this.call('error', error);
    else this.fail(error);
  }

  complete(): void {
    this.call('complete');
  }

  private call(name: keyof Observer<unknown>, ...values: unknown[]): void {
    const callback = this.callbacks[name];
    try {
      const result: unknown =
        typeof callback === 'function' && Reflect.apply(callback, this.callbacks, values);
      // An async callback's rejection would end the process too.
      if (result) Promise.resolve(result).catch(this.fail);
    } catch (error) {
      this.fail(error);
    }
  }
}

/** The same stream, but an error that its subscriber throws or does not handle goes to `fail`. */
export function guarded<T>(source: Observable<T>, fail: Fail): Observable<T> {
  const stream = new Observable<T>((subscriber) => {
    guardCallbacks(subscriber, fail);
    return source.subscribe(subscriber);
  });
  // Behind an operator such as `share`, subscribers are out of the source's reach, so its result is guarded too.
  const pipe = (...operators: OperatorFunction<unknown, unknown>[]): Observable<unknown> =>
    guarded(
      operators.reduce<Observable<unknown>>((piped, operator) => operator(piped), stream),
      fail,
    );
  return Object.assign(stream, { pipe });
}
