import { once } from 'node:events';
import { dirname, relative } from 'node:path';
import type { LocalCluster } from '@evenkeel/local-cluster';
import { type Controllers, createLogger, createManager, type Manager } from '@evenkeel/runtime';
import type { Preparation } from '../controllers/entry';
import type { Settings } from '../settings/settings';
import { Board, type Expectation } from '../samples/board';
import { managerAccess } from './manager-account';
import { SAMPLES_FOLDER } from '../samples/samples';
import { type Screen, shellWord } from './screen';

export interface Session {
  readonly settings: Settings;
  readonly controllers: Controllers;
  readonly screen: Screen;
  readonly once: boolean;
  readonly timeoutMs: number;
  /** Aborts on Ctrl-C, and when the cluster breaks. */
  readonly signal: AbortSignal;
}

async function applySamples(
  cluster: LocalCluster,
  { settings }: Session,
  preparation: Preparation,
): Promise<Expectation[]> {
  for (const { demo } of settings.controllers) await demo.install?.(cluster, preparation);
  for (const { demo } of settings.controllers) await demo.prepare?.(cluster, settings, preparation);
  return (await Promise.all(settings.controllers.map(({ demo }) => demo.apply(cluster, settings)))).flat();
}

/** Shows how the samples end, and resolves to those that went astray. */
async function judge(samples: Expectation[], board: Board, session: Session): Promise<string[]> {
  const { screen, signal, timeoutMs } = session;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeoutMs);
  await board.settled(samples, AbortSignal.any([signal, patience.signal]));
  clearTimeout(timer);
  signal.throwIfAborted();

  const rows = samples.map((sample) => ({ ...board.rowOf(sample.name), asIntended: board.meets(sample) }));
  const astray = rows.filter(({ asIntended }) => !asIntended).map(({ name }) => name);
  screen.heading(
    astray.length === 0 ? 'The samples settled as intended' : 'Not every sample settled as intended',
  );
  screen.table(rows);
  return astray;
}

function showHowToConnect(
  { kubeconfigPath, kubectlPath }: LocalCluster,
  { screen, settings }: Session,
): void {
  screen.heading('To use the cluster, in another terminal');
  screen.commands([
    `export KUBECONFIG=${shellWord(kubeconfigPath)}`,
    ...(kubectlPath ? [`export PATH=${shellWord(dirname(kubectlPath))}:"$PATH"`] : []),
    ...settings.controllers.flatMap(({ demo }) => demo.suggestions),
  ]);
}

/** Runs the manager and the samples in a cluster. Resolves to the samples that did not settle as intended. */
export async function runSession(cluster: LocalCluster, session: Session): Promise<string[]> {
  const { settings, screen, signal } = session;
  let isShowing = true;
  const board = new Board((row) => {
    if (isShowing) screen.change(row);
  });
  const observers = settings.controllers.map(({ demo }) => demo.observer((row) => board.update(row)));
  const logger = createLogger({ ...settings.log, level: settings.log.level ?? 'error' });
  const helpers: Manager[] = [];
  const keep = (helper: Manager): void => void helpers.unshift(helper);
  let manager: Manager | undefined;
  const stopManagers = async (): Promise<void> => {
    isShowing = false;
    // It goes first, since its writes need the admission server.
    await manager?.stop();
    for (const helper of [...helpers]) await helper.stop();
  };
  signal.addEventListener('abort', () => void stopManagers());
  try {
    screen.step(`Starting the controllers: ${settings.controllers.map(({ name }) => name).join(', ')}`);
    const account = { namespace: settings.namespace, name: settings.managerAccount };
    const { kubeConfig } = await managerAccess(cluster, account, signal);

    manager = createManager({ controllers: [session.controllers, observers], kubeConfig, logger });
    screen.paragraph('The API server and the scheduler are real. The node is simulated: no container runs.');
    screen.heading(`Running the samples in ${relative('', SAMPLES_FOLDER) || '.'}`);
    signal.throwIfAborted();
    await manager.start();
    const samples = await applySamples(cluster, session, { logger, signal, keep });
    const astray = await judge(samples, board, session);
    if (session.once) return astray;

    showHowToConnect(cluster, session);
    screen.heading('Serving whatever you apply. Ctrl-C removes the cluster.');
    if (!signal.aborted) await once(signal, 'abort');
    return [];
  } finally {
    await stopManagers();
  }
}
