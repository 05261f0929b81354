import { quote } from '../check/conditions';
import type { SlimBudget } from '../cluster/budgets';
import type { SlimPod } from '../cluster/pods';

interface Explanation {
  readonly cause: string;
  readonly advice: string;
}

const ASK_CONTROLLER = 'If this lasts, check that kube-controller-manager is running.';
const USE_INTEGER =
  'Waiting will not help: give the budget only an integer minAvailable, lower than the number of its healthy pods.';

/** Every limit but an integer `minAvailable` is worked out from the scale of the pods' controller. */
function needsScale({ spec }: SlimBudget): boolean {
  return spec?.maxUnavailable !== undefined || typeof spec?.minAvailable === 'string';
}

/** Why the disruption controller cannot work the budget out, if it cannot. */
function miscount(budget: SlimBudget, pods: readonly SlimPod[]): Explanation | undefined {
  const { spec, condition, expectedPods, desiredHealthy, isStale } = budget;
  const evidence = condition ? `; ${quote(condition)}` : '';
  if (condition?.reason === 'SyncFailed' && needsScale(budget))
    return { cause: quote(condition), advice: USE_INTEGER };
  if (condition?.reason === 'SyncFailed')
    return { cause: quote(condition), advice: "Its status cannot be worked out: read the budget's Events." };
  if (isStale || expectedPods > 0 || desiredHealthy > 0) return undefined;
  if (needsScale(budget) && pods.some(({ ownerKind }) => !ownerKind))
    return { cause: `it counts no pod that lacks a controller${evidence}`, advice: USE_INTEGER };
  if (spec?.maxUnavailable === undefined && spec?.minAvailable === undefined)
    return { cause: `it sets no limit, and so allows nothing${evidence}`, advice: USE_INTEGER };
  return undefined;
}

/** The fewest pods with which the budget has one to spare. Percentages round up. */
function podsNeeded({ spec, desiredHealthy }: SlimBudget): number {
  const { minAvailable } = spec ?? {};
  return typeof minAvailable === 'string'
    ? Math.ceil(100 / (100 - parseInt(minAvailable)))
    : desiredHealthy + 1;
}

function shortageCure(budget: SlimBudget, pods: readonly SlimPod[]): string {
  const { currentHealthy, desiredHealthy, expectedPods } = budget;
  const hasUnhealthy = currentHealthy < (expectedPods || desiredHealthy);
  const lacksSpare = expectedPods > 0 ? expectedPods <= desiredHealthy : !hasUnhealthy;
  const canScale = pods.some(
    ({ ownerKind }) => ownerKind && ownerKind !== 'DaemonSet' && ownerKind !== 'Job',
  );
  const repair = pods.some(({ isReady }) => isReady)
    ? 'repair them or make room for them'
    : "repair them, or set the budget's unhealthyPodEvictionPolicy to AlwaysAllow";
  if (!lacksSpare)
    return `The drain waits for the workload's unhealthy pods: ${repair}, or relax the budget.`;
  if (currentHealthy === 0)
    return "None of its pods is healthy: set the budget's unhealthyPodEvictionPolicy to AlwaysAllow.";
  if (!canScale) return `No spare pod will come: lower the budget's minAvailable to ${currentHealthy - 1}.`;
  return `The drain waits for a spare replica: scale the workload up to ${podsNeeded(budget)} healthy pods, or relax the budget.`;
}

/** Why a budget refuses to let these pods go, and a change that would make it agree. */
export function explainBudget(
  outcome: 'stale' | 'backlog' | 'exhausted',
  budget: SlimBudget,
  pods: readonly SlimPod[],
): Explanation {
  const { spec, currentHealthy, desiredHealthy, pendingEvictions } = budget;
  const miscounted = miscount(budget, pods);
  if (miscounted) return miscounted;
  if (outcome === 'backlog')
    return { cause: `${pendingEvictions} evictions unconfirmed`, advice: ASK_CONTROLLER };
  if (outcome === 'stale') return { cause: 'its status is behind its spec', advice: ASK_CONTROLLER };
  if (spec?.maxUnavailable === 0 || spec?.maxUnavailable === '0%' || spec?.minAvailable === '100%')
    return { cause: 'it never allows a disruption', advice: 'Waiting will not help: relax the budget.' };
  return {
    cause: `${currentHealthy} healthy, ${desiredHealthy} required`,
    advice: shortageCure(budget, pods),
  };
}
