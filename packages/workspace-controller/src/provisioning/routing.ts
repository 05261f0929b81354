import { Annotation, DevWorkspaceRouting, Label, type RoutingStatus } from '@evenkeel/devworkspace-api';
import { type Manifest, valueAt } from '@evenkeel/runtime';
import { applyOver } from '../cluster/apply';
import type { Pass } from '../lifecycle/pass';
import { isAnswered } from '../routing/observed-generation';
import type { RoutingSpec } from '../routing/solver';
import { failingAs, Failure, Waiting } from '../status/outcome';

const FAILED = 'Failed to set up networking for workspace';
const PREPARING = 'Preparing networking';

export function findRouting(pass: Pass): DevWorkspaceRouting | undefined {
  return pass.cache.get(DevWorkspaceRouting, pass.named(`routing-${pass.id}`));
}

export function routingFor(
  { workspace, id, namespace }: Pick<Pass, 'workspace' | 'id' | 'namespace'>,
  routingClass: string,
  endpoints: RoutingSpec['endpoints'],
): Manifest<DevWorkspaceRouting> {
  const inherited = Object.entries(workspace.metadata.annotations ?? {}).filter(
    ([key]) =>
      key === Annotation.restrictedAccess || key.startsWith(`${routingClass}.routing.controller.devfile.io/`),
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
    return applyOver(pass, DevWorkspaceRouting, routingFor(pass, routingClass, endpoints));
  });
}

/** The routing's answer, once it is Ready. */
export function awaitRouting({ progress, setup }: Pass, routing: DevWorkspaceRouting): RoutingStatus {
  const { spec, status = {} } = routing;
  // Other controllers do not say which generation they have answered, so their word is taken.
  const isStale = Object.hasOwn(setup.solvers, spec?.routingClass ?? '') && !isAnswered(routing);
  if (isStale || status.phase === 'Stopped') throw new Waiting('RoutingReady', PREPARING);
  if (status.phase === 'Failed')
    throw new Failure(`${FAILED}: ${status.message ?? 'the routing has failed'}`);
  if (status.phase !== 'Ready')
    throw new Waiting('RoutingReady', [status.message].find(Boolean) ?? PREPARING);

  progress.pass('RoutingReady');
  progress.mainUrl = mainUrlOf(status);
  return status;
}

function mainUrlOf({ exposedEndpoints = {} }: RoutingStatus): string {
  const endpoints = Object.keys(exposedEndpoints)
    .sort()
    .flatMap((container) => exposedEndpoints[container] ?? []);
  return endpoints.find(({ attributes }) => valueAt(attributes, 'type') === 'main')?.url ?? '';
}
