import { Annotation } from '@evenkeel/devworkspace-api';
import { type Deployment, isRolledOut } from '@evenkeel/runtime';
import { hasEnded } from '../cluster/pods';
import { diagnoseDeployment, diagnosePods } from '../diagnosis/diagnose';
import { gatherEvidence, policyOf } from '../diagnosis/evidence';
import { Failure, Waiting } from '../status/outcome';
import { isEphemeral } from '../storage/deployed';
import type { Reconcile } from '../workspace/reconcile';
import { DEPLOYMENT_FAILED, DEPLOYMENT_PENDING, type Rollout } from './deployment';

const DEBUG_PENDING = 'Debug mode: failed postStart commands will be trapped; inspect logs/exec to debug';
const PROBATION_MS = 3000;

/** Returns once the pod is ready. Until then, decides between failing at once and waiting. */
export function awaitDeployment(reconcile: Reconcile, { deployment, isUnchanged }: Rollout): void {
  // Editing an annotation starts a new generation too, but the pod that was ready is still the right one.
  const isStillUp =
    isUnchanged && reconcile.status.phase === 'Running' && (deployment?.status?.readyReplicas ?? 0) > 0;
  if (!deployment || isStillUp || isRolledOut(deployment) || isRollingOver(deployment)) {
    if (deployment && !reconcile.hasRun && isEphemeral(deployment)) awaitProbation(reconcile);
    reconcile.progress.complete('DeploymentReady');
    return;
  }
  const message = reconcile.annotation(Annotation.debugStart) === 'true' ? DEBUG_PENDING : DEPLOYMENT_PENDING;
  if (!isObserved(deployment)) throw new Waiting('DeploymentReady', message);

  const policy = policyOf(reconcile);
  // An evicted pod lingers beside its replacement, even over a stop and a start.
  const evidence = hasOnlyOldPods(deployment)
    ? []
    : gatherEvidence(reconcile, (pod) => !pod.job && !hasEnded(pod));
  const diagnosis = diagnoseDeployment(deployment) ?? diagnosePods(evidence, policy);
  if (diagnosis?.verdict === 'fatal')
    throw new Failure(`${DEPLOYMENT_FAILED}: ${diagnosis.cause}`, diagnosis.reason);

  const unignored = diagnosePods(evidence, { ...policy, ignored: [] });
  throw new Waiting('DeploymentReady', message, {
    waitingFor: diagnosis?.waitingFor,
    retryAfter: diagnosis?.until && diagnosis.until - policy.now,
    ignored: unignored?.verdict === 'fatal' ? unignored : undefined,
  });
}

/** Whether the status is about the current spec. The first spec has no earlier one that it could be about. */
function isObserved({ metadata: { generation = 1 }, status }: Deployment): boolean {
  return (status?.observedGeneration ?? 1) >= generation;
}

function hasOnlyOldPods({ metadata: { generation = 1 }, status = {} }: Deployment): boolean {
  return generation > 1 && (status.replicas ?? 0) > 0 && !status.updatedReplicas;
}

/** A rolling update keeps the old pod until the new one is ready, and the workspace runs all the while. */
function isRollingOver(deployment: Deployment): boolean {
  const isServing =
    deployment.spec?.strategy?.type === 'RollingUpdate' && Boolean(deployment.status?.availableReplicas);
  return isServing && isObserved(deployment) && !hasOnlyOldPods(deployment);
}

/** A container that exits at once is ready for a moment. It must fail the start, as nothing ends a running ephemeral pod. */
function awaitProbation(reconcile: Reconcile): void {
  const containers = reconcile
    .livePods()
    .flatMap((pod) => (pod.metadata.deletionTimestamp ? [] : pod.containers));
  for (const { isInit, state, runningSince = '' } of containers) {
    const left = state === 'running' ? Date.parse(runningSince) + PROBATION_MS - reconcile.now : PROBATION_MS;
    // Any more is a node's clock that is ahead.
    if (!isInit && left > 0 && left <= 2 * PROBATION_MS)
      throw new Waiting('DeploymentReady', DEPLOYMENT_PENDING, { retryAfter: left });
  }
}
