import {
  type Condition,
  defineView,
  findCondition,
  type KubeObject,
  PodDisruptionBudget,
  type View,
} from '@evenkeel/runtime';

interface BudgetFacts {
  readonly spec: PodDisruptionBudget['spec'];
  /** Whether the disruption controller has yet to see the latest spec. */
  readonly isStale: boolean;
  readonly disruptionsAllowed: number;
  readonly currentHealthy: number;
  readonly desiredHealthy: number;
  /** How many pods the disruption controller takes the workload to have. */
  readonly expectedPods: number;
  /** Its `DisruptionAllowed`. */
  readonly condition: Condition | undefined;
  /** Evictions that were granted and that the disruption controller has not yet seen happen. */
  readonly pendingEvictions: number;
}

/** What the checks keep of a PodDisruptionBudget. */
export type SlimBudget = KubeObject & BudgetFacts;

/** Every PodDisruptionBudget, as `evictionVerdict` takes them. */
export const budgetsView: View<SlimBudget> = defineView(PodDisruptionBudget, {
  wherePermitted: true,
  project: ({ metadata, spec, status }): BudgetFacts => ({
    spec,
    isStale: (status?.observedGeneration ?? 0) < (metadata.generation ?? 0),
    disruptionsAllowed: status?.disruptionsAllowed ?? 0,
    currentHealthy: status?.currentHealthy ?? 0,
    desiredHealthy: status?.desiredHealthy ?? 0,
    expectedPods: status?.expectedPods ?? 0,
    condition: findCondition({ status }, 'DisruptionAllowed'),
    pendingEvictions: Object.keys(status?.disruptedPods ?? {}).length,
  }),
});
