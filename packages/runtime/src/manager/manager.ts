import type { AdmissionOptions } from '../admission/admission-server';
import type { ConnectionOptions } from '../client/connection';
import type { Controllers } from '../definition/controller';
import type { Explanation, Overview } from '../explain/explanation';
import type { Kind } from '../kind/kind';
import type { ObjectRef } from '../object/object';
import type { EnvironmentOptions } from '../environment';
import type { LeaderElectionOptions } from '../election/lease-settings';
import type { Leadership } from '../election/host-election';
import { assertKnownKeys, type KnownKeys } from '../object/known-keys';
import type { TlsSource } from '../server/http-server';
import { resolveTiming } from '../time/timing';
import type { HealthReport } from './health';
import { ManagerProcess } from './manager-process';

/** Where Prometheus metrics are served, and to whom. */
export interface MetricsOptions {
  /** `host:port`, or `:port` for every interface. */
  readonly address: string;
  readonly tls?: TlsSource;
  /** Demands a bearer token whose owner may `get` the non-resource URL `/metrics`. Needs `tls`. */
  readonly authorize?: boolean;
}

/** What a manager runs, and what it borrows from the process around it. */
export interface ManagerOptions extends ConnectionOptions, EnvironmentOptions {
  readonly controllers: Controllers;
  /** Default: the whole cluster. */
  readonly watchNamespaces?: readonly string[];
  /** Lets one replica act at a time. Default: this one always acts. */
  readonly leaderElection?: LeaderElectionOptions;
  /** The host's own election, in place of `leaderElection`. */
  readonly leadership?: Leadership;
  /** Serves `/healthz` and `/readyz`. Default: no port is opened. */
  readonly health?: { readonly address: string };
  /** Serves `/metrics`. Default: no port is opened. */
  readonly metrics?: MetricsOptions;
  /** Serves admission webhooks, on every replica. */
  readonly admission?: AdmissionOptions;
}

/** Runs controllers, with their caches, queues, lease and servers. */
export interface Manager {
  /**
   * Resolves once every cache has synced or found out why it cannot. It rejects only for what no
   * retry cures, such as a bad kubeconfig or a port in use; a server that is down is retried for ever.
   */
  start(): Promise<void>;
  /** Ends all work and closes every socket and timer. A stopped manager cannot start again. */
  stop(): Promise<void>;
  /** Starts, and resolves after SIGTERM, SIGINT or `stop` has stopped it. It never exits the process. */
  run(): Promise<void>;
  /** Changes the namespaces of a manager that was given `watchNamespaces`. The others are not disturbed. */
  setWatchNamespaces(namespaces: readonly string[]): void;
  /** What `/readyz` says, for a host that serves its own probes. */
  readiness(): HealthReport;
  /** What `/healthz` says. It fails only for what a restart cures. */
  liveness(): HealthReport;
  /** Why an object is stuck and why it was reconciled, as this replica knows it. It checks nobody's rights. */
  explain(kind: Kind, ref: ObjectRef): Explanation;
  /** The keys that fail, fight or run most often. */
  explain(): Overview;
  /** The ports in use after `start`, which matters when one was given as 0. */
  readonly ports: { readonly health?: number; readonly metrics?: number; readonly admission?: number };
}

const OPTIONS: KnownKeys<ManagerOptions> = {
  ...{ controllers: true, watchNamespaces: true, leaderElection: true, leadership: true },
  ...{ health: true, metrics: true, admission: true, kubeConfig: true },
  ...{ logger: true, registry: true, timing: true, clock: true, random: true, freezeObjects: true },
};
const ELECTION: KnownKeys<LeaderElectionOptions> = {
  ...{ name: true, namespace: true, identity: true, shards: true },
  ...{ leaseDuration: true, renewDeadline: true, retryPeriod: true },
};
const METRICS: KnownKeys<MetricsOptions> = { address: true, tls: true, authorize: true };
const ADMISSION: KnownKeys<AdmissionOptions> = {
  webhooks: true,
  address: true,
  tls: true,
  stopDelay: true,
  converts: true,
  admitsUnknown: true,
};

function assertKnownOptions(options: ManagerOptions): void {
  assertKnownKeys('createManager', options, OPTIONS);
  assertKnownKeys('`leaderElection`', options.leaderElection, ELECTION);
  assertKnownKeys('`health`', options.health, { address: true });
  assertKnownKeys('`metrics`', options.metrics, METRICS);
  assertKnownKeys('`admission`', options.admission, ADMISSION);
  assertKnownKeys('`timing`', options.timing, resolveTiming());
}

/** Runs controllers over shared caches. It keeps no global state, so it can be a guest in any process. */
export function createManager(options: ManagerOptions): Manager {
  assertKnownOptions(options);
  return new ManagerProcess(options);
}
