import { addRunCommand, type Host } from '@evenkeel/operator/internal';
import type { Command } from 'commander';
import { addOperatorFlags } from '../settings/flags';
import { operator } from '../settings/operator';

export function addRun(program: Command, host: Host): void {
  const command = addRunCommand(program, host, operator, {
    awaitsEveryPromise: true,
    onStarted({ options: { controllers = [] } }, log) {
      if (!controllers.includes('workspace') || controllers.includes('webhook-config')) return;
      log.warn(
        'The webhook-config controller is not running. Unless another process serves admission, creators are not ' +
          'recorded, workspaces get no more than an ordinary pod without --trust-workspace-authors, and restricted ' +
          'workspaces do not start',
      );
    },
  });
  addOperatorFlags(command);
}
