import { Route } from '@evenkeel/devworkspace-api';
import { type Cache, defineView, Ingress, type KubeObject, type Source, stringAt } from '@evenkeel/runtime';
import type { Settings } from '../che-cluster/settings';

const FLAVOR_LABELS = ['name', 'instance', 'component'].map((key) => `app.kubernetes.io/${key}`);
const MANAGED_BY = 'app.kubernetes.io/managed-by';

/** Which flavor of Che an object's labels say that it is the entrance of. */
function flavorOf({ metadata: { labels = {} } }: KubeObject): string | undefined {
  const flavor = /^(.+)-operator$/.exec(labels[MANAGED_BY] ?? '')?.[1];
  return FLAVOR_LABELS.every((key) => labels[key] === flavor) ? flavor : undefined;
}

const labels = [...FLAVOR_LABELS, MANAGED_BY].join(',');

const gatewayIngresses = defineView(Ingress, {
  labels,
  project: (ingress) => ({
    flavor: flavorOf(ingress),
    hosts: (ingress.spec?.rules ?? []).map(({ host }) => host),
  }),
});
export const gatewayRoutes = defineView(Route, {
  labels,
  optional: true,
  project: (route) => ({ flavor: flavorOf(route), hosts: [stringAt(route, 'spec', 'host')] }),
});

/** For the declarations of whoever calls `findGatewayHost`. */
export const gatewayViews: readonly Source[] = [gatewayIngresses, gatewayRoutes];

/** The configured host, else that of the gateway's Ingress or Route. It is empty while that object has none. */
export function findGatewayHost(
  { host, namespace, flavor, isOpenShift }: Settings,
  cache: Cache,
): { host: string; problem?: string } {
  if (host) return { host };
  const view = isOpenShift ? gatewayRoutes : gatewayIngresses;
  const found = cache.list(view, { namespace }).find((entrance) => entrance.flavor === flavor);
  if (found?.hosts.length === 1) return { host: found.hosts[0] ?? '' };
  const cause = found
    ? `Ingress ${found.metadata.name} has ${found.hosts.length} rules instead of one`
    : `no ${view.kind.kind} in ${namespace} is labelled ${FLAVOR_LABELS.join(', ')} "${flavor}" and ${MANAGED_BY} "${flavor}-operator"`;
  return { host: '', problem: `Cannot find the gateway's host: ${cause}. Set the host in the CheCluster` };
}
