import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import type { Host } from './host';

const MAX_MESSAGE_LENGTH = 2000;

export interface Started {
  readonly output: Readable;
  /** Rejects with what the program complained of. */
  readonly ended: Promise<void>;
}

export interface ProgramOptions {
  readonly env: Host['env'];
  readonly cwd?: string;
  readonly input?: string | Readable;
  /** What its complaint begins with. Default: `<program> failed`. */
  readonly title?: string;
}

/** Starts a program, with no shell. */
export function start(program: string, args: readonly string[], options: ProgramOptions): Started {
  const { env, cwd, input = '', title = `${program} failed` } = options;
  const child = spawn(program, args, { env, cwd });
  let complaint = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    complaint = (complaint + text).slice(0, MAX_MESSAGE_LENGTH);
  });
  // If it stops reading early, its exit code says why.
  child.stdin.on('error', () => undefined);
  if (typeof input === 'string') child.stdin.end(input);
  else input.pipe(child.stdin);
  const ended = once(child, 'close').then(() => {
    if (child.exitCode !== 0)
      throw new Error(`${title}: ${complaint.trim() || String(child.signalCode ?? child.exitCode)}`);
  });
  return { output: child.stdout, ended };
}

/** Waits for a program to end well, and returns what it printed. No registry lets a manifest have over 4 MiB. */
export async function finish({ output, ended }: Started, maxMiB = 4): Promise<string> {
  const maxLength = maxMiB * 2 ** 20;
  let printed = '';
  output.setEncoding('utf8').on('data', (text: string) => {
    if (printed.length <= maxLength) printed += text;
  });
  await ended;
  if (printed.length > maxLength) throw new Error(`the answer is longer than the limit of ${maxMiB} MiB`);
  return printed;
}
