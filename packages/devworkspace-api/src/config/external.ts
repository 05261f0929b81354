import { Quantity, valueAt } from '@evenkeel/runtime';
import { Attribute } from '../keys';
import type { OperatorSettings, ResourceSettings } from '../kinds/operator-settings';
import type { CompleteSettings } from './defaults';
import { violatedRestriction } from './restrictions';

type Policy = CompleteSettings['workspace'];
type Wishes = NonNullable<OperatorSettings['workspace']>;
type Amounts = ResourceSettings['limits'];

/** Removes what only the global object decides. The proxy and the certificates are read apart from the layers. */
export function withoutGlobalSettings({ routing, workspace }: OperatorSettings): OperatorSettings {
  return {
    routing: { defaultRoutingClass: routing?.defaultRoutingClass },
    workspace: { ...workspace, cleanupCronJob: undefined },
  };
}

/**
 * Users can write external configurations, so one may tighten the administrator's policy but never
 * loosen it. This removes whatever would.
 */
export function confine(
  { routing, workspace = {} }: OperatorSettings,
  policy: Policy,
  report: (problem: string) => void,
): OperatorSettings {
  const refused = refusals(workspace, policy);
  for (const [setting, what] of refused) {
    report(
      `workspace.${setting} of the external configuration is ignored: only the global one may set ${what}`,
    );
  }
  const { overrides, projectClone, restore, containerResourceCaps: caps } = workspace;
  const both = (list: keyof Policy['overrides']): string[] => [
    ...new Set([...policy.overrides[list], ...(overrides?.[list] ?? [])]),
  ];
  return {
    routing,
    workspace: {
      ...workspace,
      ...Object.fromEntries(refused.map(([setting]) => [setting, undefined])),
      defaultContainerResources: stillLimited(workspace.defaultContainerResources, policy),
      projectClone: projectClone && {
        ...projectClone,
        resources: stillLimited(projectClone.resources, policy),
      },
      restore: restore && { ...restore, resources: stillLimited(restore.resources, policy) },
      overrides: {
        restrictedContainerOverrideFields: both('restrictedContainerOverrideFields'),
        restrictedPodOverrideFields: both('restrictedPodOverrideFields'),
      },
      containerResourceCaps: caps && {
        limits: lowerThan(policy.containerResourceCaps?.limits, caps.limits),
        requests: lowerThan(
          { ...policy.containerResourceCaps?.limits, ...policy.containerResourceCaps?.requests },
          caps.requests,
        ),
      },
    },
  };
}

function refusals(wishes: Wishes, { overrides }: Policy): [setting: string, what: string][] {
  const inPod = (spec: object): string | undefined =>
    violatedRestriction(spec, overrides.restrictedPodOverrideFields);
  const inContainer = (container: unknown): string | undefined =>
    violatedRestriction(container, overrides.restrictedContainerOverrideFields);
  const { hostUsers, runtimeClassName, schedulerName, defaultTemplate } = wishes;
  const found = {
    podSecurityContext: inPod({ securityContext: wishes.podSecurityContext }),
    hostUsers: inPod({ hostUsers }),
    runtimeClassName: inPod({ runtimeClassName }),
    schedulerName: inPod({ schedulerName }),
    serviceAccount: inPod({ serviceAccountName: wishes.serviceAccount?.serviceAccountName }),
    containerSecurityContext: inContainer({ securityContext: wishes.containerSecurityContext }),
    initContainers: inContainer(wishes.initContainers),
    // Admission checks the user's right to these, and it never sees a default template.
    defaultTemplate:
      valueAt(defaultTemplate?.attributes, Attribute.scc) === undefined
        ? violatedRestriction(defaultTemplate, ['components.kubernetes', 'components.openshift'])
        : Attribute.scc,
  };
  return Object.entries(found).flatMap(([setting, what]) => (what ? [[setting, what]] : []));
}

/** A default of zero removes the limit, and a container without one escapes the cap. */
function stillLimited(
  resources: ResourceSettings | undefined,
  { containerResourceCaps: caps }: Policy,
): ResourceSettings | undefined {
  const isZero = (amount: string | number = 0): boolean => Quantity.tryParse(amount)?.isZero() ?? false;
  const kept = Object.entries(resources?.limits ?? {}).filter(
    ([resource, amount]) => !isZero(amount) || isZero(caps?.limits?.[resource]),
  );
  return resources && { ...resources, limits: Object.fromEntries(kept) };
}

/** Zero is no cap at all. */
function lowerThan(ceilings: Amounts, wanted: Amounts = {}): Amounts {
  return Object.fromEntries(
    Object.entries(wanted).filter(([resource, text]) => {
      const [amount, ceiling] = [Quantity.tryParse(text), Quantity.tryParse(ceilings?.[resource] ?? 0)];
      return !amount || !ceiling || ceiling.isZero() || (!amount.isZero() && amount.compare(ceiling) < 0);
    }),
  );
}
