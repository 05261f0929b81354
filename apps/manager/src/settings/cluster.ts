import { existsSync, readFileSync } from 'node:fs';
import { type KubeConfigLike, loadKubeConfig } from '@evenkeel/runtime';
import type { Command } from 'commander';
import type { Host } from '../host';
import type { Flags } from './flags';

const POD_NAMESPACE = '/var/run/secrets/kubernetes.io/serviceaccount/namespace';

/** The namespace of the pod, if the manager is to run on that pod's own credentials. */
export function podNamespace({ kubeconfig, context }: Flags, env: Host['env']): string | undefined {
  const isOwn = !kubeconfig && !context && !env.KUBECONFIG && env.KUBERNETES_SERVICE_HOST;
  return isOwn && existsSync(POD_NAMESPACE) ? readFileSync(POD_NAMESPACE, 'utf8').trim() : undefined;
}

export function addClusterFlags(command: Command): Command {
  return command
    .option('--kubeconfig <file>', "default: KUBECONFIG, else the pod's account, else ~/.kube/config")
    .option('--context <name>', 'default: the current one');
}

/** The flags that say which cluster, and which installation in it. */
export function addInstallationFlags(command: Command): void {
  addClusterFlags(command.optionsGroup('Installation:'))
    .option('--namespace <name>', "the operator's own (default: the pod's, else devworkspace-controller)")
    .option('--manager-account <name>', "the manager's ServiceAccount (default: evenkeel)");
}

export function kubeConfigOf({ kubeconfig, context }: Flags): Promise<KubeConfigLike> {
  return loadKubeConfig({ path: kubeconfig, context });
}
