import { DEFAULT_MANAGER_ACCOUNT, DEFAULT_NAMESPACE } from '@evenkeel/devworkspace-api/internal';
import type { LeaderElectionOptions, LoggerOptions, TlsFiles } from '@evenkeel/runtime';
import { isDnsLabel, isDomainName } from '@evenkeel/runtime/internal';
import { chooseControllers, DEFAULT_CONTROLLER_NAMES } from '../controllers/catalog';
import type { CatalogEntry, Wiring } from '../controllers/entry';
import { DEVWORKSPACE_LEASE, POD_HEALTH_ADDRESS, POD_METRICS_ADDRESS } from '../controllers/pod-defaults';
import type { Host } from '../host';
import { type ConfigFile, readConfig } from '../config-file/config-file';
import type { Flags } from './flags';

const DEVWORKSPACE_CONTROLLERS = ['workspace', 'webhook-config'];
const OFF = '0';

export interface MetricsSettings {
  readonly address: string;
  /** TLS and token review. */
  readonly secure: boolean;
  readonly files: TlsFiles | undefined;
}

export interface Settings extends Wiring {
  readonly controllers: readonly CatalogEntry[];
  readonly watchNamespaces: readonly string[] | undefined;
  readonly leaderElection: LeaderElectionOptions | undefined;
  readonly health: { readonly address: string } | undefined;
  readonly metrics: MetricsSettings | undefined;
  readonly log: Pick<LoggerOptions, 'level' | 'format'>;
}

function checkName(name: string, kind: 'namespace' | 'Lease' | 'ServiceAccount'): string {
  if (kind === 'namespace' ? isDnsLabel(name) : isDomainName(name)) return name;
  throw new Error(`"${name}" is not the name of a ${kind}`);
}

/** Spells the DevWorkspace Operator's flags as ours. */
function fromAliases({ metricsAddr, enableLeaderElection }: Flags): ConfigFile {
  return {
    ...(metricsAddr !== undefined && { metricsBindAddress: metricsAddr, metricsSecure: true }),
    ...(enableLeaderElection !== undefined && { leaderElect: enableLeaderElection }),
  };
}

function electionOf(
  given: ConfigFile,
  controllers: readonly CatalogEntry[],
  namespace: string,
): Settings['leaderElection'] {
  const names = controllers.map(({ name }) => name);
  const { leaderElect, leaderElectionId, leaseDuration, renewDeadline, retryPeriod, shards } = given;
  if (shards && leaderElect === false) throw new Error('--shards needs leader election, which is turned off');
  if (!leaderElect && !shards) return undefined;
  const name =
    leaderElectionId ??
    (names.some((one) => DEVWORKSPACE_CONTROLLERS.includes(one))
      ? DEVWORKSPACE_LEASE
      : `evenkeel-${names.join('-')}`);
  return { name: checkName(name, 'Lease'), namespace, leaseDuration, renewDeadline, retryPeriod, shards };
}

function metricsOf(given: ConfigFile, isInPod: boolean): MetricsSettings | undefined {
  const { metricsBindAddress, metricsSecure, metricsCertFile: certFile, metricsKeyFile: keyFile } = given;
  if ((certFile === undefined) !== (keyFile === undefined))
    throw new Error('--metrics-cert-file and --metrics-key-file go together');
  const address = metricsBindAddress ?? (isInPod ? POD_METRICS_ADDRESS : OFF);
  if (address === OFF) return undefined;
  const files = certFile !== undefined && keyFile !== undefined ? { certFile, keyFile } : undefined;
  return { address, secure: metricsSecure ?? metricsBindAddress === undefined, files };
}

/** A flag outranks the config file, which outranks the environment. */
export function resolveSettings(
  flags: Flags,
  env: Host['env'],
  podNamespace?: string,
  defaultControllers: readonly string[] = DEFAULT_CONTROLLER_NAMES,
): Settings {
  const given = { ...readConfig(flags.config, env), ...fromAliases(flags), ...flags };
  const isDevelopment = env.DEVELOPMENT_MODE === 'true';
  const isInPod = podNamespace !== undefined;

  const controllers = chooseControllers(given.controllers ?? defaultControllers);
  if (given.installerTemplates !== undefined && !controllers.some(({ name }) => name === 'installer'))
    throw new Error('--installer-templates needs installer in --controllers');
  // Despite its name, WATCH_NAMESPACE never limits what is watched.
  const namespace = checkName(
    given.namespace ?? podNamespace ?? (env.WATCH_NAMESPACE || DEFAULT_NAMESPACE),
    'namespace',
  );
  const health = given.healthProbeBindAddress ?? (isInPod ? POD_HEALTH_ADDRESS : OFF);
  return {
    controllers,
    namespace,
    managerAccount:
      given.managerAccount === undefined
        ? env.CONTROLLER_SERVICE_ACCOUNT_NAME || DEFAULT_MANAGER_ACCOUNT
        : checkName(given.managerAccount, 'ServiceAccount'),
    watchNamespaces: given.watchNamespaces?.map((name) => checkName(name, 'namespace')),
    leaderElection: electionOf(given, controllers, namespace),
    health: health === OFF ? undefined : { address: health },
    metrics: metricsOf(given, isInPod),
    log: {
      level: given.logLevel ?? (isDevelopment ? 'debug' : undefined),
      format: given.logFormat ?? (isDevelopment ? 'text' : undefined),
    },
    config: given,
    env,
  };
}
