import type { Automounts } from '@evenkeel/devfile';
import { unlessThrowing } from '@evenkeel/devfile/internal';
import { Attribute, type DevWorkspaceRouting, type RoutingStatus } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import { Deployment, isConditionTrue, jsonEqual, stringAt } from '@evenkeel/runtime';
import { Review } from '../access/authorization';
import { grantRoles } from '../access/roles';
import { repairAccount } from '../access/service-account';
import { credentialWarnings, readAutomounts, syncAutomounts } from '../automount/automounts';
import { applyMetadata, resolveDevfile, resolveWithoutImports } from '../imports/resolve';
import { OUTDATED, WARNING } from '../status/conditions';
import { storageFinalizers } from '../storage/place';
import type { Reconcile } from '../workspace/reconcile';
import { readRun, type Run, runAnnotation } from '../workspace/run';
import { provisionComponents } from './components';
import type { Rollout } from './deployment';
import { fingerprints, metadataHash, routingHash, settingsHash } from './fingerprints';
import { applyRouting, awaitRouting, hasAnswered } from './routing';

/** Repairs what surrounds a pod that stays as it is. It resolves the devfile only to rebuild a lost object. */
export async function maintain(
  reconcile: Reconcile,
  live: Deployment,
  run: Run,
  automounts: Automounts,
): Promise<Rollout> {
  const { context, progress, storage } = reconcile;
  const pod = live.spec?.template.spec;
  const account = pod?.serviceAccountName ?? 'default';
  const review = new Review(reconcile);
  reportRun(reconcile, live, run, automounts.hash);
  let deployment = await keep(reconcile, live, run);

  await context.addFinalizer(...storageFinalizers(storage?.type, storage?.claim), FinalizerName.rbac);
  await syncAutomounts(reconcile, automounts);
  progress.warn(...credentialWarnings(reconcile, pod));
  await grantRoles(reconcile, account, run.scc, review);
  const intact = routingHash(reconcile) === run.routing ? reconcile.routing()?.spec : undefined;
  const routing = await applyRouting(reconcile, intact ?? (await resolveDevfile(reconcile)));
  const rerouted = { ...run, routing: routingHash(reconcile) };
  deployment = await keep(reconcile, deployment, rerouted);
  const answer = answerOf(reconcile, routing);
  await repairAccount(reconcile, account, answer?.podAdditions);
  if (answer && (!run.metadata || metadataHash(reconcile) !== run.metadata)) {
    await applyMetadata(reconcile, await resolveDevfile(reconcile), answer);
    deployment = await keep(reconcile, deployment, { ...rerouted, metadata: metadataHash(reconcile) });
  }
  const own = run.hasComponents && (await resolveWithoutImports(reconcile));
  if (own) await provisionComponents(reconcile, own, review);
  return { deployment, isUnchanged: true };
}

/** A routing that was repaired or taken over has yet to answer. That is no reason to call a running workspace Starting. */
function answerOf(reconcile: Reconcile, routing: DevWorkspaceRouting): RoutingStatus | undefined {
  if (reconcile.status.phase !== 'Running' || hasAnswered(reconcile, routing))
    return awaitRouting(reconcile, routing);
  reconcile.progress.complete('RoutingReady');
  return undefined;
}

/** Takes a Deployment that the DevWorkspace Operator left running as being up to date. */
export function adopt(reconcile: Reconcile, live: Deployment): Run | undefined {
  const { workspace, status, hasRun } = reconcile;
  if (!hasRun || live.spec?.replicas === 0) return undefined;
  return {
    ...fingerprints(reconcile),
    // Reading them again reports a problem, and spares the pod.
    automounts: unlessThrowing(() => readAutomounts(reconcile, live.spec?.template.spec).hash) ?? '',
    scc: stringAt(workspace.spec?.template?.attributes, Attribute.scc),
    hasComponents: isConditionTrue(workspace, 'KubernetesComponentsProvisioned'),
    warnings: (status.conditions ?? []).flatMap(({ type, message }) =>
      type === WARNING && message ? message : [],
    ),
  };
}

/** Reports the steps that the run completed when it was launched, and whether its settings are still the current ones. */
export function reportRun(
  reconcile: Reconcile,
  { spec }: Deployment,
  run: Run,
  automounts = run.automounts,
): void {
  const { progress } = reconcile;
  progress.warn(...run.warnings);
  progress.complete('DevWorkspaceResolved');
  progress.complete('StorageReady');
  if (spec?.template.spec?.imagePullSecrets?.length) progress.complete('PullSecretsReady');
  if (run.hasComponents) progress.complete('KubernetesComponentsProvisioned');

  const isMarked = isConditionTrue(reconcile.workspace, OUTDATED);
  const isOutdated = settingsHash(reconcile) !== run.settings || automounts !== run.automounts;
  const delay = isOutdated === isMarked ? 0 : reconcile.setup.outdatedMarks.delay(reconcile.now);
  progress.isOutdated = delay === 0 ? isOutdated : isMarked;
  if (delay > 0) progress.retryAfterMs = delay;
}

/** Keeps one replica and the record of the run, without touching the pod template. */
async function keep({ client }: Reconcile, deployment: Deployment, run: Run): Promise<Deployment> {
  if (deployment.spec?.replicas === 1 && jsonEqual(readRun(deployment), run)) return deployment;
  const patch = { metadata: { annotations: runAnnotation(run) }, spec: { replicas: 1 } };
  return client.patch(Deployment, deployment, patch);
}
