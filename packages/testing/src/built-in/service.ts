import type { JsonRecord } from '@evenkeel/runtime';
import {
  among,
  between,
  cidr,
  dnsLabel,
  ip,
  ipFamilyOf,
  labels,
  port,
  portOrName,
  qualifiedName,
  routableIp,
  subdomain,
} from '../rules/checks';
import { checked, eachOf, forbidden, noneOf, repeated, required, within, wrong } from '../rules/problems';
import type { Check, Problems, Rulebook, Sent } from '../rules/rules';
import { addressProblems } from './networking';

type Spec = Sent<'ServiceSpec'>;

const clusterIp: Check = (address) => (address === 'None' ? undefined : ip(address));

export const hasNodePorts = ({ type }: Spec): boolean => type === 'NodePort' || type === 'LoadBalancer';
export const isExternal = (spec: Spec): boolean =>
  hasNodePorts(spec) || (spec.type === 'ClusterIP' && spec.externalIPs !== undefined);
export const hasHealthCheck = (spec: Spec): boolean =>
  spec.type === 'LoadBalancer' && spec.externalTrafficPolicy === 'Local';

function completeSpec(spec: Spec): JsonRecord {
  const { type, sessionAffinity, sessionAffinityConfig } = spec;
  const timeoutSeconds = sessionAffinityConfig?.clientIP?.timeoutSeconds ?? 10800;
  return {
    ...(isExternal(spec) && { externalTrafficPolicy: spec.externalTrafficPolicy ?? 'Cluster' }),
    ...(type === 'LoadBalancer' && {
      allocateLoadBalancerNodePorts: spec.allocateLoadBalancerNodePorts ?? true,
    }),
    internalTrafficPolicy: type === 'ExternalName' ? null : (spec.internalTrafficPolicy ?? 'Cluster'),
    sessionAffinityConfig: sessionAffinity === 'ClientIP' ? { clientIP: { timeoutSeconds } } : null,
  };
}

function specProblems(spec: Spec): Problems {
  const { type = '', clusterIP, clusterIPs = [], ports = [], externalName = '' } = spec;
  const why = `the type is ${type}`;
  return [
    ports.length === 0 && type !== 'ExternalName' && clusterIP !== 'None' && required('ports'),
    eachOf('ports', ports, (its) => [
      ports.length > 1 && !its.name && required('name', 'there are several ports'),
      type === 'ClusterIP' && noneOf(its, ['nodePort'], why),
    ]),
    repeated(
      'ports',
      ports.map((its) => [its.port, its.protocol].join('/')),
    ),
    repeated(
      'ports',
      ports.map((its) => its.nodePort && [its.nodePort, its.protocol].join('/')),
      'nodePort',
    ),
    clusterIP === 'None' &&
      hasNodePorts(spec) &&
      wrong('clusterIPs[0]', clusterIP, `may not be None when ${why}`),
    clusterIPs.length > 0 &&
      clusterIPs[0] !== clusterIP &&
      wrong('clusterIPs', clusterIPs, 'must start with clusterIP'),
    repeated(
      'clusterIPs',
      clusterIPs.map((address) => ipFamilyOf(address)),
    ),
    repeated('ipFamilies', spec.ipFamilies),
    type === 'ExternalName' && [
      noneOf(spec, ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy'], why),
      externalName
        ? checked('externalName', externalName.replace(/\.$/, ''), subdomain)
        : required('externalName'),
    ],
    type !== 'LoadBalancer' &&
      noneOf(spec, ['loadBalancerSourceRanges', 'loadBalancerClass', 'allocateLoadBalancerNodePorts'], why),
    !isExternal(spec) &&
      noneOf(spec, ['externalTrafficPolicy'], 'the Service cannot be reached from outside'),
    !hasHealthCheck(spec) &&
      noneOf(spec, ['healthCheckNodePort'], 'needs a LoadBalancer with externalTrafficPolicy: Local'),
  ];
}

function updateProblems({ spec = {} }: Sent<'Service'>, { spec: old = {} }: Sent<'Service'>): Problems {
  const inBoth = (holds: (its: Spec) => boolean): boolean => holds(spec) && holds(old);
  const fixed = (name: 'clusterIP' | 'loadBalancerClass' | 'healthCheckNodePort', why: string): Problems =>
    spec[name] !== old[name] && forbidden(`spec.${name}`, why);
  return [
    inBoth(({ clusterIP }) => clusterIP !== undefined) && fixed('clusterIP', 'may not change once set'),
    inBoth(({ type }) => type === 'LoadBalancer') && fixed('loadBalancerClass', 'may not change once set'),
    inBoth(hasHealthCheck) && fixed('healthCheckNodePort', 'field is immutable'),
  ];
}

export const SERVICES: Rulebook = {
  Service: {
    checkUpdate: updateProblems,
    checkStatus: ({ spec, status }) => [
      addressProblems(status?.loadBalancer?.ingress),
      spec?.type !== 'LoadBalancer' &&
        within('loadBalancer', noneOf(status?.loadBalancer, ['ingress'], 'the type is not LoadBalancer')),
    ],
  },
  LoadBalancerIngress: { complete: (its) => Boolean(its.ip) && !its.ipMode && { ipMode: 'VIP' } },
  ServiceSpec: {
    defaults: { type: 'ClusterIP', sessionAffinity: 'None' },
    complete: completeSpec,
    fields: {
      ...{ selector: labels, clusterIPs: clusterIp, externalIPs: routableIp },
      loadBalancerClass: qualifiedName,
      loadBalancerSourceRanges: (range) => cidr(String(range).trim()),
      trafficDistribution: among('PreferClose', 'PreferSameZone', 'PreferSameNode'),
    },
    unique: { ports: 'name' },
    check: specProblems,
  },
  ServicePort: {
    complete: (its) => !its.targetPort && { targetPort: its.port },
    fields: { name: dnsLabel, port, targetPort: portOrName, appProtocol: qualifiedName },
  },
  ClientIPConfig: { fields: { timeoutSeconds: between(1, 86400) } },
};
