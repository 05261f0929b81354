import { existsSync, readFileSync } from 'node:fs';
import type { KubeConfigLike } from '@evenkeel/runtime';
import { findKubeConfig } from '@evenkeel/runtime/internal';
import type { Command } from 'commander';
import type { Flags } from '../definition/defined-operator';
import type { Variables } from '../settings/settings';

const POD_NAMESPACE = '/var/run/secrets/kubernetes.io/serviceaccount/namespace';

/** The namespace of the pod, if the program is to run on that pod's own credentials. */
export function podNamespace({ kubeconfig, context }: Flags, env: Variables): string | undefined {
  const isOwn = !kubeconfig && !context && !env.KUBECONFIG && env.KUBERNETES_SERVICE_HOST;
  return isOwn && existsSync(POD_NAMESPACE) ? readFileSync(POD_NAMESPACE, 'utf8').trim() : undefined;
}

export function addClusterFlags(command: Command): Command {
  return command
    .option('--kubeconfig <file>', "default: KUBECONFIG, else the pod's account, else ~/.kube/config")
    .option('--context <name>', 'default: the current one');
}

export function kubeConfigOf({ kubeconfig, context }: Flags): Promise<KubeConfigLike> {
  return findKubeConfig({ path: kubeconfig, context });
}
