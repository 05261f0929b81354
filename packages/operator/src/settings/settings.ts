import {
  type JsonRecord,
  type LeaderElectionOptions,
  type LoggerOptions,
  parseDuration,
  type TimingOptions,
  type TlsFiles,
} from '@evenkeel/runtime';
import { isDnsLabel, isDomainName } from '@evenkeel/runtime/internal';
import { type CommonSettings, OFF } from './common';

export type Variables = Readonly<Record<string, string | undefined>>;

export interface MetricsSettings {
  readonly address: string;
  /** TLS and token review. */
  readonly secure: boolean;
  readonly files: TlsFiles | undefined;
}

/** The settings of one run, checked and in the forms that the runtime takes. */
export interface Settings<Options = unknown> {
  /** With their defaults. */
  readonly options: Options;
  /** Only what a flag, a variable or the config file has said. */
  readonly given: JsonRecord;
  readonly env: Variables;
  readonly namespace: string;
  readonly watchNamespaces: readonly string[] | undefined;
  readonly leaderElection: LeaderElectionOptions | undefined;
  readonly health: { readonly address: string } | undefined;
  readonly metrics: MetricsSettings | undefined;
  readonly webhookAddress: string;
  readonly certificateLifetimeMs: number;
  readonly timing: TimingOptions;
  readonly log: Pick<LoggerOptions, 'level' | 'format'>;
}

type Defaulted =
  | 'namespace'
  | 'leaderElect'
  | 'leaderElectionId'
  | `${'healthProbe' | 'metrics' | 'webhook'}BindAddress`
  | 'certificateLifetime';

/** The common settings, once they have their defaults. */
export type Values = CommonSettings & Required<Pick<CommonSettings, Defaulted>>;

/** What a setting is when neither the user nor the definition says. */
export function commonDefaults(name: string, podNamespace: string | undefined): Values {
  return {
    namespace: podNamespace ?? name,
    leaderElect: true,
    leaderElectionId: name,
    leaseDuration: '15s',
    renewDeadline: '10s',
    retryPeriod: '2s',
    drainTimeout: '1s',
    healthProbeBindAddress: ':8081',
    metricsBindAddress: ':8443',
    webhookBindAddress: ':9443',
    certificateLifetime: '8760h',
    logLevel: 'info',
  };
}

export function checkName(name: string, kind: 'namespace' | 'Lease' | 'ServiceAccount'): string {
  if (kind === 'namespace' ? isDnsLabel(name) : isDomainName(name)) return name;
  throw new Error(`"${name}" is not the name of a ${kind}`);
}

function electionOf(values: Values, given: CommonSettings): Settings['leaderElection'] {
  const { namespace, leaderElect, leaderElectionId, leaseDuration, renewDeadline, retryPeriod, shards } =
    values;
  if (shards && given.leaderElect === false)
    throw new Error('--shards needs leader election, which is turned off');
  if (!leaderElect && !shards) return undefined;
  const name = checkName(leaderElectionId, 'Lease');
  return { name, namespace, leaseDuration, renewDeadline, retryPeriod, shards };
}

function metricsOf(values: Values, given: CommonSettings): MetricsSettings | undefined {
  const {
    metricsBindAddress: address,
    metricsSecure,
    metricsCertFile: certFile,
    metricsKeyFile: keyFile,
  } = values;
  if ((certFile === undefined) !== (keyFile === undefined))
    throw new Error('--metrics-cert-file and --metrics-key-file go together');
  if (address === OFF) return undefined;
  const files = certFile !== undefined && keyFile !== undefined ? { certFile, keyFile } : undefined;
  return { address, secure: metricsSecure ?? given.metricsBindAddress === undefined, files };
}

export function settingsOf<Options extends Values>(
  options: Options,
  given: CommonSettings,
  env: Variables,
): Settings<Options> {
  const { healthProbeBindAddress: health } = options;
  return {
    options,
    given,
    env,
    namespace: checkName(options.namespace, 'namespace'),
    watchNamespaces: options.watchNamespaces?.map((name) => checkName(name, 'namespace')),
    leaderElection: electionOf(options, given),
    health: health === OFF ? undefined : { address: health },
    metrics: metricsOf(options, given),
    webhookAddress: options.webhookBindAddress,
    certificateLifetimeMs: parseDuration(options.certificateLifetime),
    timing: { drainTimeout: options.drainTimeout },
    log: { level: options.logLevel, format: options.logFormat },
  };
}
