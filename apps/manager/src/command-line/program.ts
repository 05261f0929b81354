import { messageOf } from '@evenkeel/runtime';
import { Command, CommanderError } from 'commander';
import { addCheckCommand } from '../check/check-command';
import { addDevCommand } from '../dev/dev-command';
import { type Host, oneLine } from '../host';
import { addManifestsCommand } from '../manifests/manifests-command';
import { addRenderCommand } from '../render/render-command';
import { addRunCommand } from '../run/run-command';
import { addTypesCommand } from '../types/types-command';
import { VERSION } from '../version';
import { addUninstallCommand } from '../webhook/uninstall-command';
import { addWebhookServerCommand } from '../webhook/webhook-server-command';

const COMMANDS = [
  addRunCommand,
  addDevCommand,
  addManifestsCommand,
  addRenderCommand,
  addTypesCommand,
  addCheckCommand,
  addWebhookServerCommand,
  addUninstallCommand,
];

/** Runs one command line, and resolves to its exit code. Whatever goes wrong is told in one line. */
export async function runProgram(args: readonly string[], host: Host): Promise<number> {
  const complain = (message: string): void => void host.stderr.write(`evenkeel: ${oneLine(message)}\n`);
  const program = new Command('evenkeel')
    .description('Kubernetes controllers in TypeScript')
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
      outputError: (text) => complain(text.replace(/^error: /, '')),
    });
  for (const add of COMMANDS) add(program, host);

  try {
    await program.parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    complain(messageOf(error));
    return 1;
  }
}
