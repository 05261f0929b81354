import { setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { createClient, createLogger, parseDuration } from '@evenkeel/runtime';
import { findKubeConfig } from '@evenkeel/runtime/internal';
import type { Static, TObject } from '@sinclair/typebox';
import type { Host } from '../command-line/host';
import type { DefinedOperator, Flags } from '../definition/defined-operator';
import { RejectionLog } from '../run/rejections';
import { startTraceExport } from '../run/trace-export';
import type { Settings } from '../settings/settings';
import { OperatorDemo } from './operator-demo';
import { SAMPLES } from './samples';
import { Screen } from './screen';
import { type Demo, runSession, type Session, showDirections } from './session';
import { restartOnSave, runOnce } from './supervisor';

export interface DevFlags extends Flags {
  readonly once?: boolean;
  readonly timeout: string;
  readonly samples: string;
}

/** For a program with a demo of its own. It runs in the first process, and nothing restarts it. */
export type DemoFactory<Options> = (settings: Settings<Options>) => (cluster: LocalCluster) => Demo;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'] as const;
const LONGEST_TIMEOUT_MS = 24 * 60 * 60 * 1000;
/** The kubeconfigs that the process with the cluster hands to the one with the operator. */
const [ADMIN, ACCOUNT] = ['EVENKEEL_DEV_ADMIN', 'EVENKEEL_DEV_ACCOUNT'] as const;

class Interrupted extends Error {}

async function inLocalCluster(
  { screen, signal }: Session,
  { env }: Host,
  abort: AbortController,
  use: (cluster: LocalCluster) => Promise<void>,
): Promise<void> {
  screen.heading('Starting a local cluster');
  const cluster = await startLocalCluster({
    node: true,
    onProgress: (message) => screen.step(message),
    env,
    signal,
  });
  void cluster.crashed.then((error) => abort.abort(error));
  screen.paragraph('The API server and the scheduler are real. The node is simulated: no container runs.');
  await use(cluster).finally(() => cluster.stop());
}

/** The first process keeps the cluster. It leaves the operator to another, which knows only that cluster. */
export async function dev<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  flags: DevFlags,
  host: Host,
  demoFactory?: DemoFactory<Static<Schema>>,
): Promise<void> {
  const abort = new AbortController();
  // Every request of the installation listens to it at once.
  setMaxListeners(0, abort.signal);
  const settings = operator.settings(flags, host.env);
  if (!demoFactory && flags.samples !== SAMPLES && !existsSync(flags.samples))
    throw new Error(`there is no folder of samples at ${flags.samples}`);
  const demoOf = demoFactory?.(settings);
  const session: Session = {
    screen: new Screen(host),
    logger: createLogger(settings.log),
    once: flags.once ?? false,
    timeoutMs: Math.ceil(Math.min(parseDuration(flags.timeout), LONGEST_TIMEOUT_MS)),
    signal: abort.signal,
  };
  const { [ADMIN]: adminPath, [ACCOUNT]: accountPath } = host.env;
  const isChild = !demoOf && adminPath !== undefined && accountPath !== undefined;

  async function runOperator(...paths: [admin: string, account: string]): Promise<void> {
    const [admin, account] = await Promise.all([
      findKubeConfig({ path: paths[0] }),
      findKubeConfig({ path: paths[1] }),
    ]);
    const client = await createClient({ kubeConfig: admin, fieldManager: 'dev' });
    const rejections = new RejectionLog(session.logger);
    const demo = new OperatorDemo(operator, settings, flags.samples, { client, admin, account }, [
      rejections.hook,
    ]);
    await rejections.during(() => runSession(demo, session)).finally(() => client.close());
  }

  async function useCluster(cluster: LocalCluster): Promise<void> {
    if (demoOf) return runSession(demoOf(cluster), session, cluster);
    const account = await cluster.serviceAccount({ namespace: settings.namespace, name: operator.name });
    // So that a client of the operator's own finds this cluster, and never the user's.
    const env = {
      ...host.env,
      KUBECONFIG: account.kubeconfigPath,
      [ADMIN]: cluster.kubeconfigPath,
      [ACCOUNT]: account.kubeconfigPath,
    };
    if (session.once) return runOnce(env, session.signal);
    showDirections(session.screen, cluster);
    session.screen.heading('Each save restarts the operator. Ctrl-C removes the cluster.');
    const paths = [dirname(process.argv[1] ?? ''), flags.samples, flags.config ?? []]
      .flat()
      .map((path) => resolve(path));
    await restartOnSave(paths, env, session.screen, session.signal);
  }

  const traces =
    isChild || demoOf ? await startTraceExport(operator.definition, host.env, session.logger) : undefined;
  const interrupt = (): void => abort.abort(new Interrupted('interrupted before the samples settled'));
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    const work = isChild
      ? runOperator(adminPath, accountPath)
      : inLocalCluster(session, host, abort, useCluster);
    await work.finally(() => traces?.stop());
    abort.signal.throwIfAborted();
  } catch (error) {
    // Whatever failed after an abort did so because of it.
    const cause: unknown = abort.signal.aborted ? abort.signal.reason : error;
    // Once the first process has been interrupted too, it says so.
    if ((session.once && !isChild) || !(cause instanceof Interrupted)) throw cause;
    // Whatever the operator has left open must not hold its successor up.
    if (isChild) process.exit(session.once ? 1 : 0);
    session.screen.heading('Stopped. The cluster is gone.');
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
