import {
  Event,
  formatTime,
  jsonHash,
  keyOf,
  type Manifest,
  type ObjectName,
  type Pod,
} from '@evenkeel/runtime';
import type { Obstacle } from './obstacles';

// A kubelet's pauses between attempts to mount.
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 122_000;

interface Attempts {
  /** Identifies the pod and its obstacles, so that new ones start from 1. */
  readonly subject: string;
  readonly count: number;
  readonly firstAt: number;
  readonly nextAt: number;
}

function eventFor(pod: Pod, obstacle: Obstacle, attempts: Attempts, now: number): Manifest<Event> {
  const { name, namespace, uid } = pod.metadata;
  const { container, message } = obstacle;
  const host = pod.spec?.nodeName;
  const list = pod.spec?.initContainers?.some((init) => init.name === container)
    ? 'initContainers'
    : 'containers';
  const fieldPath = container === undefined ? undefined : `spec.${list}{${container}}`;
  const prefix = name.slice(0, 200).replace(/[-.]+$/, '');
  return Event.manifest({
    metadata: { namespace, name: `${prefix}.${jsonHash([uid, obstacle]).slice(0, 16)}` },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', name, namespace, uid, fieldPath },
    type: 'Warning',
    ...(container === undefined
      ? { reason: 'FailedMount', message }
      : { reason: 'Failed', message: `Error: ${message}` }),
    count: attempts.count,
    firstTimestamp: formatTime(attempts.firstAt),
    lastTimestamp: formatTime(now),
    source: { component: 'kubelet', host },
    reportingComponent: 'kubelet',
    reportingInstance: host,
  });
}

/** The Events of pods that cannot start: one for each obstacle, whose count rises at a kubelet's pace. */
export class Complaints {
  private readonly attempts = new Map<string, Attempts>();

  /** The Events to write now, which are none between attempts, and the time of the next attempt. */
  due(pod: Pod, obstacles: readonly Obstacle[], now: number): { events: Manifest<Event>[]; nextAt: number } {
    const subject = jsonHash([pod.metadata.uid, obstacles]);
    const known = this.attempts.get(keyOf(pod.metadata));
    const last = known?.subject === subject ? known : { subject, count: 0, firstAt: now, nextAt: now };
    if (now < last.nextAt) return { events: [], nextAt: last.nextAt };

    const nextAt = now + Math.min(FIRST_PAUSE_MS * 2 ** last.count, LONGEST_PAUSE_MS);
    const attempts = { ...last, count: last.count + 1, nextAt };
    this.attempts.set(keyOf(pod.metadata), attempts);
    return { events: obstacles.map((obstacle) => eventFor(pod, obstacle, attempts, now)), nextAt };
  }

  forget(pod: ObjectName): void {
    this.attempts.delete(keyOf(pod));
  }
}
