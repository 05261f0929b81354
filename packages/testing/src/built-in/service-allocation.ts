import { jsonEqual, jsonHash, type JsonRecord, keyOf, type KubeObject, Service } from '@evenkeel/runtime';
import type { Stored } from '../api/resource';
import { invalid } from '../api/status-error';
import { between } from '../rules/checks';
import { checked, flat, wrong } from '../rules/problems';
import { hasHealthCheck, hasNodePorts, isExternal } from './service';

const NODE_PORTS = { first: 30000, last: 32767 };

type Spec = NonNullable<Service['spec']>;

const specOf = (object: KubeObject | undefined): Spec =>
  (object && Service.is(object) ? object.spec : undefined) ?? {};

const nodePortsOf = ({ ports = [], healthCheckNodePort }: Spec): unknown[] =>
  [healthCheckNodePort, ...ports.map(({ nodePort }) => nodePort)].filter(Boolean);

/** It starts from a hash, so that what a Service gets seldom depends on the order of writes. */
function allocate<T>(seed: unknown, size: number, nth: (index: number) => T, taken: Set<unknown>): T {
  const start = parseInt(jsonHash(seed).slice(0, 4), 16);
  let step = 0;
  while (step < size && taken.has(nth((start + step) % size))) step++;
  const value = nth((start + step) % size);
  taken.add(value);
  return value;
}

/** A change of type takes along the fields that no longer apply, unless it changes them too. */
function withoutLeftovers(spec: Spec, old: Spec): Spec {
  const drop = (applies: (its: Spec) => boolean, ...names: (keyof Spec)[]): JsonRecord => {
    const left =
      applies(old) && !applies(spec) ? names.filter((name) => jsonEqual(spec[name], old[name])) : [];
    return Object.fromEntries(left.map((name) => [name, undefined]));
  };
  const losesPorts =
    hasNodePorts(old) &&
    !hasNodePorts(spec) &&
    nodePortsOf(spec).every((port) => nodePortsOf(old).includes(port));
  return {
    ...spec,
    ...drop(({ type }) => type !== 'ExternalName', 'clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy'),
    ...drop(({ type }) => type === 'LoadBalancer', 'allocateLoadBalancerNodePorts', 'loadBalancerClass'),
    ...drop(isExternal, 'externalTrafficPolicy'),
    ...drop(hasHealthCheck, 'healthCheckNodePort'),
    ...(losesPorts && { ports: spec.ports?.map(({ nodePort, ...port }) => port) }),
  };
}

/** Gives a Service its address and node ports, or those that it had. Returns a merge patch. */
export function allocateService(
  service: KubeObject,
  previous: KubeObject | undefined,
  stored: Stored,
  isDryRun = false,
): JsonRecord {
  const [key, old] = [keyOf(service), specOf(previous)];
  const spec = withoutLeftovers(specOf(service), old);
  const others = stored
    .list(Service)
    .filter((other) => keyOf(other) !== key)
    .map(specOf);
  const taken = new Set(others.flatMap((other) => [other.clusterIP, ...nodePortsOf(other)]));
  const clashes = flat([
    !isDryRun &&
      hasNodePorts(spec) &&
      nodePortsOf(spec).map((port) =>
        checked('spec.ports', port, between(NODE_PORTS.first, NODE_PORTS.last)),
      ),
    spec.clusterIP &&
      spec.clusterIP !== 'None' &&
      spec.clusterIP !== old.clusterIP &&
      taken.has(spec.clusterIP) &&
      wrong('spec.clusterIPs', spec.clusterIP, 'provided IP is already allocated'),
    nodePortsOf(spec).map(
      (port) =>
        taken.has(port) &&
        !nodePortsOf(old).includes(port) &&
        wrong('spec.ports', port, 'provided port is already allocated'),
    ),
  ]);
  if (clashes.length > 0) throw invalid(Service, service.metadata.name, clashes);

  const asked = nodePortsOf(spec);
  for (const port of [...asked, ...nodePortsOf(old)]) taken.add(port);
  const newPort = (name = ''): number =>
    allocate([key, name], NODE_PORTS.last - NODE_PORTS.first + 1, (i) => NODE_PORTS.first + i, taken);
  const nodePortFor = (name?: string): number | undefined => {
    const had = old.ports?.find((port) => port.name === name && !asked.includes(port.nodePort))?.nodePort;
    return had ?? (spec.allocateLoadBalancerNodePorts === false ? undefined : newPort(name));
  };
  const addressing = (): Spec => {
    const clusterIP =
      spec.clusterIP ??
      old.clusterIP ??
      (spec.clusterIPs ? undefined : allocate(key, 2 ** 16, (i) => `10.96.${i >> 8}.${i & 255}`, taken));
    const isBare = clusterIP === 'None' && !spec.selector;
    const ipFamilyPolicy =
      spec.ipFamilyPolicy ?? old.ipFamilyPolicy ?? (isBare ? 'RequireDualStack' : 'SingleStack');
    const isStale = spec.clusterIPs?.[0] === old.clusterIP && clusterIP !== old.clusterIP;
    return {
      ...{ clusterIP, ipFamilyPolicy },
      clusterIPs: clusterIP && (!spec.clusterIPs || isStale) ? [clusterIP] : spec.clusterIPs,
      ipFamilies:
        spec.ipFamilies ?? (isBare && ipFamilyPolicy !== 'SingleStack' ? ['IPv4', 'IPv6'] : ['IPv4']),
    };
  };
  const next: Spec = {
    ...spec,
    ...(spec.type !== 'ExternalName' && addressing()),
    ...(hasHealthCheck(spec) && {
      healthCheckNodePort: spec.healthCheckNodePort ?? old.healthCheckNodePort ?? newPort('/health'),
    }),
    ...(hasNodePorts(spec) && {
      ports: spec.ports?.map((port) => {
        const nodePort = port.nodePort ?? nodePortFor(port.name);
        return nodePort ? { ...port, nodePort } : port;
      }),
    }),
  };
  return {
    spec: Object.fromEntries(Object.entries<unknown>(next).map(([name, value]) => [name, value ?? null])),
    ...(old.type === 'LoadBalancer' &&
      spec.type !== old.type && { status: { loadBalancer: { ingress: null } } }),
  };
}
