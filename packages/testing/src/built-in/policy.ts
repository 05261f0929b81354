import type { JsonRecord } from '@evenkeel/runtime';
import {
  allOf,
  among,
  compareQuantities,
  countOrShare,
  entries,
  matching,
  nonNegativeQuantity,
  qualifiedName,
} from '../rules/checks';
import { checked, forbidden, noneOf, unchanged, wrong } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';
import { operandProblems } from './common';
import { containerResourceName, isExact } from './containers';

type Limit = Sent<'LimitRangeItem'>;

const COMPUTE = /^((requests|limits)\.)?(cpu|memory)$/;
const COUNTS =
  /^(pods|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims)$/;
const OTHERS =
  /^(((requests|limits)\.)?ephemeral-storage|requests\.storage|(requests\.)?hugepages-.*|.*\/.*)$/;
const quotaName = allOf(
  qualifiedName,
  matching(
    new RegExp([COMPUTE, COUNTS, OTHERS].map(({ source }) => source).join('|')),
    'must be a resource that quotas know, or have a domain',
  ),
);
const ASCENDING = ['min', 'defaultRequest', 'default', 'max'] as const;

function quotaProblems({ hard = {}, scopes = [] }: Sent<'ResourceQuotaSpec'>): Problems {
  const isCounted = (name: string, scope: string): boolean =>
    scope === 'VolumeAttributesClass'
      ? ['persistentvolumeclaims', 'requests.storage'].includes(name)
      : name === 'pods' || (scope !== 'BestEffort' && COMPUTE.test(name));
  return [
    Object.entries(hard).map(([name, amount]) => [
      (COUNTS.test(name) || name.startsWith('count/')) &&
        checked(`hard[${name}]`, amount, matching(/[^mun]$/, 'must be a whole number')),
      !name.includes('/') &&
        scopes.map((scope) => !isCounted(name, scope) && wrong('scopes', scope, `does not apply to ${name}`)),
    ]),
    scopes.map(
      (scope) => scopes.includes(`Not${scope}`) && wrong('scopes', scope, `conflicts with Not${scope}`),
    ),
  ];
}

const withScopeSet = ({ spec }: Sent<'ResourceQuota'>): object => ({
  spec: { scopes: [...new Set(spec?.scopes)].sort() },
});

function completeLimit({ type, max, min, ...limit }: Limit): JsonRecord | false {
  const [limits, requests] = [
    { ...max, ...limit.default },
    { ...min, ...max, ...limit.default, ...limit.defaultRequest },
  ];
  const ifAny = (amounts: object): object | undefined =>
    Object.keys(amounts).length > 0 ? amounts : undefined;
  return type === 'Container' && { default: ifAny(limits), defaultRequest: ifAny(requests) };
}

function limitProblems(limit: Limit): Problems {
  const { type = '', maxLimitRequestRatio = {} } = limit;
  const names = Object.keys({
    ...limit.min,
    ...limit.max,
    ...limit.default,
    ...limit.defaultRequest,
    ...maxLimitRequestRatio,
  });
  const resourceName = ['Pod', 'Container'].includes(type)
    ? containerResourceName
    : (name: unknown) => (name === 'storage' ? undefined : quotaName(name));
  return [
    !type.includes('/') && checked('type', type, among('Pod', 'Container', 'PersistentVolumeClaim')),
    type === 'Pod' && noneOf(limit, ['default', 'defaultRequest'], 'the type is Pod'),
    type === 'PersistentVolumeClaim' &&
      !limit.min?.storage &&
      !limit.max?.storage &&
      wrong('limits', type, 'needs a min or max for storage'),
    names.map((name) => {
      const amounts = ASCENDING.flatMap((field) => limit[field]?.[name] ?? []);
      const [request, cap, ratio] = [
        limit.defaultRequest?.[name],
        limit.default?.[name],
        maxLimitRequestRatio[name],
      ];
      return [
        checked(`[${name}]`, name, resourceName),
        amounts.some((amount, i) => compareQuantities(amounts[i - 1] ?? amount, amount) > 0) &&
          wrong(`[${name}]`, amounts, `must ascend: ${ASCENDING.join(', ')}`),
        isExact(name) &&
          request &&
          cap &&
          request !== cap &&
          wrong(`defaultRequest[${name}]`, request, 'must equal default'),
        ratio &&
          compareQuantities(ratio, '1') < 0 &&
          wrong(`maxLimitRequestRatio[${name}]`, ratio, 'must be at least 1'),
      ];
    }),
  ];
}

export const POLICY: Rulebook = {
  PodDisruptionBudgetSpec: {
    fields: { minAvailable: countOrShare, maxUnavailable: countOrShare },
    check: ({ minAvailable, maxUnavailable }) =>
      minAvailable !== undefined &&
      maxUnavailable !== undefined &&
      forbidden('maxUnavailable', 'may not be set together with minAvailable'),
  },
  ResourceQuota: {
    checkUpdate: (quota, old) => unchanged(withScopeSet(quota), withScopeSet(old), ['spec.scopes']),
  },
  ResourceQuotaSpec: { fields: { hard: entries(quotaName, nonNegativeQuantity) }, check: quotaProblems },
  ScopedResourceSelectorRequirement: {
    check: (requirement) => [
      operandProblems(requirement),
      !requirement.scopeName?.endsWith('Class') && checked('operator', requirement.operator, among('Exists')),
    ],
  },
  LimitRangeSpec: { optional: ['limits'], unique: { limits: 'type' } },
  LimitRangeItem: { complete: completeLimit, fields: { type: qualifiedName }, check: limitProblems },
};
