import { startLocalCluster } from '@evenkeel/local-cluster';
import { parseDuration } from '@evenkeel/runtime';
import { type Command, InvalidArgumentError } from 'commander';
import { CONTROLLER_NAMES, crdsOf } from '../controllers/catalog';
import type { Host } from '../host';
import { isDuration } from '../config-file/config-file';
import { addControllerFlags, addLogFlags, type Flags } from '../settings/flags';
import { resolveSettings } from '../settings/settings';
import { Screen } from './screen';
import { runSession, type Session } from './session';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const LONGEST_TIMEOUT_MS = 24 * 60 * 60 * 1000;

interface DevFlags extends Flags {
  readonly once?: boolean;
  readonly timeout: string;
}

class Interrupted extends Error {}

async function inLocalCluster(session: Session, abort: AbortController, { env }: Host): Promise<void> {
  const { settings, screen, signal } = session;
  screen.heading('Starting a local cluster');
  const cluster = await startLocalCluster({
    node: true,
    crds: crdsOf(settings.controllers),
    onProgress: (message) => screen.step(message),
    env,
    signal,
  });
  void cluster.crashed.then((error) => abort.abort(error));
  try {
    const astray = await runSession(cluster, session);
    signal.throwIfAborted();
    if (astray.length > 0) throw new Error(`did not settle as intended: ${astray.join(', ')}`);
  } finally {
    await cluster.stop();
  }
}

async function dev(flags: DevFlags, host: Host): Promise<void> {
  const abort = new AbortController();
  const { signal } = abort;
  const settings = resolveSettings(flags, host.env, undefined, CONTROLLER_NAMES);
  const session = {
    settings,
    controllers: settings.controllers.map((entry) => entry.create({ ...settings, isSimulated: true })),
    screen: new Screen(host),
    once: flags.once ?? false,
    timeoutMs: Math.ceil(Math.min(parseDuration(flags.timeout), LONGEST_TIMEOUT_MS)),
    signal,
  };
  const interrupt = (): void => abort.abort(new Interrupted('interrupted before the samples settled'));
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    await inLocalCluster(session, abort, host);
  } catch (error) {
    // Whatever failed after an abort did so because of it.
    const cause: unknown = signal.aborted ? signal.reason : error;
    if (session.once || !(cause instanceof Interrupted)) throw cause;
    session.screen.heading('Stopped. The cluster is gone.');
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}

function duration(value: string): string {
  if (!isDuration(value)) throw new InvalidArgumentError('Expected a duration such as 90s.');
  return value;
}

export function addDevCommand(program: Command, host: Host): void {
  const command = program
    .command('dev')
    .description('start a local cluster, run the controllers in it and apply samples')
    .option('--once', 'exit when the samples have settled: 0 if as intended, else 1')
    .option('--timeout <duration>', 'how long the samples get to settle', duration, '2m')
    .action((flags: DevFlags) => dev(flags, host));
  addControllerFlags(command);
  addLogFlags(command, 'error');
}
