import type { ProxySettings } from '@evenkeel/devworkspace-api';
import type { Index, KubeObject } from '@evenkeel/runtime';
import type { Configuration } from '../cluster/configuration';
import type { EventThresholds, PodEvent } from '../cluster/pod-events';
import type { RoutingSolvers } from '../routing/routing-controller';
import type { Throttle } from '../status/throttle';

/** The options, checked and with their defaults, as the parts that every reconcile uses. */
export interface Setup {
  readonly configuration: Configuration;
  readonly cleanupImage: string;
  readonly thresholds: EventThresholds;
  readonly schedulingGraceMs: number;
  readonly podEvents: Index<KubeObject & PodEvent>;
  readonly trustsAuthors: boolean;
  readonly solvers: RoutingSolvers;
  readonly fetcher: ImportFetcher;
  readonly probe: HealthProbe;
  readonly apiServerHost?: string;
  /** One edit to the configuration can outdate every workspace. This spreads the writes that say so. */
  readonly outdatedMarks: Throttle;
}

/** Asks an editor whether it is up. Resolves to the HTTP status, and rejects when no answer comes. */
export type HealthProbe = (
  url: URL,
  options: { readonly signal: AbortSignal; readonly proxy?: ProxySettings },
) => Promise<number>;

export interface ImportRequest {
  readonly signal: AbortSignal;
  readonly now: number;
  /** Answers are reused only within a scope. With one per start, each start sees the current files. */
  readonly scope?: string;
  readonly proxy?: ProxySettings;
  /** PEM certificates to trust besides the usual ones. */
  readonly certificates?: readonly string[];
}

export interface ImportFetcher {
  fetch(url: string, request: ImportRequest): Promise<string>;
}
