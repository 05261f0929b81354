import { keyOf } from '@evenkeel/runtime';
import type { CheckContext, Finding } from '../check/check';
import { timeOf } from '../cluster/time';
import { listOf, named } from '../check/wording';
import { budgetsView, type SlimBudget } from '../cluster/budgets';
import type { SlimPod } from '../cluster/pods';
import { explainBudget } from './budget-advice';
import type { Progress } from './drain';
import { type EvictionVerdict, evictionVerdict } from './eviction';

/** How long an evicted pod's replacement may take to become ready. */
const REPLACEMENT_MS = 300_000;

type Refusal = Exclude<EvictionVerdict, { outcome: 'allowed' }>;

/** A budget that has let a pod go, and holds the next until that one is replaced, is doing its job. */
function isPacing(refusal: Refusal, { since, isOverdue }: Progress, { hasPassed }: CheckContext): boolean {
  if (refusal.outcome !== 'exhausted' || since === undefined || isOverdue) return false;
  const { currentHealthy, desiredHealthy, expectedPods, pendingEvictions, condition } = refusal.budget;
  const awaitsPod = pendingEvictions > 0 || currentHealthy < expectedPods;
  const canRecover = currentHealthy >= desiredHealthy && expectedPods > desiredHealthy;
  if (!awaitsPod || !canRecover || condition?.reason === 'SyncFailed') return false;
  return !hasPassed((timeOf(condition?.lastTransitionTime) ?? since) + REPLACEMENT_MS);
}

function findingOf(subject: string, refusal: Refusal, blocked: readonly SlimPod[]): Finding {
  const pods = blocked.map(keyOf);
  if (refusal.outcome === 'overlap') {
    return {
      reason: 'OverlappingBudgets',
      subject,
      message: `Can't drain node, PDBs ${listOf(refusal.budgets.map(keyOf))} overlap on ${named('pod', pods)}`,
      advice: 'A pod under several budgets can never be evicted: narrow the selectors until one matches.',
    };
  }
  const { cause, advice } = explainBudget(refusal.outcome, refusal.budget, blocked);
  return {
    reason: 'BudgetBlocksEviction',
    subject,
    message: `Can't drain node, PDB ${subject} is blocking evictions`,
    detail: `${named('pod', pods)}; ${cause}`,
    advice,
  };
}

/** One finding for each budget, or set of overlapping budgets, that refuses to let one of these pods go. */
export function budgetBlockers(
  pods: readonly SlimPod[],
  progress: Progress,
  context: CheckContext,
): Finding[] {
  const { cache } = context;
  const budgetsIn = new Map<string | undefined, SlimBudget[]>();
  const refusals = new Map<string, { refusal: Refusal; blocked: SlimPod[] }>();
  for (const pod of pods) {
    const { namespace } = pod.metadata;
    if (!cache.sees(budgetsView, namespace)) continue;
    const budgets = budgetsIn.get(namespace) ?? cache.list(budgetsView, { namespace });
    budgetsIn.set(namespace, budgets);

    const verdict = evictionVerdict(pod, budgets);
    if (verdict.outcome === 'allowed' || isPacing(verdict, progress, context)) continue;
    const subject = verdict.outcome === 'overlap' ? verdict.budgets.map(keyOf).join() : keyOf(verdict.budget);
    const entry = refusals.get(subject) ?? { refusal: verdict, blocked: [] };
    entry.blocked.push(pod);
    refusals.set(subject, entry);
  }
  return [...refusals].map(([subject, { refusal, blocked }]) => findingOf(subject, refusal, blocked));
}
