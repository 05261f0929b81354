import { type Cache, keyOf } from '@evenkeel/runtime';
import type { Finding } from '../check/check';
import { listOf, named } from '../check/wording';
import { budgetsView, type SlimBudget } from '../cluster/budgets';
import type { SlimPod } from '../cluster/pods';
import { type EvictionVerdict, evictionVerdict } from './eviction';

type Refusal = Exclude<EvictionVerdict, { outcome: 'allowed' }>;

function neverAllows({ spec }: SlimBudget): boolean {
  return spec?.maxUnavailable === 0 || spec?.maxUnavailable === '0%' || spec?.minAvailable === '100%';
}

function explain(outcome: Refusal['outcome'], budget: SlimBudget): { cause: string; advice: string } {
  const { currentHealthy, desiredHealthy, pendingEvictions } = budget;
  const askController = 'If this lasts, check that kube-controller-manager is running.';
  if (outcome === 'stale') return { cause: 'its status is behind its spec', advice: askController };
  if (outcome === 'backlog')
    return { cause: `${pendingEvictions} evictions unconfirmed`, advice: askController };
  if (neverAllows(budget))
    return { cause: 'it never allows a disruption', advice: 'Waiting will not help: relax the budget.' };
  return {
    cause: `${currentHealthy} healthy, ${desiredHealthy} required`,
    advice:
      currentHealthy < desiredHealthy
        ? "The drain waits for the workload's unhealthy pods: repair them, or relax the budget."
        : 'The drain waits for a spare replica: scale the workload up, or relax the budget.',
  };
}

function findingOf(subject: string, refusal: Refusal, pods: readonly string[]): Finding {
  if (refusal.outcome === 'overlap') {
    return {
      reason: 'OverlappingBudgets',
      subject,
      message: `Can't drain node, PDBs ${listOf(refusal.budgets.map(keyOf))} overlap on ${named('pod', pods)}`,
      advice: 'A pod under several budgets can never be evicted: narrow the selectors until one matches.',
    };
  }
  const { cause, advice } = explain(refusal.outcome, refusal.budget);
  return {
    reason: 'BudgetBlocksEviction',
    subject,
    message: `Can't drain node, PDB ${subject} is blocking evictions`,
    detail: `${named('pod', pods)}; ${cause}`,
    advice,
  };
}

/** One finding for each budget, or set of overlapping budgets, that refuses to let one of these pods go. */
export function budgetBlockers(pods: readonly SlimPod[], cache: Cache): Finding[] {
  const budgetsIn = new Map<string | undefined, SlimBudget[]>();
  const refusals = new Map<string, { refusal: Refusal; blocked: string[] }>();
  for (const pod of pods) {
    const { namespace } = pod.metadata;
    const budgets = budgetsIn.get(namespace) ?? cache.list(budgetsView, { namespace });
    budgetsIn.set(namespace, budgets);

    const verdict = evictionVerdict(pod, budgets);
    if (verdict.outcome === 'allowed') continue;
    const subject = verdict.outcome === 'overlap' ? verdict.budgets.map(keyOf).join() : keyOf(verdict.budget);
    const entry = refusals.get(subject) ?? { refusal: verdict, blocked: [] };
    entry.blocked.push(keyOf(pod));
    refusals.set(subject, entry);
  }
  return [...refusals].map(([subject, { refusal, blocked }]) => findingOf(subject, refusal, blocked));
}
