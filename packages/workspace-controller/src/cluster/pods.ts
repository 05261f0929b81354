import { Label } from '@evenkeel/devworkspace-api';
import { type ContainerStatus, defineIndex, defineView, type KubeObject, Pod } from '@evenkeel/runtime';

export interface ContainerFacts {
  readonly name: string;
  readonly isInit: boolean;
  readonly state: 'creating' | 'waiting' | 'running' | 'terminated';
  readonly reason?: string;
  readonly message?: string;
  readonly runningSince?: string;
}

/** What is cached of a pod. Its spec is most of its size, and a change to the rest wakes nobody. */
export interface PodFacts {
  readonly metadata: { readonly labels?: Readonly<Record<string, string>> };
  readonly nodeName?: string;
  readonly phase?: string;
  /** The types of its true conditions. */
  readonly conditions: readonly string[];
  readonly containers: readonly ContainerFacts[];
  readonly claims: readonly { readonly volume: string; readonly name: string }[];
  /** The Job that runs it. A workspace's own pod has none. */
  readonly job?: string;
}

export type WorkspacePod = KubeObject & PodFacts;

function toContainerFacts({ name, state = {} }: ContainerStatus, isInit: boolean): ContainerFacts {
  const { running, terminated, waiting: { reason = 'ContainerCreating', message } = {} } = state;
  if (running) return { name, isInit, state: 'running', runningSince: running.startedAt };
  if (terminated) return { name, isInit, state: 'terminated', reason: terminated.reason };
  const isCreating = reason === 'ContainerCreating' || reason === 'PodInitializing';
  return { name, isInit, state: isCreating ? 'creating' : 'waiting', reason, message };
}

export function toPodFacts({ metadata, spec, status = {} }: Pod): PodFacts {
  return {
    metadata: { labels: metadata.labels },
    nodeName: spec?.nodeName,
    phase: status.phase,
    conditions: (status.conditions ?? []).filter(({ status }) => status === 'True').map(({ type }) => type),
    containers: [
      ...(status.containerStatuses ?? []).map((container) => toContainerFacts(container, false)),
      ...(status.initContainerStatuses ?? []).map((container) => toContainerFacts(container, true)),
    ],
    claims: (spec?.volumes ?? []).flatMap(({ name: volume, persistentVolumeClaim }) =>
      persistentVolumeClaim ? [{ volume, name: persistentVolumeClaim.claimName }] : [],
    ),
    job: metadata.ownerReferences?.find(({ kind }) => kind === 'Job')?.name,
  };
}

export const workspacePods = defineView(Pod, { labels: Label.id, shardLocal: true, project: toPodFacts });

export function hasEnded({ phase }: Pick<PodFacts, 'phase'>): boolean {
  return phase === 'Succeeded' || phase === 'Failed';
}

/** The pods that have a node and mount a claim, by `namespace/claim`. */
export const podsByClaim = defineIndex(workspacePods, (pod) =>
  pod.nodeName && !hasEnded(pod)
    ? pod.claims.map(({ name }) => `${pod.metadata.namespace ?? ''}/${name}`)
    : [],
);
