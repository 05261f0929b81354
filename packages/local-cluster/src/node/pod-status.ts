import { createHash } from 'node:crypto';
import {
  type Container,
  type ContainerStatus,
  controllerOf,
  type Pod,
  type StatusOf,
  withCondition,
  formatTime,
  type Condition,
} from '@evenkeel/runtime';
import { NODE_ADDRESS } from './nodes';
import type { Obstacle } from './obstacles';

type State = NonNullable<ContainerStatus['state']>;

function addressOf({ metadata }: Pod): string {
  const hash = createHash('sha256').update(metadata.uid).digest();
  return `10.244.${hash.readUInt8(0)}.${(hash.readUInt8(1) % 253) + 2}`;
}

/** A container keeps the state that it has, times included, until it moves to another kind of state. */
function containerStatus(pod: Pod, container: Container, wanted: State): ContainerStatus {
  const { name, image = '' } = container;
  const { initContainerStatuses = [], containerStatuses = [] } = pod.status ?? {};
  const current = [...initContainerStatuses, ...containerStatuses].find(
    (status) => status.name === name,
  )?.state;
  const hasArrived = (current?.running && !wanted.terminated) ?? current?.terminated;
  const state = current && hasArrived ? current : wanted;
  const isInit = pod.spec?.initContainers?.includes(container) ?? false;
  const started = state.running !== undefined;
  const ready = started || (isInit && state.terminated !== undefined);
  return { name, image, imageID: '', restartCount: 0, state, started, ready };
}

function condition(type: string, holds: boolean, reason?: string): Condition {
  return holds ? { type, status: 'True' } : { type, status: 'False', ...(reason && { reason }) };
}

/** The status of a pod whose containers all succeed at once, as far as the obstacles let them. */
export function podStatus(pod: Pod, obstacles: readonly Obstacle[], nowMs: number): StatusOf<Pod> {
  const now = formatTime(nowMs);
  const { initContainers = [], containers = [] } = pod.spec ?? {};
  const startTime = pod.status?.startTime ?? now;
  const running: State = { running: { startedAt: now } };
  const done: State = {
    terminated: { exitCode: 0, reason: 'Completed', startedAt: startTime, finishedAt: now },
  };
  const pending: State = {
    waiting: { reason: initContainers.length > 0 ? 'PodInitializing' : 'ContainerCreating' },
  };
  const blocked = ({ name }: Container): State | undefined => {
    const message = obstacles.find(({ container }) => container === name)?.message;
    return message === undefined ? undefined : { waiting: { reason: 'CreateContainerConfigError', message } };
  };

  const isMounted = obstacles.every(({ container }) => container !== undefined);
  const stuckAt = isMounted ? initContainers.findIndex(blocked) : 0;
  const isInitialized = stuckAt < 0 || initContainers.length === 0;
  const isOver = obstacles.length === 0 && controllerOf(pod)?.kind === 'Job';
  const isReady = obstacles.length === 0 && !isOver;

  const initContainerStatuses = initContainers.map((container, index) => {
    const passed = container.restartPolicy === 'Always' && !isOver ? running : done;
    return containerStatus(
      pod,
      container,
      blocked(container) ?? (isInitialized || index < stuckAt ? passed : pending),
    );
  });
  const containerStatuses = containers.map((container) => {
    const reached = isOver ? done : running;
    return containerStatus(
      pod,
      container,
      blocked(container) ?? (isMounted && isInitialized ? reached : pending),
    );
  });
  const unready = isOver ? 'PodCompleted' : 'ContainersNotReady';
  const conditions = [
    condition('PodReadyToStartContainers', isMounted && !isOver),
    condition('Initialized', isInitialized, 'ContainersNotInitialized'),
    condition('Ready', isReady, unready),
    condition('ContainersReady', isReady, unready),
    condition('PodScheduled', true),
  ];

  return {
    ...pod.status,
    phase: isOver ? 'Succeeded' : isReady ? 'Running' : 'Pending',
    conditions: conditions.reduce((list, next) => withCondition(list, next, nowMs), pod.status?.conditions),
    startTime,
    hostIP: NODE_ADDRESS,
    ...(isMounted && { podIP: addressOf(pod) }),
    ...(initContainers.length > 0 && { initContainerStatuses }),
    containerStatuses,
  };
}
