import { isConditionTrue, matchesLabels, type Pod, PodDisruptionBudget } from '@evenkeel/runtime';
import { StatusError } from '../api/status-error';
import type { Store } from '../storage/store';

function refusal(message: string): StatusError {
  const summary = "Cannot evict pod as it would violate the pod's disruption budget.";
  return new StatusError(429, 'TooManyRequests', summary, [{ reason: 'DisruptionBudget', message }]);
}

/** Throws if the pod's budget refuses its eviction. Returns the budget, if that has to pay for it. */
export function budgetToCharge(pod: Pod, store: Store): PodDisruptionBudget | undefined {
  const { namespace, labels, deletionTimestamp } = pod.metadata;
  if (deletionTimestamp || ['Pending', 'Succeeded', 'Failed'].includes(pod.status?.phase ?? ''))
    return undefined;
  const [budget, ...others] = store
    .list(PodDisruptionBudget)
    .filter((object) => PodDisruptionBudget.is(object))
    .filter(
      ({ metadata, spec }) =>
        metadata.namespace === namespace && spec?.selector && matchesLabels(spec.selector, labels),
    );
  if (!budget) return undefined;
  if (others.length > 0) throw new StatusError(500, '', 'the pod has more than one PodDisruptionBudget');

  const { metadata, spec, status } = budget;
  const {
    observedGeneration = 0,
    disruptionsAllowed = 0,
    currentHealthy = 0,
    desiredHealthy = 0,
  } = status ?? {};
  const letsUnreadyGo =
    spec?.unhealthyPodEvictionPolicy === 'AlwaysAllow' ||
    (desiredHealthy > 0 && currentHealthy >= desiredHealthy);
  if (letsUnreadyGo && !isConditionTrue(pod, 'Ready')) return undefined;
  if (observedGeneration < (metadata.generation ?? 0))
    throw refusal(
      `The disruption budget ${metadata.name} has no status for its generation; set one in the test`,
    );
  if (disruptionsAllowed > 0) return budget;
  throw refusal(
    `The disruption budget ${metadata.name} needs ${desiredHealthy} healthy pods and has ${currentHealthy}`,
  );
}
