import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { eventually, type EventuallyOptions } from './eventually';

const MANAGER_BINARY = join(__dirname, '../../apps/manager/bin/evenkeel.js');

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface SpawnOptions {
  /** Added to this process's own. Undefined removes a variable. */
  readonly env?: NodeJS.ProcessEnv;
  readonly uid?: number;
  readonly gid?: number;
}

export interface Spawned {
  readonly pid: number;
  /** Resolves once it has ended and its output is complete. */
  readonly exited: Promise<Exit>;
  stdout(): string;
  stderr(): string;
  /** The JSON lines of its log so far. */
  log(): Record<string, unknown>[];
  /** Waits for a match in either output. It fails at once if the process ends without one. */
  waitFor(pattern: RegExp, options?: EventuallyOptions): Promise<RegExpMatchArray>;
  kill(signal: NodeJS.Signals): void;
  /** Default: SIGTERM. */
  stop(signal?: NodeJS.Signals): Promise<Exit>;
}

/** Runs Node with these arguments, and collects what it prints. */
export function spawnNode(args: readonly string[], { env, ...user }: SpawnOptions = {}): Spawned {
  const child = spawn(process.execPath, args, {
    ...user,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let stdout = '';
  let stderr = '';
  let ended = false;
  child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  const exited = new Promise<Exit>((resolve, reject) => {
    child.once('error', reject).once('close', (code, signal) => {
      ended = true;
      resolve({ code, signal });
    });
  });
  const absent = (pattern: RegExp) => new Error(`Nothing matches ${pattern} in:\n${stdout}${stderr}`);
  return {
    pid: child.pid ?? -1,
    exited,
    stdout: () => stdout,
    stderr: () => stderr,
    log: () =>
      stderr
        .split('\n')
        .slice(0, -1)
        .filter((line) => line.startsWith('{'))
        .map((line) => JSON.parse(line)),
    async waitFor(pattern, options) {
      const match = await eventually(() => {
        const found = stdout.match(pattern) ?? stderr.match(pattern);
        if (!found && !ended) throw absent(pattern);
        return found;
      }, options);
      if (!match) throw absent(pattern);
      return match;
    },
    kill: (signal) => void child.kill(signal),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

/** Runs the built `evenkeel` binary. */
export function spawnManager(args: readonly string[], options?: SpawnOptions): Spawned {
  return spawnNode([MANAGER_BINARY, ...args], options);
}
