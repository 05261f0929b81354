import { addClusterFlags, addSettingFlags, type Flags, toggle } from '@evenkeel/operator/internal';
import { type Command, Option } from 'commander';
import { operator } from './operator';

/** Spells the DevWorkspace Operator's flags as ours. */
export function fromOperatorFlags({ metricsAddr, enableLeaderElection }: Flags): Flags {
  return {
    ...(metricsAddr !== undefined && { metricsBindAddress: metricsAddr, metricsSecure: true }),
    ...(enableLeaderElection !== undefined && { leaderElect: enableLeaderElection }),
  };
}

/** Ours win where both are given. */
export function addOperatorFlags(command: Command): Command {
  return command
    .addOption(new Option('--enable-leader-election [bool]').argParser(toggle).hideHelp())
    .addOption(new Option('--metrics-addr <address>').hideHelp())
    .hook('preAction', () => {
      for (const [key, value] of Object.entries({ ...fromOperatorFlags(command.opts()), ...command.opts() }))
        command.setOptionValue(key, value);
    });
}

/** The flags that say which cluster, and which installation in it. */
export function addInstallationFlags(command: Command): void {
  addSettingFlags(addClusterFlags(command.optionsGroup('Installation:')), operator, [
    'namespace',
    'managerAccount',
  ]);
}
