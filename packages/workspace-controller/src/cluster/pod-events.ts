import { defineIndex, defineView, Event, type Index, type KubeObject } from '@evenkeel/runtime';

/** How often an Event of each reason must have happened before it fails the workspace. */
export type EventThresholds = Readonly<Record<string, number>>;

export const DEFAULT_EVENT_THRESHOLDS: EventThresholds = {
  FailedPostStartHook: 1,
  FailedScheduling: 1,
  FailedCreate: 1,
  ReplicaSetCreateError: 1,
  FailedMount: 3,
};

/** An autoscaler's answers to an unschedulable pod, and whether each promises a node. */
export const AUTOSCALER_ANSWERS: ReadonlyMap<string, boolean> = new Map([
  ['TriggeredScaleUp', true],
  ['Nominated', true],
  ['NotTriggerScaleUp', false],
]);

/** Nearly all pod Events have one of these reasons. A field selector has no "or", but it can exclude. */
const COMMON_REASONS = [
  ...['Scheduled', 'Pulling', 'Pulled', 'Created', 'Started', 'Killing', 'SandboxChanged', 'AddedInterface'],
  ...['SuccessfulAttachVolume', 'Unhealthy', 'ProbeWarning', 'BackOff', 'Failed', 'DNSConfigForming'],
];

const MAX_MESSAGE_LENGTH = 2048;

/** What a diagnosis needs of an Event, whichever of the two Event APIs wrote it. */
export interface PodEvent {
  readonly podUid: string;
  readonly container?: string;
  readonly reason: string;
  readonly message: string;
  readonly count: number;
  /** Epoch milliseconds. */
  readonly firstSeen: number;
  readonly lastSeen: number;
}

export function toPodEvent(event: Event): PodEvent {
  const { involvedObject, series, metadata } = event;
  const first = event.firstTimestamp ?? event.eventTime ?? metadata.creationTimestamp;
  return {
    podUid: involvedObject.uid ?? '',
    container: /\{(.+)\}$/.exec(involvedObject.fieldPath ?? '')?.[1],
    reason: event.reason ?? '',
    message: (event.message ?? '').slice(0, MAX_MESSAGE_LENGTH),
    count: Math.max(series?.count ?? event.count ?? 1, 1),
    firstSeen: Date.parse(first),
    lastSeen: Date.parse(series?.lastObservedTime ?? event.lastTimestamp ?? first),
  };
}

/** The Events that can decide a pod's fate, by its uid: those of an earlier pod of the same name are not found. */
export function indexPodEvents(thresholds: EventThresholds): Index<KubeObject & PodEvent> {
  const needed = new Set([
    ...Object.keys(thresholds),
    ...AUTOSCALER_ANSWERS.keys(),
    ...['FailedMount', 'FailedAttachVolume'],
  ]);
  const view = defineView(Event, {
    fields: {
      'involvedObject.kind': 'Pod',
      reason: { not: COMMON_REASONS.filter((reason) => !needed.has(reason)) },
    },
    shardLocal: true,
    where: ({ reason = '' }) => needed.has(reason),
    project: toPodEvent,
  });
  return defineIndex(view, ({ podUid }) => podUid);
}

export function latest(events: readonly PodEvent[]): PodEvent | undefined {
  return events.toSorted((a, b) => a.lastSeen - b.lastSeen).at(-1);
}
