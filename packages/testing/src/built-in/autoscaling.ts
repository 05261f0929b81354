import type { JsonRecord } from '@evenkeel/runtime';
import { among, between, dnsLabel, matching, pathSegment, positive, positiveQuantity } from '../rules/checks';
import { checked, forbidden, required, wrong } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';
import { containerResourceName } from './containers';

const SOURCES = ['containerResource', 'external', 'object', 'pods', 'resource'] as const;
const TYPES = SOURCES.map((name) => name.charAt(0).toUpperCase() + name.slice(1));
const CPU_METRIC = {
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } },
};
const DOUBLING = { type: 'Percent', value: 100, periodSeconds: 15 };

type Target = Sent<'MetricTarget'>;

/** The target needs one of these amounts, and takes no two unless `takesBoth`. */
function targetOf(
  amounts: readonly (keyof Target)[],
  takesBoth = false,
): (source: { readonly target?: Target }) => Problems {
  return ({ target = {} }) => {
    const [first, second] = amounts.filter((name) => target[name] !== undefined);
    if (!first) return required('target', `needs ${amounts.join(' or ')}`);
    return second && !takesBoth && forbidden(`target.${second}`, `may not be set together with ${first}`);
  };
}

function completeBehavior({ scaleUp, scaleDown }: Sent<'HorizontalPodAutoscalerBehavior'>): JsonRecord {
  const fourPods = { type: 'Pods', value: 4, periodSeconds: 15 };
  return {
    scaleUp: {
      stabilizationWindowSeconds: 0,
      selectPolicy: 'Max',
      policies: [fourPods, DOUBLING],
      ...scaleUp,
    },
    scaleDown: { selectPolicy: 'Max', policies: [DOUBLING], ...scaleDown },
  };
}

export const AUTOSCALING: Rulebook = {
  HorizontalPodAutoscalerSpec: {
    defaults: { minReplicas: 1, metrics: [CPU_METRIC] },
    fields: { minReplicas: positive, maxReplicas: positive },
    check: ({ minReplicas = 1, maxReplicas = 0, scaleTargetRef: { apiVersion = '', kind } = {} }) => [
      maxReplicas < minReplicas && wrong('maxReplicas', maxReplicas, 'must be at least minReplicas'),
      kind !== 'ReplicationController' &&
        checked(
          'scaleTargetRef.apiVersion',
          apiVersion,
          matching(/^[^/]+\//, 'must have a group, as in apps/v1'),
        ),
    ],
  },
  CrossVersionObjectReference: {
    fields: {
      kind: pathSegment,
      name: pathSegment,
      apiVersion: matching(/^[^/]*\/?[^/]*$/, 'must be such as apps/v1'),
    },
  },
  MetricSpec: {
    oneOf: SOURCES,
    fields: { type: among(...TYPES) },
    check: (metric) => SOURCES.map((name, i) => metric.type === TYPES[i] && !metric[name] && required(name)),
  },
  ResourceMetricSource: { check: targetOf(['averageUtilization', 'averageValue']) },
  ContainerResourceMetricSource: {
    fields: { name: containerResourceName, container: dnsLabel },
    check: targetOf(['averageUtilization', 'averageValue']),
  },
  PodsMetricSource: { check: targetOf(['averageValue']) },
  ObjectMetricSource: { check: targetOf(['value', 'averageValue'], true) },
  ExternalMetricSource: { check: targetOf(['value', 'averageValue']) },
  MetricIdentifier: { unchecked: ['selector'], fields: { name: pathSegment } },
  MetricTarget: {
    fields: {
      type: among('Utilization', 'Value', 'AverageValue'),
      averageUtilization: positive,
      value: positiveQuantity,
      averageValue: positiveQuantity,
    },
  },
  HorizontalPodAutoscalerBehavior: { complete: completeBehavior },
  HPAScalingRules: {
    dropped: ['tolerance'],
    fields: { stabilizationWindowSeconds: between(0, 3600), selectPolicy: among('Max', 'Min', 'Disabled') },
  },
  HPAScalingPolicy: {
    fields: { type: among('Pods', 'Percent'), value: positive, periodSeconds: between(1, 1800) },
  },
};
