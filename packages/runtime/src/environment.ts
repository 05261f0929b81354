import type { Registry } from 'prom-client';
import * as prometheus from './libraries/prometheus';
import { createLogger, type Logger, redacting } from './log/logger';
import { RegistryMetrics } from './metrics/metrics';
import { type Clock, systemClock } from './time/clock';
import { resolveTiming, type Timing, type TimingOptions } from './time/timing';

export interface EnvironmentOptions {
  /** Default: `createLogger()`. */
  readonly logger?: Logger;
  /** Where metrics are registered. Default: a registry of its own, never prom-client's global one. */
  readonly registry?: Registry;
  readonly timing?: TimingOptions;
  /** Default: the system's. */
  readonly clock?: Clock;
  /** The source of jitter. Default: `Math.random`. */
  readonly random?: () => number;
  /** Freezes every object that is handed out, so that a mutation throws. Default: false. */
  readonly freezeObjects?: boolean;
}

/** What every part of one manager is given, in place of globals. */
export interface Environment {
  readonly log: Logger;
  readonly registry: Registry;
  readonly metrics: RegistryMetrics;
  readonly timing: Timing;
  readonly clock: Clock;
  readonly random: () => number;
  readonly freezeObjects: boolean;
}

export function createEnvironment(options: EnvironmentOptions = {}): Environment {
  const {
    registry = new prometheus.Registry(),
    clock = systemClock,
    random = Math.random,
    freezeObjects = false,
  } = options;
  return {
    log: redacting(options.logger ?? createLogger()),
    metrics: new RegistryMetrics(registry),
    timing: resolveTiming(options.timing),
    registry,
    clock,
    random,
    freezeObjects,
  };
}
