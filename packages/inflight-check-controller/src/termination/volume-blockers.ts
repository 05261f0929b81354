import {
  type Cache,
  defineIndex,
  defineView,
  PersistentVolumeClaim,
  VolumeAttachment,
} from '@evenkeel/runtime';
import type { Finding } from '../check/check';
import { excerpt } from '../check/wording';
import { hasFinished, type SlimPod } from '../cluster/pods';

const attachmentsView = defineView(VolumeAttachment, {
  project: ({ spec, status }) => ({
    nodeName: spec.nodeName,
    attacher: spec.attacher,
    volume: spec.source.persistentVolumeName,
    detachError: status?.detachError?.message,
  }),
});

export const attachmentsByNode = defineIndex(attachmentsView, ({ nodeName }) => nodeName);

export const volumeClaimsView = defineView(PersistentVolumeClaim, {
  project: ({ spec }) => ({ volume: spec?.volumeName }),
});

/** The volumes that are attached though no pod needs them. One that is in use only waits for its pod. */
export function volumeBlockers(nodeName: string, pods: readonly SlimPod[], cache: Cache): Finding[] {
  const attachments = cache.lookup(attachmentsByNode, nodeName);
  if (attachments.length === 0) return [];
  const inUse = pods
    .filter((pod) => !hasFinished(pod) && !pod.metadata.deletionTimestamp)
    .flatMap(({ metadata: { namespace }, claims = [] }) =>
      claims.flatMap((name) => cache.get(volumeClaimsView, { namespace, name })?.volume ?? []),
    );
  return attachments
    .filter(({ volume }) => volume === undefined || !inUse.includes(volume))
    .map(({ metadata: { name }, attacher, volume = name, detachError }) => ({
      reason: 'VolumeAttached',
      subject: name,
      message: `Volume ${volume} is still attached to the node`,
      detail: `VolumeAttachment ${name}${detachError ? `: ${excerpt(detachError)}` : ''}`,
      advice: `Its pod may not start elsewhere until it detaches: if this lasts, check the driver ${attacher}.`,
    }));
}
