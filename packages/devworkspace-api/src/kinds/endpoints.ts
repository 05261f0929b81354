import { valueAt } from '@evenkeel/runtime';
import type { DevWorkspaceRouting, RoutingEndpoint } from './routing';

// What every routing class reads from a routing's endpoints.

export type RoutingSpec = NonNullable<DevWorkspaceRouting['spec']>;

/** By container name, so that the order never depends on how the map was stored. */
export function byContainer<T>(endpoints: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(endpoints).sort(([a], [b]) => (a < b ? -1 : 1));
}

export function reachableEndpoints({ endpoints }: RoutingSpec): RoutingEndpoint[] {
  return byContainer(endpoints).flatMap(([, all]) => all.filter(({ exposure }) => exposure !== 'none'));
}

export function hasAttribute({ attributes }: RoutingEndpoint, name: string): boolean {
  const value = valueAt(attributes, name);
  return value === true || value === 'true';
}

/** It is the port that is secure, since a second endpoint on it would be a way around the first. */
export function securePortsOf({ endpoints }: RoutingSpec): Set<number> {
  return new Set(
    Object.values(endpoints).flatMap((all) => all.flatMap((it) => (it.secure ? it.targetPort : []))),
  );
}

export function overTls(protocol: string): string {
  return protocol === 'http' || protocol === 'ws' ? `${protocol}s` : protocol;
}
