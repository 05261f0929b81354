import { DevfileError } from '@evenkeel/devfile';
import { Annotation } from '@evenkeel/devworkspace-api';
import { messageOf, parseDuration } from '@evenkeel/runtime';
import { awaitEditor } from '../editor/editor';
import { awaitDeployment } from '../provisioning/readiness';
import { provision } from '../provisioning/provision';
import { Failure, Waiting } from '../status/outcome';
import { initialStatus, progressDeadline, startedStatus, timeoutFailure } from '../status/status';
import { STEPS } from '../status/steps';
import { hasSwitched, SWITCH_ANNOTATION } from '../storage/place';
import type { Reconcile } from '../workspace/reconcile';
import { restoreAnnotations } from './restore';

/** Takes a started workspace as far as it can go, and saves its status. Returns when to look again, if time matters. */
export async function start(reconcile: Reconcile): Promise<number | undefined> {
  const { progress, config } = reconcile;
  const isDebug = reconcile.annotation(Annotation.debugStart) === 'true';
  const started = isDebug ? `${STEPS.Started} in debug mode` : STEPS.Started;
  if (reconcile.status.phase !== 'Starting' && reconcile.status.phase !== 'Running') {
    await reconcile.edit({ [Annotation.stoppedBy]: null, [Annotation.startedAt]: null });
    const initial = initialStatus(reconcile.status, started, reconcile.now);
    if (reconcile.status.phase) await reconcile.save(initial);
    else reconcile.assume(initial);
  }
  progress.complete('Started', started);

  let obstacle = await findObstacle(reconcile);
  if (progress.keepsPod && obstacle instanceof Failure) {
    const message = `${obstacle.message}. The pod is kept until the workspace is stopped, as its files are ephemeral`;
    obstacle = new Waiting('DeploymentReady', message, { retryAfter: '1m' });
  }
  let status = startedStatus(reconcile.status, progress, obstacle, reconcile.now);
  const isOpenEnded = obstacle instanceof Waiting && (progress.keepsPod || obstacle.details.isOpenEnded);
  const timeLeft = isOpenEnded ? Infinity : progressDeadline(status, config) - reconcile.now;
  if (obstacle instanceof Waiting && timeLeft <= 0) {
    obstacle = timeoutFailure(status, config, obstacle.details);
    status = startedStatus(reconcile.status, progress, obstacle, reconcile.now);
  }
  await reconcile.save(status);

  if (obstacle instanceof Waiting)
    return Math.min(timeLeft, parseDuration(obstacle.details.retryAfter ?? Infinity));
  if (obstacle) reconcile.context.log.info('The workspace has failed', { cause: obstacle.message });
  else {
    await reconcile.edit({
      [Annotation.startedAt]: reconcile.annotation(Annotation.startedAt) ?? String(reconcile.now),
      ...restoreAnnotations(reconcile),
      ...(hasSwitched(reconcile) && { [SWITCH_ANNOTATION]: null }),
    });
  }
  return progress.retryAfterMs;
}

async function findObstacle(reconcile: Reconcile): Promise<Failure | Waiting | undefined> {
  try {
    const rollout = await provision(reconcile);
    awaitDeployment(reconcile, rollout);
    await awaitEditor(reconcile);
    return undefined;
  } catch (error) {
    if (error instanceof Failure || error instanceof Waiting) return error;
    if (error instanceof DevfileError) return new Failure(error.message, error.reason);

    // Anything else is retried, though a start does not hang on it for ever.
    const { status, config, context } = reconcile;
    if (!context.signal.aborted) await reconcile.saveAssumed();
    const isOverdue = status.phase === 'Starting' && progressDeadline(status, config) <= reconcile.now;
    if (!isOverdue || context.signal.aborted || reconcile.annotation(Annotation.startedAt)) throw error;
    return new Failure(`${timeoutFailure(status, config, {}).message}. Last error: ${messageOf(error)}`);
  }
}
