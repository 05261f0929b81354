import { type JsonRecord, jsonEqual } from '@evenkeel/runtime';
import { allOf, among, dnsLabel, domainPath, matching, nonNegative, qualifiedName } from '../rules/checks';
import {
  checked,
  eachOf,
  forbidden,
  noneOf,
  repeated,
  required,
  unchanged,
  within,
  wrong,
} from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';
import { schedule, timeZone } from './schedule';
import { selectorProblems } from './workloads';

type Job = Sent<'Job'>;
type Spec = Sent<'JobSpec'>;

const UID_LABEL = 'batch.kubernetes.io/controller-uid';

function generatedLabels({ metadata: { name = '', uid = '' } = {} }: Job): Record<string, string> {
  return { [UID_LABEL]: uid, 'controller-uid': uid, 'batch.kubernetes.io/job-name': name, 'job-name': name };
}

/** What ties a new Job to its pods, as a merge patch. A Job without labels takes theirs. */
export function prepareJob(job: Job, isNew: boolean): JsonRecord {
  const { manualSelector, selector, template } = job.spec ?? {};
  const withLabels = (labels: unknown): JsonRecord => ({
    metadata: { labels: job.metadata?.labels ?? labels },
  });
  if (manualSelector || !isNew) return withLabels(template?.metadata?.labels);
  const matchLabels = { [UID_LABEL]: job.metadata?.uid, ...selector?.matchLabels };
  const labels = { ...generatedLabels(job), ...template?.metadata?.labels };
  return { ...withLabels(labels), spec: { selector: { matchLabels }, template: { metadata: { labels } } } };
}

/** A CronJob's template gets none of these. */
function completeJob({ spec = {} }: Job): JsonRecord {
  const defaults = {
    ...{ parallelism: 1, completionMode: 'NonIndexed', suspend: false, manualSelector: false },
    completions: spec.parallelism === undefined ? 1 : undefined,
    backoffLimit: spec.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1,
    podReplacementPolicy: spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed',
  };
  return { spec: { ...defaults, ...spec } };
}

function jobProblems(job: Job): Problems {
  const { spec = {} } = job;
  const generated = generatedLabels(job);
  const isOwn = selectorProblems({ ...spec, template: { metadata: { labels: generated } } });
  const labels = spec.template?.metadata?.labels ?? {};
  return within('spec', [
    spec.selector ? selectorProblems(spec) : required('selector'),
    !spec.manualSelector && [
      isOwn && wrong('selector', spec.selector, 'is generated, unless manualSelector is true'),
      Object.entries(generated).map(([key, value]) =>
        checked(`template.metadata.labels[${key}]`, labels[key], among(value)),
      ),
    ],
  ]);
}

