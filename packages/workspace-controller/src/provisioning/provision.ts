import { type Deployment, isOwnedBy } from '@evenkeel/runtime';
import { reportAccount } from '../access/service-account';
import { readAutomounts } from '../automount/automounts';
import { isEphemeral, noteVolumes } from '../storage/deployed';
import { checkClaim, isClaimIntact } from '../storage/place';
import type { Reconcile } from '../workspace/reconcile';
import type { Run } from '../workspace/run';
import type { Rollout } from './deployment';
import { currentRun, settingsHash, specHash } from './fingerprints';
import { launch } from './launch';
import { adopt, maintain, reportRun } from './maintain';
import { awaitingImports, awaitingRouting, isSurvivable, planFor, RETRY_MS, type Standing } from './plan';

/** Makes a started workspace's objects, or keeps those that it has. `planFor` decides which. */
export async function provision(reconcile: Reconcile): Promise<Rollout> {
  const [live, { hasRun }] = [reconcile.deployment(), reconcile];
  if (live?.status?.readyReplicas) noteVolumes(reconcile);
  if (!live || live.metadata.deletionTimestamp)
    return hasRun ? launch(reconcile).catch(awaitingImports) : launch(reconcile);

  const run = currentRun(reconcile, live) ?? adopt(reconcile, live);
  const plan = run ? planFor(hasRun, standingOf(reconcile, live, run)) : 'launch';
  if (!run || plan === 'launch') return launch(reconcile);

  reconcile.progress.keepsPod = plan === 'keep';
  await checkClaim(reconcile);
  try {
    const runningPod = hasRun ? live.spec?.template.spec : undefined;
    const automounts = plan === 'update' ? undefined : readAutomounts(reconcile, runningPod);
    const isCurrent = automounts && (plan === 'keep' || automounts.hash === run.automounts);
    return await (isCurrent ? maintain(reconcile, live, run, automounts) : launch(reconcile, runningPod));
  } catch (error) {
    if (hasRun && isSurvivable(error, plan)) return carryOn(reconcile, live, run, error);
    throw hasRun ? awaitingRouting(error, plan) : error;
  }
}

function standingOf(reconcile: Reconcile, live: Deployment, run: Run): Standing {
  const deadlineMs = (live.spec?.progressDeadlineSeconds ?? 0) * 1000;
  return {
    isSameSpec: run.spec === specHash(reconcile),
    isEphemeral: isEphemeral(live),
    isOutdated: () =>
      !isOwnedBy(live, reconcile.workspace) ||
      !isClaimIntact(reconcile) ||
      run.settings !== settingsHash(reconcile) ||
      deadlineMs <= reconcile.config.progressTimeoutMs - 1000,
  };
}

function carryOn(reconcile: Reconcile, deployment: Deployment, run: Run, { message }: Error): Rollout {
  reportRun(reconcile, deployment, run);
  reconcile.progress.complete('RoutingReady');
  reportAccount(reconcile);
  reconcile.progress.warn(
    `The workspace keeps running as it was started, but could not be updated: ${message}`,
  );
  reconcile.progress.retryAfterMs = RETRY_MS;
  return { deployment, isUnchanged: true };
}
