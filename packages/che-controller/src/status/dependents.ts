import { Label } from '@evenkeel/devworkspace-api';
import {
  type Cache,
  controllerOf,
  defineIndex,
  defineView,
  keyOf,
  type KubeObject,
  type ObjectName,
  Service,
} from '@evenkeel/runtime';
import { configsByChe } from '../gateway/config-maps';
import { routingNames } from '../gateway/sweeper';
import { cheOf, COMPONENT_LABEL, routingOf } from '../che-cluster/keys';

/** Every routing with a reachable endpoint has a Service, which records the CheCluster that serves it. */
const servedServices = defineView(Service, {
  labels: `${Label.id},${COMPONENT_LABEL}=exposure`,
  metadataOnly: true,
  project(service) {
    const che = cheOf(service);
    return { che: che && keyOf(che), routing: controllerOf(service)?.name ?? '' };
  },
});
export const servicesByChe = defineIndex(servedServices, ({ che }) => (che ? [che] : []));

/** For the declarations of whoever calls `countDependents`. */
export const dependentViews = [servicesByChe, configsByChe, routingNames];

/** Whether the routing's Services were made for this CheCluster. The caller declares `servicesByChe`. */
export function isServedBy({ metadata }: KubeObject, cheKey: string, cache: Cache): boolean {
  return cache
    .lookup(servicesByChe, cheKey, { namespace: metadata.namespace })
    .some(({ routing }) => routing === metadata.name);
}

export function routingsOnGateway(che: KubeObject, cache: Cache): ObjectName[] {
  return cache
    .lookup(configsByChe, keyOf(che), { namespace: che.metadata.namespace })
    .flatMap((config) => routingOf(config) ?? []);
}

/** How many routings the CheCluster serves, or still has routes of on its gateway. */
export function countDependents(che: KubeObject, cache: Cache): number {
  const served = cache
    .lookup(servicesByChe, keyOf(che))
    .map(({ metadata: { namespace }, routing: name }) => ({ namespace, name }))
    .filter((routing) => routing.name && cache.get(routingNames, routing));
  return new Set([...routingsOnGateway(che, cache), ...served].map((routing) => keyOf(routing))).size;
}
