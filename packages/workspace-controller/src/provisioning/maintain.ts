import type { Automounts } from '@evenkeel/devfile';
import { Attribute, Finalizer } from '@evenkeel/devworkspace-api';
import { Deployment, isConditionTrue, jsonEqual, stringAt } from '@evenkeel/runtime';
import { Review } from '../access/authorization';
import { grantRoles } from '../access/roles';
import { repairAccount } from '../access/service-account';
import type { Pass } from '../workspace/scope';
import { OUTDATED, WARNING } from '../status/conditions';
import { storageFinalizers } from '../storage/place';
import { credentialWarnings, readAutomounts, syncAutomounts } from '../automount/automounts';
import { provisionComponents } from './components';
import { applyMetadata, resolveDevfile, resolveWithoutImports } from '../imports/resolve';
import type { Rollout } from './provision';
import { applyRouting, awaitRouting, findRouting, hasAnswered } from './routing';
import { fingerprints, readRun, type Run, runAnnotation } from './fingerprints';

/** Repairs what surrounds a pod that stays as it is. It resolves the devfile only to rebuild a lost object. */
export async function maintain(
  pass: Pass,
  live: Deployment,
  run: Run,
  automounts: Automounts,
): Promise<Rollout> {
  const serviceAccountName = live.spec?.template.spec?.serviceAccountName ?? 'default';
  reportRun(pass, live, run, automounts.hash);
  let deployment = await keep(pass, live, run);

  await pass.context.addFinalizer(
    ...storageFinalizers(pass.storage?.type, pass.storage?.claim),
    Finalizer.rbac,
  );
  await syncAutomounts(pass, automounts);
  pass.progress.warn(...credentialWarnings(pass, live.spec?.template.spec));
  const review = new Review(pass);
  await grantRoles(pass, serviceAccountName, run.scc, review);

  const { spec } = findRouting(pass) ?? {};
  const isRoutingIntact = spec && fingerprints(pass).routing === run.routing;
  const routing = isRoutingIntact
    ? await applyRouting(pass, spec.routingClass ?? '', spec.endpoints)
    : await applyRouting(pass, pass.routingClass, (await resolveDevfile(pass)).endpoints);
  deployment = await keep(pass, deployment, { ...run, routing: fingerprints(pass).routing });
  // A routing that was repaired or taken over has yet to answer. That is no reason to call a running workspace Starting.
  const answer =
    pass.status.phase === 'Running' && !hasAnswered(pass, routing) ? undefined : awaitRouting(pass, routing);
  pass.progress.pass('RoutingReady');
  await repairAccount(pass, serviceAccountName, answer?.podAdditions);

  if (answer && (!run.metadata || fingerprints(pass).metadata !== run.metadata)) {
    await applyMetadata(pass, await resolveDevfile(pass), answer);
    const { routing, metadata } = fingerprints(pass);
    deployment = await keep(pass, deployment, { ...run, routing, metadata });
  }
  const own = run.hasComponents && (await resolveWithoutImports(pass));
  if (own) await provisionComponents(pass, own, review);
  return { deployment, isUnchanged: true };
}

/** Takes a Deployment that the DevWorkspace Operator left running as being up to date. */
export function adopt(pass: Pass, live: Deployment): Run {
  const { workspace, status } = pass;
  return {
    ...fingerprints(pass),
    automounts: automountsHashOf(pass, live),
    scc: stringAt(workspace.spec?.template?.attributes, Attribute.scc),
    hasComponents: isConditionTrue(workspace, 'KubernetesComponentsProvisioned'),
    warnings: (status.conditions ?? []).flatMap(({ type, message }) =>
      type === WARNING && message ? message : [],
    ),
  };
}

function automountsHashOf(pass: Pass, { spec }: Deployment): string {
  try {
    return readAutomounts(pass, spec?.template.spec).hash;
  } catch {
    // Reading them again reports the problem, and spares the pod.
    return '';
  }
}

/** Reports the steps that the run passed when it was launched, and whether its settings are still the current ones. */
export function reportRun(pass: Pass, { spec }: Deployment, run: Run, automounts = run.automounts): void {
  const { progress } = pass;
  progress.warn(...run.warnings);
  progress.pass('DevWorkspaceResolved');
  progress.pass('StorageReady');
  if (spec?.template.spec?.imagePullSecrets?.length) progress.pass('PullSecretsReady');
  if (run.hasComponents) progress.pass('KubernetesComponentsProvisioned');

  const isMarked = isConditionTrue(pass.workspace, OUTDATED);
  const isOutdated = fingerprints(pass).settings !== run.settings || automounts !== run.automounts;
  const delay = isOutdated === isMarked ? 0 : pass.setup.outdatedMarks.delay(pass.now);
  progress.isOutdated = delay === 0 ? isOutdated : isMarked;
  if (delay > 0) progress.retryAfterMs = delay;
}

/** Keeps one replica and the record of the run, without touching the pod template. */
async function keep({ client }: Pass, deployment: Deployment, run: Run): Promise<Deployment> {
  if (deployment.spec?.replicas === 1 && jsonEqual(readRun(deployment), run)) return deployment;
  const patch = { metadata: { annotations: runAnnotation(run) }, spec: { replicas: 1 } };
  return client.patch(Deployment, deployment, patch);
}
