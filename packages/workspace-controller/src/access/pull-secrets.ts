import { Label } from '@evenkeel/devworkspace-api';
import { type ServiceAccount } from '@evenkeel/runtime';
import { secrets } from '../cluster/views';
import { Waiting } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';

const PULL_SECRET_TYPES = ['kubernetes.io/dockercfg', 'kubernetes.io/dockerconfigjson'];

/** OpenShift gives a new account the pull secret of its internal registry a moment later. */
const INJECTION_DELAY_MS = 5000;

export function labelledPullSecrets({ cache, namespace }: Reconcile): string[] {
  return cache
    .list(secrets, { namespace, labels: { [Label.pullSecret]: 'true' } })
    .filter(({ type = '' }) => PULL_SECRET_TYPES.includes(type))
    .map(({ metadata }) => metadata.name);
}

/** A pod that lists any pull secret gets none from its account, so those are listed too. */
export function pullSecretsOf(reconcile: Reconcile, account: ServiceAccount | undefined): string[] {
  const own = (account?.imagePullSecrets ?? []).flatMap(({ name }) => name ?? []);
  if (account && own.length === 0 && reconcile.config.platform === 'openshift') {
    const retryAfter = Date.parse(account.metadata.creationTimestamp) + INJECTION_DELAY_MS - reconcile.now;
    if (retryAfter > 0)
      throw new Waiting('PullSecretsReady', 'Waiting for DevWorkspace pull secrets', { retryAfter });
  }
  const names = [...new Set([...own, ...labelledPullSecrets(reconcile)])].sort();
  if (names.length > 0) reconcile.progress.complete('PullSecretsReady');
  return names;
}
