import { cidr, finalizer, matching, nonNegative, positive, qualifiedName } from '../rules/checks';
import { checked, forbidden, hasChanged, repeated, required, wrong } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';

/** An Event with an `eventTime` is held to the rules of the newer API. */
function eventProblems(event: Sent<'Event'>): Problems {
  const [own, theirs] = [event.metadata?.namespace ?? '', event.involvedObject?.namespace];
  const homes = theirs
    ? [event.eventTime ? own : theirs]
    : ['default', ...(event.eventTime ? ['kube-system'] : [])];
  return [
    !homes.includes(own) && wrong('involvedObject.namespace', theirs, "does not match the Event's namespace"),
    event.eventTime && [
      (['reportingComponent', 'reportingInstance', 'action', 'reason'] as const).map(
        (name) => !event[name] && required(name),
      ),
      checked('reportingComponent', event.reportingComponent, qualifiedName),
      (['reportingInstance', 'action', 'reason'] as const).map((name) =>
        checked(name, event[name], matching(/^.{0,128}$/s, 'must be at most 128 characters')),
      ),
      checked('message', event.message, matching(/^.{0,1024}$/s, 'must be at most 1024 characters')),
    ],
  ];
}

export const CLUSTER: Rulebook = {
  Event: { check: eventProblems },
  LeaseSpec: {
    dropped: ['strategy', 'preferredHolder'],
    fields: { leaseDurationSeconds: positive, leaseTransitions: nonNegative },
  },
  Namespace: {
    complete: ({ metadata }) =>
      Boolean(metadata?.name) && { metadata: { labels: { 'kubernetes.io/metadata.name': metadata?.name } } },
  },
  NamespaceSpec: {
    fields: { finalizers: finalizer },
  },
  NamespaceStatus: { defaults: { phase: 'Active' } },
  Node: {
    immutable: ['spec.externalID'],
    checkUpdate: (node, old) =>
      (['podCIDRs', 'providerID'] as const).map(
        (name) =>
          old.spec?.[name] &&
          hasChanged(node.spec, old.spec, name) &&
          forbidden(`spec.${name}`, 'may not change once set'),
      ),
  },
  NodeSpec: {
    complete: ({ podCIDR, podCIDRs }) =>
      podCIDR ? podCIDRs?.[0] !== podCIDR && { podCIDRs: [podCIDR] } : { podCIDR: podCIDRs?.[0] },
    dropped: ['configSource'],
    fields: { podCIDRs: cidr },
    check: ({ taints, podCIDRs }) => [
      repeated(
        'taints',
        taints?.map(({ key, effect }) => [key, effect].join(':')),
      ),
      repeated(
        'podCIDRs',
        podCIDRs?.map((range) => (range.includes(':') ? 'IPv6' : 'IPv4')),
      ),
    ],
  },
  NodeStatus: { complete: ({ capacity, allocatable }) => !allocatable && { allocatable: capacity } },
};
