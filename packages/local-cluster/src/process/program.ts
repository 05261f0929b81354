import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

/**
 * The shell forks a watchdog and then becomes the program. The watchdog reads a pipe that only we hold,
 * and the kernel closes that pipe however we die, so not even SIGKILL leaves the program running.
 */
const TETHER = 'exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL 0; } & exec "$@" 3<&-';

export interface ProgramOptions {
  readonly path: string;
  readonly args: readonly string[];
  /** Added to this process's own. */
  readonly env?: Readonly<Record<string, string>>;
  /** Both of its outputs are appended to this file. */
  readonly logFile: string;
}

/** A child process that cannot outlive this one. */
export class Program {
  readonly name: string;
  /** Resolves to how it ended, such as `code 1` or `SIGKILL`. */
  readonly exited: Promise<string>;
  private readonly child: ChildProcess;
  private ending: string | undefined;

  constructor(private readonly options: ProgramOptions) {
    this.name = basename(options.path);
    const log = openSync(options.logFile, 'a');
    // In a group of its own, it is spared a terminal's Ctrl-C, and its clients can finish first.
    this.child = spawn('/bin/sh', ['-c', TETHER, 'sh', options.path, ...options.args], {
      detached: true,
      env: { ...process.env, ...options.env },
      stdio: ['pipe', log, log],
    });
    closeSync(log);
    this.exited = new Promise<string>((resolve) => {
      this.child.once('error', (error) => resolve(error.message));
      this.child.once('exit', (code, signal) => resolve(signal ?? `code ${code ?? 0}`));
    }).then((ending) => (this.ending = ending));
  }

  get running(): boolean {
    return this.ending === undefined;
  }

  get succeeded(): boolean {
    return this.ending === 'code 0';
  }

  /** The line of its log that most likely says what went wrong. */
  lastWords(): string {
    const lines = readFileSync(this.options.logFile, 'utf8').trim().split('\n').reverse();
    const complaint = lines.find((line) => /^(error|critical|[EF]\d{4} )/i.test(line));
    return (complaint ?? lines[0] ?? '').trim().slice(0, 400);
  }

  describeExit(): string {
    return `${this.name} ended with ${this.ending ?? 'no result'}: ${this.lastWords()}`;
  }

  /** Nothing here is worth a graceful stop, which takes an API server up to a minute. */
  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }
}

/** Runs a program, and throws with its last words unless it succeeds. */
export async function runToEnd(options: ProgramOptions, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  const program = new Program(options);
  const kill = (): void => void program.kill();
  signal?.addEventListener('abort', kill);
  await program.exited;
  signal?.removeEventListener('abort', kill);
  if (!program.succeeded) throw new Error(program.describeExit());
}
