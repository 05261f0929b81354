import {
  CustomResourceDefinition,
  formatTime,
  type Kind,
  type KubeObject,
  Namespace,
  Pod,
} from '@evenkeel/runtime';
import { withMetadata, withStatus } from './edits';
import type { Store } from '../storage/store';

export const FOREGROUND = 'foregroundDeletion';
export const ORPHAN = 'orphan';
export const CRD_CLEANUP = 'customresourcecleanup.apiextensions.k8s.io';

export interface Deletion {
  readonly now: number;
  readonly propagation?: string;
  readonly gracePeriodSeconds?: number;
}

/** Deleted, with nothing left to wait for. A namespace waits for its content. */
export function isReadyToGo(object: KubeObject): boolean {
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers = [] } = object.metadata;
  return (
    deletionTimestamp !== undefined &&
    !deletionGracePeriodSeconds &&
    finalizers.length === 0 &&
    !Namespace.is(object)
  );
}

/** Only a pod that a kubelet may be running gets time to stop. */
function gracePeriodOf(object: KubeObject, asked: number | undefined): number {
  const granted = object.metadata.deletionGracePeriodSeconds;
  if (
    !Pod.is(object) ||
    !object.spec?.nodeName ||
    ['Succeeded', 'Failed'].includes(object.status?.phase ?? '')
  )
    return 0;
  return Math.min(granted ?? Infinity, asked ?? granted ?? object.spec.terminationGracePeriodSeconds ?? 30);
}

function finalizersFor(object: KubeObject, propagation: string | undefined): readonly string[] {
  const { finalizers = [], deletionTimestamp } = object.metadata;
  const wanted = [
    ...(propagation === 'Foreground' ? [FOREGROUND] : []),
    ...(propagation === 'Orphan' ? [ORPHAN] : []),
    ...(CustomResourceDefinition.is(object) && !deletionTimestamp ? [CRD_CLEANUP] : []),
  ];
  const isOverruled = (name: string): boolean =>
    propagation !== undefined && [FOREGROUND, ORPHAN].includes(name) && !wanted.includes(name);
  return [...new Set([...finalizers.filter((name) => !isOverruled(name)), ...wanted])];
}

/** Removes the object, or marks it and returns it when something must happen first. */
export function deleteObject(
  store: Store,
  kind: Kind,
  object: KubeObject,
  deletion: Deletion,
): KubeObject | undefined {
  const { deletionTimestamp, deletionGracePeriodSeconds, generation } = object.metadata;
  const before = object.metadata.finalizers ?? [];
  const grace = gracePeriodOf(object, deletion.gracePeriodSeconds);
  const finalizers = finalizersFor(object, deletion.propagation);
  const isSameGrace = deletionTimestamp !== undefined && grace === (deletionGracePeriodSeconds ?? 0);
  const ending = Namespace.is(object)
    ? withStatus(object, { ...object.status, phase: 'Terminating' })
    : object;
  const marked = withMetadata(ending, {
    deletionTimestamp: isSameGrace ? deletionTimestamp : formatTime(deletion.now + grace * 1000),
    deletionGracePeriodSeconds: Namespace.is(object) ? undefined : grace,
    finalizers,
    generation: generation && generation + Number(deletionTimestamp === undefined),
  });
  if (!isReadyToGo(marked))
    return isSameGrace && finalizers.join() === before.join() ? object : store.put(kind, marked);
  store.remove(kind, object);
  return undefined;
}
