import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { basename, relative } from 'node:path';
import { watch } from 'chokidar';
import { CommanderError } from 'commander';
import { concatMap, debounceTime, fromEvent, lastValueFrom, startWith, Subject, takeUntil } from 'rxjs';
import type { Variables } from '../settings/settings';
import type { Screen } from './screen';

/** An editor saves in several steps, and a compiler writes several files. */
const QUIET_MS = 60;
const STOP_PATIENCE_MS = 2000;

async function end(child: ChildProcess | undefined): Promise<void> {
  if (!child?.kill('SIGTERM')) return;
  const timer = setTimeout(() => child.kill('SIGKILL'), STOP_PATIENCE_MS);
  await once(child, 'exit');
  clearTimeout(timer);
}

function forkSelf(env: Variables): ChildProcess {
  const [, script = '', ...args] = process.argv;
  return fork(script, args, { env });
}

/** Runs this same command line in a process of its own, to its end. */
export async function runOnce(env: Variables, signal: AbortSignal): Promise<void> {
  const child = forkSelf(env);
  await once(child, 'exit', { signal }).finally(() => end(child));
  if (child.signalCode) throw new Error(`the operator was ended by ${child.signalCode}`);
  // It has said why.
  if (child.exitCode) throw new CommanderError(child.exitCode, 'dev.failed', '');
}

/** What the operator may write, or an editor does, must not restart it. */
function isIgnored(path: string, stats?: { isFile(): boolean }): boolean {
  const name = basename(path);
  const isSource = /(?<!\.test|\.spec)\.([cm]?[jt]sx?|json|ya?ml)$/i.test(name);
  return name === 'node_modules' || name.startsWith('.') || (stats?.isFile() === true && !isSource);
}

/** Runs this same command line in a process of its own, and again whenever a file under one of the paths is saved. */
export async function restartOnSave(
  paths: readonly string[],
  env: Variables,
  screen: Screen,
  signal: AbortSignal,
): Promise<void> {
  const saves = new Subject<string>();
  const ignored: typeof isIgnored = (path, stats) => !paths.includes(path) && isIgnored(path, stats);
  const watcher = watch([...paths], { ignoreInitial: true, ignored })
    .on('all', (_event, path) => saves.next(path))
    .on('error', (error) => screen.step(`Cannot watch the files: ${String(error)}`));
  let child: ChildProcess | undefined;

  async function restart(saved: string | undefined): Promise<void> {
    if (saved) screen.heading(`${relative('', saved)} has changed; restarting`);
    await end(child);
    if (signal.aborted) return;
    const started = forkSelf(env);
    child = started.on('exit', (code) => {
      if (code && !started.killed && !signal.aborted)
        screen.heading('The operator has ended. Save to try again.');
    });
  }

  try {
    signal.throwIfAborted();
    const stopped = fromEvent(signal, 'abort');
    await lastValueFrom(
      saves.pipe(debounceTime(QUIET_MS), takeUntil(stopped), startWith(undefined), concatMap(restart)),
    );
  } finally {
    await Promise.all([watcher.close(), end(child)]);
  }
}
