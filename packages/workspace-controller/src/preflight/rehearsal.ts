import type { DevfileError } from '@evenkeel/devfile';
import { Annotation, type DevWorkspace, type DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { type Client, type Deployment, isOwnedBy, type ReconcileContext } from '@evenkeel/runtime';
import { KeyedLock } from '@evenkeel/runtime/internal';
import { claimId, idOf } from '../cluster/identity';
import { ingresses, routes } from '../cluster/views';
import { launch } from '../provisioning/launch';
import { answerRouting } from '../routing/routing-controller';
import type { SecureEndpointOptions } from '../routing/solver';
import { asFailure, Failure, Waiting } from '../status/outcome';
import { adoptStorage } from '../storage/deployed';
import { Reconcile } from '../workspace/reconcile';
import type { Setup } from '../workspace/setup';
import type { Draft } from './draft';
import { DraftClient } from './draft-client';

/** What all rehearsals of one check share. */
export interface Stage {
  readonly secure: SecureEndpointOptions;
  readonly client: Client;
  readonly setup: Setup;
  readonly tools: Pick<ReconcileContext, 'log' | 'clock' | 'metrics' | 'signal' | 'watchedNamespaces'>;
}

export interface Rehearsal {
  readonly reconcile: Reconcile;
  readonly obstacle?: Failure | Waiting | DevfileError;
  readonly deployment?: Deployment;
  /** Another controller serves its routing class, and has not said what that adds to the pod. */
  readonly lacksRouting?: boolean;
}

/** Starts a workspace by the controller's own steps, in a draft, as far as its Deployment. */
export async function rehearse(live: DevWorkspace, draft: Draft, stage: Stage): Promise<Rehearsal> {
  const { [Annotation.startedAt]: _startedAt, ...annotations } = live.metadata.annotations ?? {};
  const workspace = draft.put({
    ...live,
    metadata: { ...live.metadata, annotations },
    spec: { ...live.spec, started: true },
  });
  const context = contextIn(draft, stage);
  const reconcile = new Reconcile(workspace, idOf(workspace), context, stage.setup);
  const { refusal } = await claimId(workspace, context);
  if (refusal) return { reconcile, obstacle: new Failure(refusal, 'BadRequest') };
  await adoptStorage(reconcile);

  // Stopping clears the routing's answer, so the first attempt ends at the routing.
  const before = reconcile.routing();
  if (before) draft.put({ ...before, status: undefined });
  const first = await attempt(reconcile);
  const asked = reconcile.routing();
  if (!(first.obstacle instanceof Waiting) || first.obstacle.step !== 'RoutingReady' || !asked) return first;

  const solver = new Map(Object.entries(stage.setup.solvers)).get(reconcile.routingClass);
  const { namespace, globalConfig: config } = reconcile;
  const request = asked.spec && { ...stage.secure, routing: asked, spec: asked.spec, namespace, config };
  const isServed = solver && request && !solver.standsDown?.(context);
  const ours = isServed ? await answerRouting(solver, request, context, new KeyedLock()) : undefined;
  if (before && ours?.phase === 'Ready') prune(draft, before);
  const theirs =
    before?.status?.phase === 'Ready' && before.spec?.routingClass === reconcile.routingClass
      ? before.status
      : undefined;
  const status = ours ?? theirs ?? { phase: 'Ready' };
  draft.put({ ...asked, metadata: { ...asked.metadata, generation: 1 }, status });
  return { ...(await attempt(reconcile)), lacksRouting: !ours && !theirs };
}

/** What the runtime does once a routing is ready, as far as addresses go. */
function prune(draft: Draft, routing: DevWorkspaceRouting): void {
  const { namespace } = routing.metadata;
  for (const child of [...draft.list(ingresses, { namespace }), ...draft.list(routes, { namespace })])
    if (isOwnedBy(child, routing) && !draft.writeOf(child, child)) draft.remove(child, child);
}

function attempt(reconcile: Reconcile): Promise<Rehearsal> {
  return launch(reconcile).then(
    ({ deployment }) => ({ reconcile, deployment }),
    (error: unknown) => ({ reconcile, obstacle: error instanceof Waiting ? error : asFailure(error) }),
  );
}

function contextIn(
  draft: Draft,
  { client, tools }: Stage,
): ReconcileContext<DevWorkspace> & ReconcileContext<DevWorkspaceRouting> {
  const nothing = (): Promise<void> => Promise.resolve();
  return {
    ...tools,
    cache: draft,
    client: new DraftClient(client, draft),
    events: { normal: () => undefined, warning: () => undefined },
    saveStatus: nothing,
    addFinalizer: nothing,
    offload: (work) => work,
  };
}
