import {
  createLogger,
  createManager,
  type Logger,
  type Manager,
  type MetricsOptions,
} from '@evenkeel/runtime';
import { issueCertificate } from '@evenkeel/webhook-config-controller/internal';
import type { Command } from 'commander';
import type { Host } from '../host';
import { addClusterFlags, kubeConfigOf, podNamespace } from '../settings/cluster';
import { addControllerFlags, addDeploymentFlags, addLogFlags, type Flags } from '../settings/flags';
import { type MetricsSettings, resolveSettings, type Settings } from '../settings/settings';

async function metricsOptions({ address, secure, files }: MetricsSettings): Promise<MetricsOptions> {
  if (files || !secure) return { address, authorize: secure, tls: files };
  // It lives only in memory, for scrapers that encrypt but do not verify.
  const { cert, ca, key } = await issueCertificate(['localhost', '127.0.0.1']);
  return { address, authorize: true, tls: () => Promise.resolve({ cert: cert + ca, key }) };
}

/** The runtime names the CRD that it waits for. Only we know where to get it. */
function offerCrds(manager: Manager, log: Logger): void {
  if (manager.readiness().checks.some(({ missingResources }) => missingResources))
    log.warn(
      'CRDs are missing. To install them: evenkeel manifests --only crds | kubectl apply --server-side -f -',
    );
}

function warnOfNoAdmission({ controllers }: Settings, log: Logger): void {
  const names = controllers.map(({ name }) => name);
  if (!names.includes('workspace') || names.includes('webhook-config')) return;
  log.warn(
    'The webhook-config controller is not running. Unless another process serves admission, creators are not ' +
      'recorded, workspaces get no more than an ordinary pod without --trust-workspace-authors, and restricted ' +
      'workspaces do not start',
  );
}

async function prepare(
  flags: Flags,
  { env }: Host,
): Promise<{ manager: Manager; logger: Logger; settings: Settings }> {
  const settings = resolveSettings(flags, env, podNamespace(flags, env));
  const logger = createLogger(settings.log);
  const manager = createManager({
    controllers: settings.controllers.map((entry) => entry.create(settings)),
    kubeConfig: await kubeConfigOf(flags),
    logger,
    watchNamespaces: settings.watchNamespaces,
    leaderElection: settings.leaderElection,
    health: settings.health,
    metrics: settings.metrics && (await metricsOptions(settings.metrics)),
  });
  return { manager, logger, settings };
}

async function run(flags: Flags, host: Host): Promise<void> {
  // Until the manager takes the signal over there is nothing to wind down, and process 1 would ignore it.
  const quit = (): never => process.exit(0);
  process.once('SIGTERM', quit);
  const { manager, logger, settings } = await prepare(flags, host).finally(() =>
    process.off('SIGTERM', quit),
  );
  const advise = (): void => {
    offerCrds(manager, logger);
    warnOfNoAdmission(settings, logger);
  };
  await Promise.all([manager.run(), manager.start().then(advise)]);
}

export function addRunCommand(program: Command, host: Host): void {
  const command = program
    .command('run')
    .description('run the controllers against a cluster, until SIGTERM')
    .optionsGroup('Cluster:')
    .action((flags: Flags) => run(flags, host));
  addClusterFlags(command);
  addControllerFlags(command);
  addDeploymentFlags(command);
  addLogFlags(command, 'info');
}
