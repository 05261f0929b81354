import {
  type Cache,
  declareKind,
  defineView,
  type Labels,
  type LabelSelector,
  matchesLabels,
  Namespace,
} from '@evenkeel/runtime';
import { CLUSTER_API, type SlimMachine } from './cluster-api';
import type { SlimPod } from './pods';

export const DRAIN_LABEL = 'cluster.x-k8s.io/drain';
const LABELLED = new Map([
  ['skip', 'Skip'],
  ['wait-completed', 'WaitCompleted'],
]);

export const MachineDrainRule = declareKind<{
  spec?: {
    drain?: { behavior?: string };
    machines?: { selector?: LabelSelector; clusterSelector?: LabelSelector }[];
    pods?: { selector?: LabelSelector; namespaceSelector?: LabelSelector }[];
  };
}>({ ...CLUSTER_API, kind: 'MachineDrainRule', plural: 'machinedrainrules', hasStatus: false });

const labelsOnly = {
  optional: true,
  wherePermitted: true,
  metadataOnly: true,
  project: ({ metadata: { labels } }: { metadata: { labels?: Labels } }) => ({ metadata: { labels } }),
} as const;

const rulesView = defineView(MachineDrainRule, { optional: true, wherePermitted: true });
const clustersView = defineView(
  declareKind({ ...CLUSTER_API, kind: 'Cluster', plural: 'clusters' }),
  labelsOnly,
);
const namespacesView = defineView(Namespace, labelsOnly);

export const DRAIN_RULE_VIEWS = [rulesView, clustersView, namespacesView];

/** What Cluster API does with a pod, and what on the pod or beside its Machine says so. */
export interface DrainBehavior {
  readonly behavior: string | undefined;
  /** Undefined when the pod's own label decides. */
  readonly rule?: string;
}

/** The pod's label, else the first rule by name that selects both the Machine and the pod. */
export function drainBehaviorOf(pod: SlimPod, machine: SlimMachine | undefined, cache: Cache): DrainBehavior {
  const behavior = LABELLED.get(pod.metadata.labels?.[DRAIN_LABEL] ?? '');
  if (behavior || !machine || !cache.sees(rulesView, machine.metadata.namespace)) return { behavior };

  const { namespace, labels } = machine.metadata;
  const selects = (selector: LabelSelector | undefined, view: typeof clustersView, name = ''): boolean =>
    !selector ||
    (cache.sees(view, namespace) &&
      matchesLabels(selector, cache.get(view, { namespace, name })?.metadata.labels));
  const anyOf = <T>(entries: readonly T[] = [], fits: (entry: T) => boolean): boolean =>
    entries.length === 0 || entries.some(fits);
  const rule = cache
    .list(rulesView, { namespace })
    .find(
      ({ spec }) =>
        anyOf(
          spec?.machines,
          ({ selector = {}, clusterSelector }) =>
            matchesLabels(selector, labels) && selects(clusterSelector, clustersView, machine.clusterName),
        ) &&
        anyOf(
          spec?.pods,
          ({ selector = {}, namespaceSelector }) =>
            matchesLabels(selector, pod.metadata.labels) &&
            selects(namespaceSelector, namespacesView, pod.metadata.namespace),
        ),
    );
  return { behavior: rule?.spec?.drain?.behavior, rule: rule?.metadata.name };
}
