import type { RoutingEndpoint } from '@evenkeel/devworkspace-api';
import {
  byContainer,
  hasAttribute,
  overTls,
  type RoutingSpec,
  securePortsOf,
} from '@evenkeel/devworkspace-api/internal';
import { isDnsLabel } from '@evenkeel/runtime/internal';
import { endpointSlug, InvalidRoutingError } from '@evenkeel/workspace-controller';

/** Each one is an object, or three entries in a ConfigMap that may hold 1 MiB. */
const MAX_EXPOSURES = 500;

/** One way in from outside, to one port. Its name, host and prefix hold checked names only. */
export interface Exposure {
  readonly name: string;
  readonly component: string;
  readonly port: number;
  /** The endpoint's name, if it asked for an exposure of its own. */
  readonly uniqueTo: string;
  readonly host: string;
  /** Its path on the gateway. Empty for a sub-domain. */
  readonly prefix: string;
  /** Whether it is a sub-domain for a port that any endpoint marks `secure`. */
  readonly needsGuard: boolean;
  readonly endpoints: readonly RoutingEndpoint[];
}

export interface Hosts {
  /** Undefined without a gateway. */
  readonly gateway: string | undefined;
  readonly baseDomain: string;
}

export function schemeOf({ protocol = 'http', secure }: RoutingEndpoint, { prefix }: Exposure): string {
  return secure === true || prefix !== '' ? overTls(protocol) : protocol;
}

export function isSecure(exposure: Exposure): boolean {
  return exposure.endpoints.some((endpoint) => ['https', 'wss'].includes(schemeOf(endpoint, exposure)));
}

function isExposed({ exposure = 'public', protocol = 'http' }: RoutingEndpoint): boolean {
  return exposure === 'public' && /^(http|ws)s?$/.test(protocol);
}

/** Groups the public HTTP and WebSocket endpoints by how they are reached. */
export function exposuresOf(spec: RoutingSpec, { gateway, baseDomain }: Hosts): Exposure[] {
  const id = checked('the workspace id', spec.devworkspaceId);
  const securePorts = securePortsOf(spec);
  const exposures = new Map<string, Exposure & { endpoints: RoutingEndpoint[] }>();
  for (const [component, endpoints] of byContainer(spec.endpoints)) {
    for (const endpoint of endpoints.filter(isExposed)) {
      const port = checkedPort(endpoint);
      const uniqueTo = hasAttribute(endpoint, 'unique') ? endpoint.name : '';
      const slug = uniqueTo && checked('endpoint', endpointSlug(endpoint) || uniqueTo);
      const name = [id, checked('component', component), port, slug].filter(Boolean).join('-');
      const place =
        gateway !== undefined && hasAttribute(endpoint, 'urlRewriteSupported')
          ? { host: gateway, prefix: `/${id}/${component}/${slug || port}` }
          : { host: `${id}-${exposures.size + 1}.${baseDomain}`, prefix: '' };
      const key = JSON.stringify([component, port, uniqueTo, place.prefix]);
      const needsGuard = !place.prefix && securePorts.has(port);
      if (!exposures.has(key))
        exposures.set(key, { name, component, port, uniqueTo, needsGuard, ...place, endpoints: [] });
      exposures.get(key)?.endpoints.push(endpoint);
    }
  }
  if (exposures.size > MAX_EXPOSURES)
    throw new InvalidRoutingError(
      `it has ${exposures.size} exposures, and at most ${MAX_EXPOSURES} are served`,
    );
  const all = [...exposures.values()];
  const [onGateway, onDomains] = [all.filter(({ prefix }) => prefix), all.filter(({ prefix }) => !prefix)];
  requireDistinct('path', onGateway, ({ prefix }) => prefix);
  for (const group of [onGateway, onDomains]) requireDistinct('name', group, ({ name }) => name);
  return all;
}

export function requireDistinct<T>(what: string, items: readonly T[], pick: (item: T) => string): void {
  const seen = new Set<string>();
  for (const value of items.map(pick)) {
    if (seen.has(value))
      throw new InvalidRoutingError(`two endpoints would get the ${what} ${value}; rename one`);
    seen.add(value);
  }
}

/** A routing can be written by hand, so the devfile's schema is no guarantee. */
function checked(what: string, name: string): string {
  if (isDnsLabel(name)) return name;
  throw new InvalidRoutingError(
    `${what} ${JSON.stringify(name.slice(0, 80))} must be up to 63 lower-case letters, digits and inner dashes`,
  );
}

function checkedPort({ name, targetPort }: RoutingEndpoint): number {
  if (Number.isInteger(targetPort) && targetPort >= 1 && targetPort <= 65_535) return targetPort;
  throw new InvalidRoutingError(`endpoint ${JSON.stringify(name)} needs a port from 1 to 65535`);
}
