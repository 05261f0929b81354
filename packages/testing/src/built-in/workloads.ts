import { type JsonRecord, type KubeObject, matchesLabels, valueAt } from '@evenkeel/runtime';
import { among, countOrPercent, countOrShare, dnsLabel, nonNegative } from '../rules/checks';
import { checked, forbidden, hasChanged, noneOf, within, wrong } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';

type Workload = Pick<Sent<'ReplicaSetSpec'>, 'selector' | 'template'>;

const counts = { replicas: nonNegative, minReadySeconds: nonNegative, revisionHistoryLimit: nonNegative };
const retention = among('Retain', 'Delete');
const isZero = (amount: number | string = 0): boolean => /^0+%?$/.test(String(amount));
const FIXED_IN_STATEFUL_SET = ['selector', 'serviceName', 'volumeClaimTemplates', 'podManagementPolicy'];

export function selectorProblems({ selector, template }: Workload): Problems {
  const { matchLabels, matchExpressions = [] } = selector ?? {};
  const requirements = matchExpressions.map(({ key = '', operator = '', values }) => ({
    key,
    operator,
    values,
  }));
  const labels = template?.metadata?.labels;
  try {
    const matches = matchesLabels({ matchLabels, matchExpressions: requirements }, labels);
    return (
      !matches && wrong('template.metadata.labels', labels, '`selector` does not match template `labels`')
    );
  } catch {
    // The selector's own rules say what is wrong with it.
    return undefined;
  }
}

/** For the kinds that keep their pods running. */
function workloadProblems(spec: Workload): Problems {
  const { selector, template } = spec;
  return [
    selector && Object.keys(selector).length === 0 && wrong('selector', selector, 'may not be empty'),
    selectorProblems(spec),
    within('template.spec', [
      checked('restartPolicy', template?.spec?.restartPolicy, among('Always')),
      noneOf(template?.spec, ['activeDeadlineSeconds'], 'these pods are meant to keep running'),
    ]),
  ];
}

/** Each pod gets a volume for each claim template, which takes the place of one of that name. */
function withClaimVolumes(spec: Sent<'StatefulSetSpec'>): Sent<'StatefulSetSpec'> {
  const { template = {}, volumeClaimTemplates = [] } = spec;
  const claims = new Set(volumeClaimTemplates.map(({ metadata }) => metadata?.name ?? ''));
  const volumes = [
    ...(template.spec?.volumes ?? []).filter(({ name = '' }) => !claims.has(name)),
    ...[...claims].map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
  ];
  const podSpec = { ...template.spec, volumes, hostname: undefined, subdomain: undefined };
  return { ...spec, template: { ...template, spec: podSpec } };
}

function completeClaims({ volumeClaimTemplates }: Sent<'StatefulSetSpec'>): JsonRecord {
  return {
    volumeClaimTemplates: volumeClaimTemplates?.map((claim) => ({
      ...claim,
      ...{ apiVersion: 'v1', kind: 'PersistentVolumeClaim' },
    })),
  };
}

/** A DaemonSet counts its templates in an annotation. Returns a merge patch. */
export function countTemplates(daemonSet: KubeObject, old: KubeObject | undefined): JsonRecord {
  const key = 'deprecated.daemonset.template.generation';
  const count =
    Number(old?.metadata.annotations?.[key] ?? 0) + Number(hasChanged(daemonSet, old, 'spec.template'));
  return { metadata: { annotations: { [key]: String(count) } } };
}

export const WORKLOADS: Rulebook = {
  Deployment: { immutable: ['spec.selector'] },
  DeploymentSpec: {
    defaults: { replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 },
    fields: counts,
    check: ({ progressDeadlineSeconds: deadline = 0, minReadySeconds = 0, ...spec }) => [
      workloadProblems(spec),
      deadline <= minReadySeconds &&
        wrong('progressDeadlineSeconds', deadline, 'must be greater than minReadySeconds'),
    ],
  },
  DeploymentStrategy: {
    defaults: { type: 'RollingUpdate' },
    complete: ({ type, rollingUpdate }) =>
      type === 'RollingUpdate' && {
        rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%', ...rollingUpdate },
      },
    check: (strategy) =>
      strategy.type === 'Recreate' && noneOf(strategy, ['rollingUpdate'], "the strategy's type is Recreate"),
  },
  RollingUpdateDeployment: {
    fields: { maxSurge: countOrPercent, maxUnavailable: countOrShare },
    check: ({ maxSurge, maxUnavailable }) =>
      isZero(maxSurge) &&
      isZero(maxUnavailable) &&
      wrong('maxUnavailable', maxUnavailable, 'may not be 0 when maxSurge is 0'),
  },

  ReplicaSet: { immutable: ['spec.selector'] },
  ReplicaSetSpec: { defaults: { replicas: 1 }, fields: counts, check: workloadProblems },

  DaemonSet: { immutable: ['spec.selector'] },
  DaemonSetSpec: { defaults: { revisionHistoryLimit: 10 }, fields: counts, check: workloadProblems },
  DaemonSetUpdateStrategy: {
    defaults: { type: 'RollingUpdate' },
    complete: ({ type, rollingUpdate }) =>
      type === 'RollingUpdate' && { rollingUpdate: { maxSurge: 0, maxUnavailable: 1, ...rollingUpdate } },
    check: ({ type, rollingUpdate: { maxSurge, maxUnavailable } = {} }) =>
      type === 'RollingUpdate' &&
      within('rollingUpdate', [
        checked('maxSurge', maxSurge, countOrShare),
        checked('maxUnavailable', maxUnavailable, countOrShare),
        isZero(maxSurge) === isZero(maxUnavailable) &&
          wrong('maxSurge', maxSurge, 'either it or maxUnavailable must be 0, and not both'),
      ]),
  },

  StatefulSet: {
    checkUpdate: ({ spec }, old) =>
      FIXED_IN_STATEFUL_SET.filter((name) => hasChanged(spec, valueAt(old, 'spec'), name)).map((name) =>
        forbidden('spec', `updates to statefulset spec for ${name} are forbidden`),
      ),
  },
  StatefulSetSpec: {
    defaults: {
      ...{ replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: 'OrderedReady' },
      persistentVolumeClaimRetentionPolicy: {},
    },
    complete: completeClaims,
    judgedAs: withClaimVolumes,
    fields: { replicas: nonNegative, minReadySeconds: nonNegative, serviceName: dnsLabel },
    check: workloadProblems,
  },
  StatefulSetUpdateStrategy: {
    complete: ({ type, rollingUpdate }) =>
      !type && { type: 'RollingUpdate', rollingUpdate: { partition: 0, ...rollingUpdate } },
    check: (strategy) =>
      strategy.type === 'OnDelete' && noneOf(strategy, ['rollingUpdate'], "the strategy's type is OnDelete"),
  },
  RollingUpdateStatefulSetStrategy: { dropped: ['maxUnavailable'], fields: { partition: nonNegative } },
  StatefulSetOrdinals: { fields: { start: nonNegative } },
  StatefulSetPersistentVolumeClaimRetentionPolicy: {
    defaults: { whenDeleted: 'Retain', whenScaled: 'Retain' },
    fields: { whenDeleted: retention, whenScaled: retention },
  },
};
