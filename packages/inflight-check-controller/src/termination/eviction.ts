import { matchesLabels } from '@evenkeel/runtime';
import type { SlimBudget } from '../cluster/budgets';
import { hasFinished, type SlimPod } from '../cluster/pods';

/** The API server refuses evictions under a budget that lists more disrupted pods than this. */
const MAX_PENDING_EVICTIONS = 2000;

/** What the eviction API would answer. `overlap` is its 500; the other refusals are 429 or 403. */
export type EvictionVerdict =
  | { readonly outcome: 'allowed' }
  | { readonly outcome: 'overlap'; readonly budgets: readonly SlimBudget[] }
  | { readonly outcome: 'stale' | 'backlog' | 'exhausted'; readonly budget: SlimBudget };

const ALLOWED = { outcome: 'allowed' } as const;

export function covers({ metadata, spec }: SlimBudget, pod: SlimPod): boolean {
  if (metadata.namespace !== pod.metadata.namespace || !spec?.selector) return false;
  try {
    return matchesLabels(spec.selector, pod.metadata.labels);
  } catch {
    // Old clusters stored selectors that are invalid. The server takes them to match nothing.
    return false;
  }
}

function letsUnreadyPodsGo({ spec, currentHealthy, desiredHealthy }: SlimBudget): boolean {
  if (spec?.unhealthyPodEvictionPolicy === 'AlwaysAllow') return true;
  return desiredHealthy > 0 && currentHealthy >= desiredHealthy;
}

/** Predicts the API server's answer to evicting this pod now, by the server's own rules and in their order. */
export function evictionVerdict(pod: SlimPod, allBudgets: readonly SlimBudget[]): EvictionVerdict {
  if (hasFinished(pod) || pod.phase === 'Pending' || pod.metadata.deletionTimestamp) return ALLOWED;
  const budgets = allBudgets.filter((candidate) => covers(candidate, pod));
  if (budgets.length > 1) return { outcome: 'overlap', budgets };
  const [budget] = budgets;
  if (!budget || (!pod.isReady && letsUnreadyPodsGo(budget))) return ALLOWED;
  if (budget.isStale) return { outcome: 'stale', budget };
  if (budget.pendingEvictions > MAX_PENDING_EVICTIONS) return { outcome: 'backlog', budget };
  return budget.disruptionsAllowed > 0 ? ALLOWED : { outcome: 'exhausted', budget };
}
