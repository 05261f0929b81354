import { Annotation, DevWorkspaceRouting, Label, type RoutingStatus } from '@evenkeel/devworkspace-api';
import { byContainer, type RoutingSpec } from '@evenkeel/devworkspace-api/internal';
import { controllerReference, type Manifest, valueAt } from '@evenkeel/runtime';
import { isAnswered } from '../routing/observed-generation';
import { warningsIn } from '../routing/solver';
import { failingAs, Failure, Waiting } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';

const FAILED = 'Failed to set up networking for workspace';
const PREPARING = 'Preparing networking';

function isInherited(annotation: string, routingClass: string): boolean {
  return (
    annotation === Annotation.restrictedAccess ||
    annotation.startsWith(`${routingClass}.routing.controller.devfile.io/`)
  );
}

export function routingFor(
  { workspace, id, namespace }: Pick<Reconcile, 'workspace' | 'id' | 'namespace'>,
  routingClass: string,
  endpoints: RoutingSpec['endpoints'],
): Manifest<DevWorkspaceRouting> {
  const inherited = Object.entries(workspace.metadata.annotations ?? {}).filter(([key]) =>
    isInherited(key, routingClass),
  );
  const labels = { [Label.id]: id };
  const annotations = { ...Object.fromEntries(inherited), [Annotation.routingStarted]: 'true' };
  return DevWorkspaceRouting.manifest({
    metadata: { name: `routing-${id}`, namespace, labels, annotations },
    spec: { devworkspaceId: id, routingClass, endpoints, podSelector: labels },
  });
}

export function applyRouting(
  reconcile: Reconcile,
  { endpoints, routingClass = reconcile.routingClass }: Pick<RoutingSpec, 'endpoints' | 'routingClass'>,
): Promise<DevWorkspaceRouting> {
  return failingAs(FAILED, async () => {
    const live = reconcile.routing();
    // Deleting it lets the old class's controller clean up after itself.
    if (live && live.spec?.routingClass !== routingClass && !live.metadata.deletionTimestamp) {
      await reconcile.client.delete(DevWorkspaceRouting, live);
    }
    if (reconcile.routing()?.metadata.deletionTimestamp) throw new Waiting('RoutingReady', PREPARING);

    // Not `apply`: the server refuses one that empties a custom resource's map, as removing the last endpoint would.
    const wanted = routingFor(reconcile, routingClass, endpoints);
    const routing = await reconcile.client.modify(DevWorkspaceRouting, wanted, (current) => {
      const { labels, annotations = {}, finalizers } = current?.metadata ?? {};
      const foreign = Object.entries(annotations).filter(([key]) => !isInherited(key, routingClass));
      const metadata = {
        labels: { ...labels, ...wanted.metadata.labels },
        annotations: { ...Object.fromEntries(foreign), ...wanted.metadata.annotations },
        ownerReferences: [controllerReference(reconcile.workspace)],
        finalizers,
      };
      return { ...wanted, metadata };
    });
    if (!routing) throw new Waiting('RoutingReady', PREPARING);
    return routing;
  });
}

/** Whether the routing's status is about its current spec. Other controllers do not say, so their word is taken. */
export function hasAnswered({ setup }: Reconcile, routing: DevWorkspaceRouting): boolean {
  const isOurs = Object.hasOwn(setup.solvers, routing.spec?.routingClass ?? '');
  return routing.status !== undefined && (!isOurs || isAnswered(routing));
}

/** The routing's answer, once it is Ready. */
export function awaitRouting(reconcile: Reconcile, routing: DevWorkspaceRouting): RoutingStatus {
  const { progress } = reconcile;
  const { status = {} } = routing;
  if (!hasAnswered(reconcile, routing) || status.phase === 'Stopped')
    throw new Waiting('RoutingReady', PREPARING);
  if (status.phase === 'Failed')
    throw new Failure(`${FAILED}: ${status.message ?? 'the routing has failed'}`);
  if (status.phase !== 'Ready')
    throw new Waiting('RoutingReady', [status.message].find(Boolean) ?? PREPARING);

  progress.complete('RoutingReady');
  progress.warn(...warningsIn(status));
  progress.mainUrl = mainUrlOf(status);
  return status;
}

function mainUrlOf({ exposedEndpoints = {} }: RoutingStatus): string {
  const endpoints = byContainer(exposedEndpoints).flatMap(([, all]) => all);
  return endpoints.find(({ attributes }) => valueAt(attributes, 'type') === 'main')?.url ?? '';
}
