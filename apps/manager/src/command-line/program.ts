import { OPERATOR_IDENTITY } from '@evenkeel/devworkspace-api/internal';
import { addExplainCommand, type Host, runCommandLine } from '@evenkeel/operator/internal';
import type { Command } from 'commander';
import { addCheckCommand } from '../check/check-command';
import { addDev } from '../dev/dev-command';
import { addManifests } from '../manifests/manifests-command';
import { addRenderCommand } from '../render/render-command';
import { addRun } from '../run/run-command';
import { operator } from '../settings/operator';
import { addTypesCommand } from '../types/types-command';
import { addUninstallCommand } from '../webhook/uninstall-command';
import { addWebhookServerCommand } from '../webhook/webhook-server-command';

/** Under Eclipse Che, the pods have the DevWorkspace Operator's labels. */
function addExplain(program: Command, host: Host): void {
  addExplainCommand(program, host, operator, [OPERATOR_IDENTITY.labels['app.kubernetes.io/name']]);
}

export const COMMANDS = [
  addRun,
  addDev,
  addExplain,
  addManifests,
  addRenderCommand,
  addTypesCommand,
  addCheckCommand,
  addWebhookServerCommand,
  addUninstallCommand,
];

/** Runs one command line, and resolves to its exit code. */
export function runProgram(args: readonly string[], host: Host): Promise<number> {
  return runCommandLine(operator, COMMANDS, args, host);
}
