import type { Command } from 'commander';
import { addClusterFlags } from '../settings/cluster';

/** The flags that say which cluster, and which installation in it. */
export function addInstallationFlags(command: Command): void {
  addClusterFlags(command.optionsGroup('Installation:'))
    .option('--namespace <name>', "the operator's own (default: the pod's, else devworkspace-controller)")
    .option('--manager-account <name>', "the manager's ServiceAccount (default: evenkeel)");
}
