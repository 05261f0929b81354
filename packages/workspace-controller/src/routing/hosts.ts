import { type DevWorkspaceRouting, Label, Route } from '@evenkeel/devworkspace-api';
import { controllerOf, Ingress, isOwnedBy, type Manifest, type ReconcileContext } from '@evenkeel/runtime';
import type { KeyedLock } from '@evenkeel/runtime/internal';
import { generatedId } from '../cluster/identity';
import { ingresses, routes } from '../cluster/views';
import { applyNetwork } from './network';
import { InvalidRoutingError, type RoutingRequest, type RoutingSolution } from './solver';

interface Address {
  readonly host: string;
  readonly path: string;
}

type Exposure = Manifest<Ingress> | Manifest<Route>;

export function addressesOf({ spec = {} }: Exposure): Address[] {
  if ('to' in spec) return spec.host ? [{ host: spec.host, path: spec.path ?? '/' }] : [];
  return (spec.rules ?? []).flatMap(({ host, http }) =>
    host ? (http?.paths ?? [{ path: '/' }]).map(({ path = '/' }) => ({ host, path })) : [],
  );
}

/**
 * Makes the solution's objects, unless they would take an address that anyone else in the cluster has. Only an id that a user
 * chose can do that: `a` with the endpoint `b-c` gives the same host as `a-b` with `c`.
 */
export async function applyUnlessTaken(
  request: RoutingRequest,
  solution: RoutingSolution,
  context: ReconcileContext<DevWorkspaceRouting>,
  lock: KeyedLock,
): Promise<void> {
  const [{ routing, namespace }, id, { cache, client }] = [request, request.spec.devworkspaceId, context];
  if (id === generatedId(controllerOf(routing)?.uid ?? '')) return applyNetwork(request, solution, context);
  const own = { namespace, labels: { [Label.id]: id } };
  const published = (): (Ingress | Route)[] => [...cache.list(ingresses, own), ...cache.list(routes, own)];
  const held = published().flatMap(addressesOf);
  const wanted = [...(solution.ingresses ?? []), ...(solution.routes ?? [])]
    .flatMap(addressesOf)
    .filter(({ host, path }) => !held.some((other) => other.host === host && other.path === path));
  if (wanted.length === 0) return applyNetwork(request, solution, context);

  const check = async (): Promise<InvalidRoutingError | undefined> => {
    const lists = (context.watchedNamespaces() ?? [undefined]).flatMap((watched): Promise<Exposure[]>[] => [
      client.list(Ingress, { namespace: watched }),
      ...(cache.serves(routes) ? [client.list(Route, { namespace: watched })] : []),
    ]);
    for (const other of (await Promise.all(lists)).flat()) {
      const hasSameId = other.metadata.labels?.[Label.id] === id;
      if (hasSameId && other.metadata.namespace === namespace) continue;
      const taken = addressesOf(other).find(({ host, path }) =>
        wanted.some((address) => address.host === host && (hasSameId || address.path === path)),
      );
      if (taken) return new InvalidRoutingError(`host ${taken.host} is already in use; rename the endpoint`);
    }
    return undefined;
  };
  // One replica's routings take turns. Another's may publish meanwhile, and then the later to look withdraws.
  return lock.run('hosts', async () => {
    const refusal = await check();
    if (refusal) throw refusal;
    await applyNetwork(request, solution, context);
    const collision = await check();
    if (!collision) return;
    for (const object of published().filter((found) => isOwnedBy(found, routing)))
      await client.delete(Ingress.is(object) ? Ingress : Route, object);
    throw collision;
  });
}
