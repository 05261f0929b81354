import { Label } from '@evenkeel/devworkspace-api';
import type { ServiceAccount } from '@evenkeel/runtime';
import { secrets } from '../cluster/views';
import type { Pass } from '../workspace/scope';
import { Waiting } from '../status/outcome';

const PULL_SECRET_TYPES = ['kubernetes.io/dockercfg', 'kubernetes.io/dockerconfigjson'];

/** OpenShift gives a new account the pull secret of its internal registry a moment later. */
const INJECTION_DELAY_MS = 5000;

export function labelledPullSecrets({ cache, namespace }: Pass): string[] {
  return cache
    .list(secrets, { namespace, labels: { [Label.pullSecret]: 'true' } })
    .filter(({ type = '' }) => PULL_SECRET_TYPES.includes(type))
    .map(({ metadata }) => metadata.name);
}

/** A pod that lists any pull secret gets none from its account, so those are listed too. */
export function pullSecretsOf(pass: Pass, account: ServiceAccount | undefined): string[] {
  const own = (account?.imagePullSecrets ?? []).flatMap(({ name }) => name ?? []);
  if (account && own.length === 0 && pass.config.platform === 'openshift') {
    const retryAfter = Date.parse(account.metadata.creationTimestamp) + INJECTION_DELAY_MS - pass.now;
    if (retryAfter > 0)
      throw new Waiting('PullSecretsReady', 'Waiting for DevWorkspace pull secrets', { retryAfter });
  }
  const names = [...new Set([...own, ...labelledPullSecrets(pass)])].sort();
  if (names.length > 0) pass.progress.pass('PullSecretsReady');
  return names;
}
