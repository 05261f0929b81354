import { Annotation, DevWorkspaceRouting, Label } from '@evenkeel/devworkspace-api';
import { restrictionOf } from '@evenkeel/devworkspace-api/internal';
import { controllerOf, controllerReference, type Manifest, Service, type View } from '@evenkeel/runtime';
import { applyOver } from '../cluster/apply';
import { ingresses, routes, services } from '../cluster/views';
import { InvalidRoutingError, type RoutingRequest, type RoutingSolution, type SolverContext } from './solver';

export function isStopped(routing: DevWorkspaceRouting): boolean {
  return routing.metadata.annotations?.[Annotation.routingStarted] === 'false';
}

export async function applyNetwork(
  request: RoutingRequest,
  solution: RoutingSolution,
  context: SolverContext,
): Promise<void> {
  const apply = async (view: View, wanted: readonly Manifest[] = []): Promise<void> => {
    for (const manifest of wanted) await applyOver(context, view, belongingTo(request, manifest));
  };
  for (const service of solution.services ?? []) {
    if (service.metadata.annotations?.[Annotation.discoverableService]) {
      await reserveName(request, belongingTo(request, service), context);
    }
  }
  await apply(services, solution.services);
  await apply(ingresses, solution.ingresses);
  await apply(routes, solution.routes);
}

export function belongingTo<M extends Manifest>(
  { routing, spec, namespace }: RoutingRequest,
  manifest: M,
): M {
  const { labels, annotations } = manifest.metadata;

  return {
    ...manifest,
    metadata: {
      ...manifest.metadata,
      namespace,
      labels: { ...labels, [Label.id]: spec.devworkspaceId },
      annotations: { ...annotations, ...restrictionOf(routing) },
      ownerReferences: [controllerReference(routing)],
    },
  };
}

/**
 * A discoverable Service's name is shared by the whole namespace. Applying would take it from whoever
 * has it, so it is created first, and taken only from a workspace that is stopped or gone.
 */
async function reserveName(
  { spec, namespace }: RoutingRequest,
  service: Manifest<Service>,
  { cache, client }: SolverContext,
): Promise<void> {
  const isFree = ({ metadata }: Service): boolean => {
    const owner = controllerOf({ ...service, metadata });
    if (owner?.kind !== DevWorkspaceRouting.kind) return false;
    const holder = cache.get(DevWorkspaceRouting, { namespace, name: owner.name });
    return !holder || isStopped(holder);
  };
  await client.modify(Service, service, (current) => {
    if (!current) return service;
    const holder = current.metadata.labels?.[Label.id];
    if (holder === spec.devworkspaceId) return undefined;
    // With its uid, the metadata replaces the last holder's.
    const metadata = { ...service.metadata, uid: current.metadata.uid };
    if (isFree(current)) return { ...service, metadata, spec: { ...current.spec, ...service.spec } };
    const name = current.metadata.name;
    throw new InvalidRoutingError(
      holder
        ? `discoverable endpoint ${name} is in use by workspace ${holder}; stop it, or rename the endpoint`
        : `discoverable endpoint ${name} has the name of an existing Service; rename the endpoint`,
    );
  });
}
