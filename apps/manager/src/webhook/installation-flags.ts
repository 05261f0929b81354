import type { Command } from 'commander';

/** The flags that say which cluster, and which installation in it. */
export function addInstallationFlags(command: Command): void {
  command
    .optionsGroup('Installation:')
    .option('--kubeconfig <file>', "default: KUBECONFIG, else the pod's account, else ~/.kube/config")
    .option('--context <name>', 'default: the current one')
    .option('--namespace <name>', "the operator's own (default: the pod's, else devworkspace-controller)")
    .option('--manager-account <name>', "the manager's ServiceAccount (default: evenkeel)");
}
