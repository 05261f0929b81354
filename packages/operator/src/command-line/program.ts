import { messageOf } from '@evenkeel/runtime';
import type { TObject } from '@sinclair/typebox';
import { Command, CommanderError } from 'commander';
import type { DefinedOperator } from '../definition/defined-operator';
import { type Host, oneLine } from './host';
import { tuneV8 } from './tune-v8';

export type AddCommand<Schema extends TObject> = (
  program: Command,
  host: Host,
  operator: DefinedOperator<Schema>,
) => unknown;

/** Runs one command line, and resolves to its exit code. Whatever goes wrong is told in one line. */
export async function runCommandLine<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  commands: readonly AddCommand<Schema>[],
  args: readonly string[],
  host: Host,
): Promise<number> {
  const { name, description = '', version } = operator.definition;
  const complain = (message: string): void => void host.stderr.write(`${name}: ${oneLine(message)}\n`);
  const program = new Command(name)
    .description(description)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
      outputError: (text) => complain(text.replace(/^error: /, '')),
    });
  if (version) program.version(version);

  try {
    for (const add of commands) add(program, host, operator);
    await program.parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    complain(messageOf(error));
    return 1;
  }
}

/** The same as this process's main job. It sets the exit code. */
export async function runProcess<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  commands: readonly AddCommand<Schema>[],
  args: readonly string[] = process.argv.slice(2),
): Promise<void> {
  tuneV8();
  // A reader that has seen enough, such as `head`, is no error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.exitCode = await runCommandLine(operator, commands, args, process);
}
