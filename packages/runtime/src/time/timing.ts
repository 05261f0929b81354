import { type Duration, parseDuration } from '../value/duration';

/** How long the runtime waits. The defaults suit a production cluster. */
export interface TimingOptions {
  /** The longest silence while a request waits for its response. Default: 30 s. */
  readonly requestTimeout?: Duration;
  /** A watch that is silent for this long is replaced, since its connection may be half open. Default: 90 s. */
  readonly watchIdleTimeout?: Duration;
  /** The delay after a failed list or watch. It doubles, and gets up to 100% jitter. Default: 800 ms. */
  readonly firstReconnectDelay?: Duration;
  /** Where that doubling ends. Default: 30 s. */
  readonly maxReconnectDelay?: Duration;
  /** How often to look again for a kind that is not served, a missing permission or a renewed certificate. Default: 3 s. */
  readonly recheckInterval?: Duration;
  /** On stop, how long running reconciles get before their signals abort. Default: 1 s. */
  readonly drainTimeout?: Duration;
  /** After that, how long to wait for those that ignore the signal. Default: 25 s. */
  readonly stopTimeout?: Duration;
}

/** In milliseconds. */
export type Timing = Readonly<Record<keyof TimingOptions, number>>;

export function positiveDuration(name: string, duration: Duration): number {
  const milliseconds = parseDuration(duration);
  if (milliseconds <= 0) throw new RangeError(`${name} must be above zero, not ${duration}`);
  return milliseconds;
}

export function resolveTiming(options: TimingOptions = {}): Timing {
  const read = (name: keyof Timing, fallback: string): number =>
    positiveDuration(name, options[name] ?? fallback);
  return {
    requestTimeout: read('requestTimeout', '30s'),
    watchIdleTimeout: read('watchIdleTimeout', '90s'),
    firstReconnectDelay: read('firstReconnectDelay', '800ms'),
    maxReconnectDelay: read('maxReconnectDelay', '30s'),
    recheckInterval: read('recheckInterval', '3s'),
    drainTimeout: read('drainTimeout', '1s'),
    stopTimeout: read('stopTimeout', '25s'),
  };
}
