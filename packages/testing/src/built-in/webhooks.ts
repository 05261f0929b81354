import {
  allOf,
  among,
  between,
  letterLabel,
  matching,
  notEmpty,
  port,
  qualifiedName,
  satisfying,
  subdomain,
} from '../rules/checks';
import { repeated, wrong } from '../rules/problems';
import type { Check, Problems, Rulebook, Rules, Sent } from '../rules/rules';

const httpsUrl = satisfying(
  (text) => /^https:\/\/[^/@?#\s]+(\/[^?#]*)?\??#?$/i.test(text) && URL.canParse(text),
  'must be an https URL without a user, query or fragment',
);
const servicePath: Check = (path) => {
  const segments = String(path)
    .replace(/^\/|\/$/g, '')
    .split('/');
  const isValid =
    /^\/?$/.test(String(path)) ||
    (String(path).startsWith('/') && !segments.some((segment) => subdomain(segment)));
  return satisfying(() => isValid, "must start with '/', and each segment must be a DNS subdomain")(path);
};

export function reviewVersionProblems(path: string, versions: readonly string[] | undefined): Problems {
  const isKnown = versions?.some((version) => version === 'v1' || version === 'v1beta1');
  return [
    repeated(path, versions),
    versions && !isKnown && wrong(path, versions, 'must include v1 or v1beta1'),
  ];
}

const webhook: Rules<Sent<'MutatingWebhook'>> = {
  defaults: {
    failurePolicy: 'Fail',
    matchPolicy: 'Equivalent',
    namespaceSelector: {},
    objectSelector: {},
    timeoutSeconds: 10,
  },
  fields: {
    name: allOf(subdomain, matching(/\..*\./, 'must be a domain with at least three labels')),
    ...{ sideEffects: among('None', 'NoneOnDryRun'), reinvocationPolicy: among('Never', 'IfNeeded') },
    ...{ timeoutSeconds: between(1, 30), admissionReviewVersions: letterLabel },
  },
  unique: { matchConditions: 'name' },
  check: ({ admissionReviewVersions }) =>
    reviewVersionProblems('admissionReviewVersions', admissionReviewVersions),
};

function overlaps(resources: readonly string[]): boolean {
  const isCovered = (resource: string, earlier: string): boolean => {
    const [name = '', subresource] = resource.split('/');
    return subresource !== undefined && [`${name}/*`, `*/${subresource}`].includes(earlier);
  };
  return (
    (resources.includes('*/*') && resources.length > 1) ||
    (resources.includes('*') && resources.findLast((resource) => !resource.includes('/')) !== '*') ||
    resources.some((resource, i) => resources.slice(0, i).some((earlier) => isCovered(resource, earlier)))
  );
}

export const WEBHOOKS: Rulebook = {
  MutatingWebhookConfiguration: { unique: { webhooks: 'name' } },
  ValidatingWebhookConfiguration: { unique: { webhooks: 'name' } },
  MutatingWebhook: { ...webhook, defaults: { ...webhook.defaults, reinvocationPolicy: 'Never' } },
  ValidatingWebhook: webhook,
  WebhookClientConfig: { oneOf: ['url', 'service'], fields: { url: httpsUrl } },
  ServiceReference: { defaults: { port: 443 }, fields: { port, path: servicePath } },
  MatchCondition: { fields: { name: qualifiedName } },
  RuleWithOperations: {
    defaults: { scope: '*' },
    required: ['apiGroups', 'apiVersions', 'operations', 'resources'],
    fields: { apiVersions: notEmpty, resources: notEmpty, scope: among('*', 'Cluster', 'Namespaced') },
    check: (rule) => [
      (['apiGroups', 'apiVersions', 'operations'] as const).map(
        (name) =>
          rule[name]?.includes('*') && rule[name].length > 1 && wrong(name, rule[name], "'*' stands alone"),
      ),
      overlaps(rule.resources ?? []) && wrong('resources', rule.resources, 'a wildcard covers another entry'),
    ],
  },
};
