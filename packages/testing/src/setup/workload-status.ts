import {
  type Condition,
  DaemonSet,
  Deployment,
  formatTime,
  Job,
  jsonHash,
  type JsonRecord,
  type KubeObject,
  Pod,
  StatefulSet,
  withCondition,
} from '@evenkeel/runtime';

/** The reason and message that `cluster.markFailed` puts in a status. That of a StatefulSet or DaemonSet has no place for them. */
export interface WorkloadFailure {
  /** Default: `ProgressDeadlineExceeded`, `CrashLoopBackOff` for a pod, `BackoffLimitExceeded` for a Job. */
  readonly reason?: string;
  readonly message?: string;
}

type Conditions = readonly Condition[];

function withAll(known: Conditions | undefined, now: number, next: Conditions): Conditions {
  return next.reduce<Conditions>((list, condition) => withCondition(list, condition, now), known ?? []);
}

function deploymentStatus(
  { metadata, spec, status }: Deployment,
  now: number,
  failure?: WorkloadFailure,
): JsonRecord {
  const replicas = spec?.replicas ?? 1;
  const ready = failure ? 0 : replicas;
  return {
    observedGeneration: metadata.generation,
    replicas,
    updatedReplicas: replicas,
    readyReplicas: ready,
    availableReplicas: ready,
    unavailableReplicas: replicas - ready,
    conditions: withAll(
      status?.conditions,
      now,
      failure
        ? [
            { type: 'Available', status: 'False', reason: 'MinimumReplicasUnavailable' },
            { type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded', ...failure },
          ]
        : [
            { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable' },
            { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
          ],
    ),
  };
}

function statefulSetStatus({ metadata, spec }: StatefulSet, failure?: WorkloadFailure): JsonRecord {
  const replicas = spec?.replicas ?? 1;
  const ready = failure ? 0 : replicas;
  const revision = `${metadata.name}-${jsonHash(spec?.template).slice(0, 10)}`;
  return {
    observedGeneration: metadata.generation,
    ...{ replicas, currentReplicas: replicas, updatedReplicas: replicas },
    ...{ readyReplicas: ready, availableReplicas: ready },
    ...{ currentRevision: revision, updateRevision: revision },
  };
}

/** On one node, unless its status has another number. */
function daemonSetStatus({ metadata, status }: DaemonSet, failure?: WorkloadFailure): JsonRecord {
  const nodes = Math.max(status?.desiredNumberScheduled ?? 0, 1);
  const ready = failure ? 0 : nodes;
  return {
    observedGeneration: metadata.generation,
    ...{ desiredNumberScheduled: nodes, currentNumberScheduled: nodes, updatedNumberScheduled: nodes },
    ...{ numberReady: ready, numberAvailable: ready, numberUnavailable: nodes - ready },
  };
}

function podStatus({ spec, status }: Pod, now: number, failure?: WorkloadFailure): JsonRecord {
  const startedAt = formatTime(now);
  const waiting = failure && { reason: 'CrashLoopBackOff', ...failure };
  const hasRun = !waiting || waiting.reason === 'CrashLoopBackOff';
  const readiness = waiting ? { status: 'False', reason: 'ContainersNotReady' } : { status: 'True' };
  const completed = { terminated: { exitCode: 0, reason: 'Completed', startedAt, finishedAt: startedAt } };
  return {
    phase: hasRun ? 'Running' : 'Pending',
    startTime: status?.startTime ?? startedAt,
    conditions: withAll(status?.conditions, now, [
      { type: 'PodScheduled', status: 'True' },
      { type: 'Initialized', status: 'True' },
      { type: 'ContainersReady', ...readiness },
      { type: 'Ready', ...readiness },
    ]),
    initContainerStatuses: spec?.initContainers?.map(({ name, image }) => ({
      ...{ name, image, imageID: '', ready: true, restartCount: 0, state: completed },
    })),
    containerStatuses: spec?.containers.map(({ name, image }) => ({
      ...{ name, image, imageID: '', ready: !waiting, started: !waiting },
      restartCount: Number(waiting !== undefined && hasRun),
      state: waiting ? { waiting } : { running: { startedAt } },
    })),
  };
}

function jobStatus({ status }: Job, now: number, failure?: WorkloadFailure): JsonRecord {
  const ending = failure
    ? { type: 'Failed', reason: 'BackoffLimitExceeded', ...failure }
    : { type: 'Complete' };
  // The server lets a Job end only once another condition has announced it.
  const notice = { ...ending, type: failure ? 'FailureTarget' : 'SuccessCriteriaMet' };
  return {
    ...(failure ? { failed: 1 } : { succeeded: 1, completionTime: formatTime(now) }),
    active: null,
    startTime: status?.startTime ?? formatTime(now),
    conditions: withAll(
      status?.conditions,
      now,
      [notice, ending].map((its) => ({ ...its, status: 'True' })),
    ),
  };
}

/** What the kubelet or the kind's controller would report, as a merge patch of the status. */
export function workloadStatus(object: KubeObject, now: number, failure?: WorkloadFailure): JsonRecord {
  const { kind } = object;
  if (Deployment.is(object)) return deploymentStatus(object, now, failure);
  if (StatefulSet.is(object)) return statefulSetStatus(object, failure);
  if (DaemonSet.is(object)) return daemonSetStatus(object, failure);
  if (Pod.is(object)) return podStatus(object, now, failure);
  if (Job.is(object)) return jobStatus(object, now, failure);
  throw new TypeError(
    `Only a Deployment, StatefulSet, DaemonSet, Pod or Job can be marked; use setStatus for a ${kind}`,
  );
}
