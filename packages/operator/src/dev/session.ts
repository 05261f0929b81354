import { once } from 'node:events';
import { dirname, relative } from 'node:path';
import type { Logger, Manager } from '@evenkeel/runtime';
import { Board, type Expectation, type Row } from './board';
import { shellWord } from '../command-line/shell-word';
import type { Screen } from './screen';

/** What a demo is given. */
export interface Stage {
  readonly logger: Logger;
  /** Aborts on Ctrl-C, and when the cluster breaks. */
  readonly signal: AbortSignal;
  /** Has a manager stopped at the end. */
  readonly keep: (manager: Manager) => Manager;
  /** Shows the state of an object. */
  readonly report: (row: Row) => void;
}

/** What `dev` does in its cluster. */
export interface Demo {
  readonly controllers: readonly string[];
  readonly samplesFolder: string;
  /** Installs and starts everything, makes the samples, and tells how each is meant to end. */
  start(stage: Stage): Promise<Expectation[]>;
  /** Commands for the user to try. */
  readonly suggestions: readonly string[];
}

/** How the user reaches the cluster. */
export interface Directions {
  readonly kubeconfigPath: string;
  readonly kubectlPath?: string | undefined;
}

export interface Session extends Pick<Stage, 'logger' | 'signal'> {
  readonly screen: Screen;
  readonly once: boolean;
  readonly timeoutMs: number;
}

/** Shows how the samples end, and resolves to those that went astray. */
async function judge(samples: Expectation[], board: Board, session: Session): Promise<string[]> {
  const { screen, signal, timeoutMs } = session;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeoutMs);
  await board.settled(samples, AbortSignal.any([signal, patience.signal]));
  clearTimeout(timer);
  signal.throwIfAborted();
  if (samples.length === 0) return [];

  const rows = samples.map((sample) => ({ ...board.rowOf(sample.name), asIntended: board.meets(sample) }));
  const astray = rows.filter(({ asIntended }) => !asIntended).map(({ name }) => name);
  screen.heading(
    astray.length === 0 ? 'The samples settled as intended' : 'Not every sample settled as intended',
  );
  screen.table(rows);
  return astray;
}

export function showDirections(
  screen: Screen,
  directions: Directions,
  suggestions: readonly string[] = [],
): void {
  const { kubeconfigPath, kubectlPath } = directions;
  screen.heading('To use the cluster, in another terminal');
  screen.commands([
    `export KUBECONFIG=${shellWord(kubeconfigPath)}`,
    ...(kubectlPath ? [`export PATH=${shellWord(dirname(kubectlPath))}:"$PATH"`] : []),
    ...suggestions,
  ]);
}

/** Runs a demo until the signal aborts, or with `once` until its samples settle. Rejects if they went astray then. */
export async function runSession(demo: Demo, session: Session, directions?: Directions): Promise<void> {
  const { screen, signal, logger } = session;
  let isShowing = true;
  const board = new Board((row) => {
    if (isShowing) screen.change(row);
  });
  const managers: Manager[] = [];
  const keep = (manager: Manager): Manager => {
    signal.throwIfAborted();
    managers.push(manager);
    return manager;
  };
  const stopManagers = async (): Promise<void> => {
    isShowing = false;
    // The one that serves admission goes last, since the others' writes need it.
    for (const serves of [false, true])
      await Promise.all(
        managers.filter(({ ports }) => serves === (ports.admission !== undefined)).map((one) => one.stop()),
      );
  };
  signal.addEventListener('abort', () => void stopManagers());
  try {
    screen.step(`Starting the controllers: ${demo.controllers.join(', ')}`);
    screen.heading(`Running the samples in ${relative('', demo.samplesFolder) || '.'}`);
    const samples = await demo.start({ logger, signal, keep, report: (row) => board.update(row) });
    const astray = await judge(samples, board, session);
    if (session.once && astray.length > 0)
      throw new Error(`did not settle as intended: ${astray.join(', ')}`);
    if (session.once) return;

    if (directions) {
      showDirections(screen, directions, demo.suggestions);
      screen.heading('Serving whatever you apply. Ctrl-C removes the cluster.');
    }
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await stopManagers();
  }
}
