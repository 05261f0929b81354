import { createLogger, type Logger, type MetricsOptions } from '@evenkeel/runtime';
import type { ManagerInternals } from '@evenkeel/runtime/internal';
import type { Static, TObject } from '@sinclair/typebox';
import type { Command } from 'commander';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { issueCertificate } from '../certificates/issue';
import { addClusterFlags, kubeConfigOf, podNamespace } from '../command-line/cluster';
import type { Host } from '../command-line/host';
import { addAllSettingFlags } from '../command-line/setting-flags';
import type { DefinedOperator, Flags } from '../definition/defined-operator';
import type { MetricsSettings, Settings } from '../settings/settings';
import { WebhookServer } from '../webhooks/webhook-server';
import { OperatorManager } from './operator-manager';
import { RejectionLog } from './rejections';
import { startTraceExport } from './trace-export';

async function metricsOptions({ address, secure, files }: MetricsSettings): Promise<MetricsOptions> {
  if (files || !secure) return { address, authorize: secure, tls: files };
  // It lives only in memory, for scrapers that encrypt but do not verify.
  const { cert, ca, key } = await issueCertificate(['localhost', '127.0.0.1']);
  return { address, authorize: true, tls: () => Promise.resolve({ cert: cert + ca, key }) };
}

async function managerOf<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  settings: Settings<Static<Schema>>,
  flags: Flags,
  logger: Logger,
  internals: ManagerInternals,
): Promise<OperatorManager> {
  const { watchNamespaces, leaderElection, health, timing } = settings;
  const parts = operator.partsOf(settings);
  const registry = new Registry();
  const metrics = settings.metrics && (await metricsOptions(settings.metrics));
  if (metrics) collectDefaultMetrics({ register: registry });
  const kubeConfig = await kubeConfigOf(flags);
  const options = { kubeConfig, logger, registry, watchNamespaces, leaderElection, health, metrics, timing };
  const home = { operator: operator.name, podNamespace: podNamespace(flags, settings.env) };
  return new OperatorManager(
    home,
    options,
    parts,
    WebhookServer.of(operator.name, settings, parts),
    internals,
  );
}

export interface RunCommandOptions<Options> {
  /** May add advice of its own to the log. */
  readonly onStarted?: (settings: Settings<Options>, log: Logger) => void;
  /** For code that is linted for loose promises. Tracing each to its reconcile costs a tenth of the CPU time. */
  readonly awaitsEveryPromise?: boolean;
}

/** Adds `run`, which runs the controllers until SIGTERM. */
export function addRunCommand<Schema extends TObject>(
  program: Command,
  { env }: Host,
  operator: DefinedOperator<Schema>,
  { onStarted, awaitsEveryPromise }: RunCommandOptions<Static<Schema>> = {},
): Command {
  async function run(flags: Flags): Promise<void> {
    const settings = operator.settings(flags, env, podNamespace(flags, env));
    const log = createLogger(settings.log);
    const rejections = new RejectionLog(log);
    // Until the manager takes the signal over there is nothing to wind down, and process 1 would ignore it.
    const quit = (): never => process.exit(0);
    process.once('SIGTERM', quit);
    const traces = await startTraceExport(operator.definition, env, log);
    const internals = { reconcileHooks: awaitsEveryPromise ? [] : [rejections.hook], traceApi: traces?.api };
    const manager = await managerOf(operator, settings, flags, log, internals).finally(() =>
      process.off('SIGTERM', quit),
    );
    const advise = (): void => {
      // The runtime names the CRD that it waits for. Only we know where to get it.
      const cure = `${operator.name} manifests --only crds | kubectl apply --server-side -f -`;
      if (manager.lacksShippedCrds()) log.warn(`CRDs are missing. To install them: ${cure}`);
      onStarted?.(settings, log);
    };
    await rejections.during(() => Promise.all([manager.run(), manager.start().then(advise)]));
    await manager.stop();
    await traces?.stop();
  }

  const command = program
    .command('run')
    .description('run the controllers against a cluster, until SIGTERM')
    .optionsGroup('Cluster:')
    .action(run);
  return addAllSettingFlags(addClusterFlags(command), operator);
}
