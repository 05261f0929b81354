import { DevfileError } from '@evenkeel/devfile';
import { Annotation } from '@evenkeel/devworkspace-api';
import { type Deployment, isOwnedBy } from '@evenkeel/runtime';
import type { Pass } from '../workspace/scope';
import { Failure, Waiting } from '../status/outcome';
import { isEphemeral, noteVolumes } from '../storage/deployed';
import { checkClaim, isClaimIntact, StorageRefusal } from '../storage/place';
import { readAutomounts } from '../automount/automounts';
import { FetchFailure } from '../imports/resolve';
import { launch } from './launch';
import { adopt, maintain, reportRun } from './maintain';
import { currentRun, fingerprints, type Run } from './fingerprints';

const RETRY_MS = 60_000;

export interface Rollout {
  /** Undefined for a workspace without containers. */
  readonly deployment?: Deployment;
  /** Whether its pod template was left as it was. */
  readonly isUnchanged: boolean;
}

/**
 * Makes a started workspace's objects. Once it has run, only a change to its spec or its automounts
 * replaces the pod, and only a bad spec or a lost claim can fail it here: nobody loses a running editor.
 * Where the files would end with the pod, automounts wait for the next start too.
 */
export async function provision(pass: Pass): Promise<Rollout> {
  const live = pass.deployment();
  if (live?.status?.readyReplicas) noteVolumes(pass);
  const hasRun = pass.status.phase === 'Running' || pass.annotation(Annotation.startedAt) !== undefined;
  if (!live || live.metadata.deletionTimestamp) return hasRun ? relaunch(pass) : launch(pass);

  const run = currentRun(pass, live) ?? (hasRun && live.spec?.replicas !== 0 ? adopt(pass, live) : undefined);
  if (!run || (!hasRun && isOutdated(pass, live, run))) return launch(pass);

  const runningPod = hasRun ? live.spec?.template.spec : undefined;
  const isSameSpec = run.spec === fingerprints(pass).spec;
  const keepsPod = hasRun && isSameSpec && isEphemeral(live);
  pass.progress.keepsPod = keepsPod;
  await checkClaim(pass);
  try {
    const automounts = isSameSpec ? readAutomounts(pass, runningPod) : undefined;
    if (automounts && (keepsPod || automounts.hash === run.automounts))
      return await maintain(pass, live, run, automounts);
    return await launch(pass, runningPod);
  } catch (error) {
    const isFailure = error instanceof Failure || error instanceof DevfileError;
    const isHarmless = error instanceof FetchFailure || error instanceof StorageRefusal;
    if (hasRun && isFailure && (isSameSpec || isHarmless)) return carryOn(pass, live, run, error);
    // An outage of another class's routing controller is no reason to end the pod.
    if (hasRun && isSameSpec && error instanceof Waiting && error.step === 'RoutingReady')
      throw new Waiting(error.step, error.message, { ...error.details, isOpenEnded: true });
    throw error;
  }
}

/** With no Deployment to record the run, the imports are needed again. Their outage is waited out, however long. */
async function relaunch(pass: Pass): Promise<Rollout> {
  try {
    return await launch(pass);
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    throw new Waiting('DevWorkspaceResolved', error.message, { isOpenEnded: true, retryAfter: RETRY_MS });
  }
}

/** Until a workspace has run there is no editor to lose, and a corrected setting may be what lets it start. */
function isOutdated(pass: Pass, deployment: Deployment, run: Run): boolean {
  if (!isOwnedBy(deployment, pass.workspace) || !isClaimIntact(pass)) return true;
  const deadlineMs = (deployment.spec?.progressDeadlineSeconds ?? 0) * 1000;
  return run.settings !== fingerprints(pass).settings || deadlineMs <= pass.config.progressTimeoutMs - 1000;
}

function carryOn(pass: Pass, deployment: Deployment, run: Run, { message }: Error): Rollout {
  reportRun(pass, deployment, run);
  pass.progress.pass('RoutingReady');
  pass.progress.pass('ServiceAccountReady');
  pass.progress.warn(`The workspace keeps running as it was started, but could not be updated: ${message}`);
  pass.progress.retryAfterMs = RETRY_MS;
  return { deployment, isUnchanged: true };
}
