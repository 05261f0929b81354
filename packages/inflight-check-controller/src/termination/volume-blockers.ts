import { defineIndex, defineView, PersistentVolumeClaim, VolumeAttachment } from '@evenkeel/runtime';
import type { CheckContext, Finding } from '../check/check';
import { timeOf } from '../cluster/time';
import { excerpt } from '../check/wording';
import { hasFinished, podsByNode, type SlimPod } from '../cluster/pods';
import type { Progress } from './drain';

/** Kubernetes itself waits six minutes for an unmount before it detaches by force. */
const DETACH_MS = 600_000;

const attachmentsView = defineView(VolumeAttachment, {
  wherePermitted: true,
  project: ({ spec, status }) => ({
    nodeName: spec.nodeName,
    attacher: spec.attacher,
    volume: spec.source.persistentVolumeName,
    detachError: status?.detachError?.message,
  }),
});

export const attachmentsByNode = defineIndex(attachmentsView, ({ nodeName }) => nodeName);

export const volumeClaimsView = defineView(PersistentVolumeClaim, {
  wherePermitted: true,
  project: ({ spec }) => ({ volume: spec?.volumeName }),
});

/** The volumes that the pods mount. Undefined when some pod or claim may be out of sight. */
function volumesInUse(pods: readonly SlimPod[], { cache }: CheckContext): string[] | undefined {
  if (!cache.sees(podsByNode.view) || !cache.sees(volumeClaimsView)) return undefined;
  return pods
    .filter((pod) => !hasFinished(pod))
    .flatMap(({ metadata: { namespace }, claims = [] }) =>
      claims.flatMap((name) => cache.get(volumeClaimsView, { namespace, name })?.volume ?? []),
    );
}

/** The volumes that should have detached by now. One that is in use only waits for its pod. */
export function volumeBlockers(
  nodeName: string,
  pods: readonly SlimPod[],
  { since = Infinity, isOverdue, isEmpty }: Progress & { readonly isEmpty: boolean },
  context: CheckContext,
): Finding[] {
  const { cache, hasPassed } = context;
  const attachments = cache.sees(attachmentsView) ? cache.lookup(attachmentsByNode, nodeName) : [];
  if (attachments.length === 0) return [];
  const inUse = volumesInUse(pods, context);
  return attachments
    .filter(({ metadata, volume, detachError }) => {
      if (detachError) return true;
      const detachingSince = timeOf(metadata.deletionTimestamp);
      if (detachingSince !== undefined) return isOverdue || hasPassed(detachingSince + DETACH_MS);
      // An inline volume names no claim, so only an empty node shows that nothing mounts it.
      const isUnused = inUse && (volume === undefined ? isEmpty : !inUse.includes(volume));
      return isUnused && (isOverdue || (isEmpty && hasPassed(since + DETACH_MS)));
    })
    .map(({ metadata: { name }, attacher, volume = name, detachError }) => ({
      reason: 'VolumeAttached',
      subject: name,
      message: `Volume ${volume} is still attached to the node`,
      detail: `VolumeAttachment ${name}${detachError ? `: ${excerpt(detachError)}` : ''}`,
      advice: `Its pod may not start elsewhere until it detaches: check the driver ${attacher}.`,
    }));
}
