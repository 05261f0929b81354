import { Annotation, DevWorkspaceRouting, Label, type RoutingStatus } from '@evenkeel/devworkspace-api';
import { controllerReference, type Manifest, valueAt } from '@evenkeel/runtime';
import type { Pass } from '../workspace/scope';
import { isAnswered } from '../routing/observed-generation';
import { type RoutingSpec, warningsIn } from '../routing/solver';
import { failingAs, Failure, Waiting } from '../status/outcome';

const FAILED = 'Failed to set up networking for workspace';
const PREPARING = 'Preparing networking';

export function findRouting(pass: Pass): DevWorkspaceRouting | undefined {
  return pass.cache.get(DevWorkspaceRouting, pass.named(`routing-${pass.id}`));
}

function isInherited(annotation: string, routingClass: string): boolean {
  return (
    annotation === Annotation.restrictedAccess ||
    annotation.startsWith(`${routingClass}.routing.controller.devfile.io/`)
  );
}

export function routingFor(
  { workspace, id, namespace }: Pick<Pass, 'workspace' | 'id' | 'namespace'>,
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
  pass: Pass,
  routingClass: string,
  endpoints: RoutingSpec['endpoints'],
): Promise<DevWorkspaceRouting> {
  return failingAs(FAILED, async () => {
    const live = findRouting(pass);
    // Deleting it lets the old class's controller clean up after itself.
    if (live && live.spec?.routingClass !== routingClass && !live.metadata.deletionTimestamp) {
      await pass.client.delete(DevWorkspaceRouting, live);
    }
    if (findRouting(pass)?.metadata.deletionTimestamp) throw new Waiting('RoutingReady', PREPARING);

    // Not `apply`: the server refuses one that empties a custom resource's map, as removing the last endpoint would.
    const wanted = routingFor(pass, routingClass, endpoints);
    const routing = await pass.client.modify(DevWorkspaceRouting, wanted, (current) => {
      const { labels, annotations = {}, finalizers } = current?.metadata ?? {};
      const foreign = Object.entries(annotations).filter(([key]) => !isInherited(key, routingClass));
      const metadata = {
        labels: { ...labels, ...wanted.metadata.labels },
        annotations: { ...Object.fromEntries(foreign), ...wanted.metadata.annotations },
        ownerReferences: [controllerReference(pass.workspace)],
        finalizers,
      };
      return { ...wanted, metadata };
    });
    if (!routing) throw new Waiting('RoutingReady', PREPARING);
    return routing;
  });
}

/** Whether the routing's status is about its current spec. Other controllers do not say, so their word is taken. */
export function hasAnswered({ setup }: Pass, routing: DevWorkspaceRouting): boolean {
  const isOurs = Object.hasOwn(setup.solvers, routing.spec?.routingClass ?? '');
  return routing.status !== undefined && (!isOurs || isAnswered(routing));
}

/** The routing's answer, once it is Ready. */
export function awaitRouting(pass: Pass, routing: DevWorkspaceRouting): RoutingStatus {
  const { progress } = pass;
  const { status = {} } = routing;
  if (!hasAnswered(pass, routing) || status.phase === 'Stopped') throw new Waiting('RoutingReady', PREPARING);
  if (status.phase === 'Failed')
    throw new Failure(`${FAILED}: ${status.message ?? 'the routing has failed'}`);
  if (status.phase !== 'Ready')
    throw new Waiting('RoutingReady', [status.message].find(Boolean) ?? PREPARING);

  progress.pass('RoutingReady');
  progress.warn(...warningsIn(status));
  progress.mainUrl = mainUrlOf(status);
  return status;
}

function mainUrlOf({ exposedEndpoints = {} }: RoutingStatus): string {
  const endpoints = Object.keys(exposedEndpoints)
    .sort()
    .flatMap((container) => exposedEndpoints[container] ?? []);
  return endpoints.find(({ attributes }) => valueAt(attributes, 'type') === 'main')?.url ?? '';
}
