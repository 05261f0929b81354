import {
  Deployment,
  Job,
  type JsonRecord,
  type KubeObject,
  matchesLabels,
  messageOf,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import { alwaysPresent, atomic, defaulted, integer, omitZero, struct } from '../schema/builders';
import type { Schema } from '../schema/schema';
import type { Behaviour } from '../api/resource';
import { each, labelProblems } from '../api/validation';
import { completePodSpec, conditions, podSpecProblems, podTemplate } from './pods';

/** The fields that every kind with a selector and a pod template has. */
type Workload = Pick<Deployment, 'spec'>;

const replicas: Schema = { ...integer, default: 1 };

function hasTemplate(object: KubeObject): object is KubeObject & Workload {
  return valueAt(object, 'spec', 'template') !== undefined;
}

function selectorProblems(object: KubeObject): string[] {
  if (!hasTemplate(object) || !valueAt(object, 'spec', 'selector')) return ['spec.selector: Required value'];
  const labels = object.spec?.template.metadata?.labels;
  try {
    const matches = matchesLabels(object.spec?.selector ?? {}, labels);
    return matches
      ? labelProblems(labels, 'spec.template.labels')
      : ['spec.template.metadata.labels: `selector` does not match template `labels`'];
  } catch (error) {
    return [`spec.selector: ${messageOf(error)}`];
  }
}

function templateSpec(object: KubeObject): unknown {
  return valueAt(object, 'spec', 'template', 'spec');
}

function workload(
  fields: Record<string, Schema>,
  complete: (object: KubeObject) => JsonRecord = () => ({}),
): Behaviour {
  return {
    schema: struct({
      spec: struct({ selector: atomic, template: podTemplate, ...fields }),
      status: struct({ conditions }),
    }),
    blank: { spec: { strategy: {}, template: { metadata: {}, spec: { containers: [] } } } },
    generationOf: (object) => valueAt(object, 'spec'),
    complete: (object) => ({
      spec: { template: { spec: completePodSpec(templateSpec(object)) }, ...complete(object) },
    }),
    validate: (object) => [
      ...selectorProblems(object),
      ...podSpecProblems(templateSpec(object), 'spec.template.spec'),
    ],
    immutable: () => ['spec.selector'],
  };
}

function completeStrategy(object: KubeObject): JsonRecord {
  const strategy = Deployment.is(object) ? object.spec?.strategy : undefined;
  if (strategy?.type !== 'RollingUpdate') return {};
  return {
    strategy: { rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%', ...strategy.rollingUpdate } },
  };
}

const rollout = workload(
  {
    replicas,
    paused: omitZero,
    revisionHistoryLimit: defaulted(10),
    progressDeadlineSeconds: defaulted(600),
    strategy: alwaysPresent({ type: defaulted('RollingUpdate') }),
  },
  completeStrategy,
);

export const deployment: Behaviour = {
  ...rollout,
  // Annotations count, since they are copied to the ReplicaSet.
  generationOf: (object) => [valueAt(object, 'spec'), object.metadata.annotations],
  validate(object) {
    const { strategy, replicas: count = 0 } = (Deployment.is(object) ? object.spec : undefined) ?? {};
    return [
      ...(rollout.validate?.(object) ?? []),
      ...each([count], (value) => value >= 0, 'spec.replicas', 'must be greater than or equal to 0'),
      ...(strategy?.type === 'Recreate' && strategy.rollingUpdate
        ? ["spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'"]
        : []),
    ];
  },
};

export const replicaSet = workload({ replicas });
export const statefulSet = workload({
  replicas,
  revisionHistoryLimit: defaulted(10),
  podManagementPolicy: defaulted('OrderedReady'),
});
export const daemonSet = workload({ revisionHistoryLimit: defaulted(10) });

export const job: Behaviour = {
  ...workload(
    {
      parallelism: defaulted(1),
      backoffLimit: defaulted(6),
      completionMode: defaulted('NonIndexed'),
      suspend: defaulted(false),
    },
    (object) =>
      Job.is(object) && object.spec?.parallelism === 1 ? { completions: object.spec.completions ?? 1 } : {},
  ),
  namePattern: /^[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$/,
  validate: (object) => [
    ...podSpecProblems(templateSpec(object), 'spec.template.spec'),
    ...each(
      [stringAt(templateSpec(object), 'restartPolicy')],
      (policy) => policy !== 'Always',
      'spec.template.spec.restartPolicy',
      'must be "OnFailure" or "Never"',
    ),
  ],
  immutable: () => ['spec.selector', 'spec.template'],
};

export const cronJob: Behaviour = {
  schema: struct({ spec: struct({ jobTemplate: struct({ spec: struct({ template: podTemplate }) }) }) }),
  generationOf: (object) => valueAt(object, 'spec'),
};