function specProblems(spec: Spec): Problems {
  const { template, completions, maxFailedIndexes, podFailurePolicy } = spec;
  const { containers = [], initContainers = [], restartPolicy } = template?.spec ?? {};
  const names = [...containers, ...initContainers].map(({ name }) => name);
  return [
    checked(
      'template.spec.restartPolicy',
      restartPolicy,
      podFailurePolicy ? among('Never') : among('OnFailure', 'Never'),
    ),
    spec.completionMode === 'Indexed'
      ? completions === undefined && required('completions', 'the Job is Indexed')
      : noneOf(spec, ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'], 'the Job is not Indexed'),
    spec.completionMode === 'Indexed' &&
      Number(spec.parallelism) > 1e5 &&
      wrong('parallelism', spec.parallelism, 'must be at most 100000'),
    spec.backoffLimitPerIndex === undefined &&
      noneOf(spec, ['maxFailedIndexes'], 'needs backoffLimitPerIndex'),
    Number(maxFailedIndexes) > Number(completions) &&
      wrong('maxFailedIndexes', maxFailedIndexes, 'must not exceed completions'),
    podFailurePolicy && checked('podReplacementPolicy', spec.podReplacementPolicy, among('Failed')),
    eachOf('podFailurePolicy.rules', podFailurePolicy?.rules, ({ action, onExitCodes }) => [
      checked('onExitCodes.containerName', onExitCodes?.containerName, among(...names)),
      action === 'FailIndex' &&
        spec.backoffLimitPerIndex === undefined &&
        wrong('action', action, 'needs backoffLimitPerIndex'),
    ]),
    eachOf('successPolicy.rules', spec.successPolicy?.rules, ({ succeededCount, succeededIndexes = '' }) => [
      Number(succeededCount) > Number(completions) &&
        wrong('succeededCount', succeededCount, 'must not exceed completions'),
      succeededIndexes.match(/\d+/g)?.some((index) => Number(index) >= Number(completions)) &&
        wrong('succeededIndexes', succeededIndexes, 'must be below completions'),
    ]),
  ];
}

function updateProblems(job: Job, old: Job): Problems {
  const { spec = {} } = job;
  // A Job that has never run may still be steered to other nodes.
  const isWaiting = old.spec?.suspend === true && !old.status?.startTime;
  const fixedPart = ({ template }: Spec = {}): unknown => {
    const { nodeSelector, tolerations, schedulingGates, affinity, ...rest } = template?.spec ?? {};
    const { labels, annotations, ...metadata } = template?.metadata ?? {};
    return isWaiting ? [metadata, rest, affinity?.podAffinity, affinity?.podAntiAffinity] : template;
  };
  return [
    !jsonEqual(fixedPart(spec), fixedPart(old.spec)) && 'spec.template: Invalid value: field is immutable',
    spec.completionMode === 'Indexed'
      ? spec.completions !== old.spec?.completions &&
        spec.completions !== spec.parallelism &&
        forbidden('spec.completions', 'changes only together with parallelism')
      : unchanged(job, old, ['spec.completions']),
  ];
}

export const JOBS: Rulebook = {
  Job: {
    complete: completeJob,
    check: (job) => [
      jobProblems(job),
      // The host name of its last pod.
      job.spec?.completionMode === 'Indexed' &&
        Number(job.spec.completions) > 0 &&
        checked('metadata.name', `${job.metadata?.name ?? ''}-${Number(job.spec.completions) - 1}`, dnsLabel),
    ],
    immutable: [
      'selector',
      'completionMode',
      'podFailurePolicy',
      'backoffLimitPerIndex',
      'managedBy',
      'successPolicy',
    ].map((name) => `spec.${name}`),
    checkUpdate: updateProblems,
  },
  JobSpec: {
    fields: {
      ...{ parallelism: nonNegative, completions: nonNegative, activeDeadlineSeconds: nonNegative },
      ...{ backoffLimit: nonNegative, backoffLimitPerIndex: nonNegative, maxFailedIndexes: nonNegative },
      ttlSecondsAfterFinished: nonNegative,
      managedBy: allOf(domainPath, matching(/^.{1,63}$/, 'must be at most 63 characters')),
    },
    check: specProblems,
  },
  PodFailurePolicy: { optional: ['rules'] },
  PodFailurePolicyRule: { oneOf: ['onExitCodes', 'onPodConditions'] },
  PodFailurePolicyOnExitCodesRequirement: {
    check: ({ operator, values = [] }) => [
      repeated('values', values),
      operator === 'In' && values.includes(0) && wrong('values', 0, 'is no failure'),
      values.some((value, i) => value < Number(values[i - 1])) && wrong('values', values, 'must be in order'),
    ],
  },
  PodFailurePolicyOnPodConditionsPattern: {
    defaults: { status: 'True' },
    fields: { type: qualifiedName, status: among('True', 'False', 'Unknown') },
  },
  SuccessPolicyRule: {
    fields: {
      succeededCount: nonNegative,
      succeededIndexes: matching(/^(\d+(-\d+)?(,\d+(-\d+)?)*)?$/, 'must be such as 1,3-5'),
    },
    check: (rule) =>
      Object.keys(rule).length === 0 && required('', 'needs succeededCount or succeededIndexes'),
  },
  CronJob: {
    check: ({ metadata }) =>
      checked('metadata.name', metadata?.name, matching(/^.{0,52}$/, 'must be at most 52 characters')),
  },
  CronJobSpec: {
    defaults: { concurrencyPolicy: 'Allow', successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1 },
    fields: {
      ...{ schedule, timeZone, startingDeadlineSeconds: nonNegative },
      ...{ successfulJobsHistoryLimit: nonNegative, failedJobsHistoryLimit: nonNegative },
    },
  },
  JobTemplateSpec: {
    unchecked: ['metadata'],
    check: ({ spec }) =>
      (spec?.selector !== undefined || spec?.manualSelector) &&
      forbidden('spec.selector', 'is generated for each Job'),
  },
};
