import { jsonEqual, type KubeObject, valueAt } from '@evenkeel/runtime';
import { withMetadata, withStatus } from './edits';
import type { ResourceRequest } from '../api/request';
import { conflict, invalid } from '../api/status-error';
import { speltLike } from '../schema/quantities';

const STALE = 'the object has been modified; please apply your changes to the latest version and try again';

/** The uid and the version in a body are locks. */
export function assertCurrent(
  { resource: { kind, needsVersion }, verb }: ResourceRequest,
  given: KubeObject,
  old: KubeObject,
): void {
  const { name, uid, resourceVersion } = given.metadata;
  if (verb === 'update' && uid && uid !== old.metadata.uid)
    throw conflict(
      kind,
      name,
      `Precondition failed: UID in precondition: ${uid}, UID in object meta: ${old.metadata.uid}`,
    );
  if (verb === 'update' && !resourceVersion && needsVersion)
    throw invalid(kind, name, ['metadata.resourceVersion: must be specified for an update']);
  if (resourceVersion && resourceVersion !== old.metadata.resourceVersion) throw conflict(kind, name, STALE);
}

/** Takes from the request what its endpoint may change, and the rest from the stored object. */
export function successor(
  { resource, subresource }: ResourceRequest,
  given: KubeObject,
  old: KubeObject,
): KubeObject {
  if (subresource === 'status') return withStatus(old, valueAt(given, 'status'));
  const next = resource.kind.hasStatus ? withStatus(given, valueAt(old, 'status')) : given;
  const { uid, resourceVersion, creationTimestamp, deletionGracePeriodSeconds, generation } = old.metadata;
  const differsFrom = (other: KubeObject): boolean =>
    !jsonEqual(resource.generationOf?.(next), resource.generationOf?.(other));
  const hasNewSpec = differsFrom(old) && differsFrom(speltLike(next, old, resource.schema));
  return withMetadata(next, {
    ...{ resourceVersion, creationTimestamp, deletionGracePeriodSeconds },
    uid: given.metadata.uid || uid,
    deletionTimestamp: old.metadata.deletionTimestamp ?? given.metadata.deletionTimestamp,
    generation: generation && generation + Number(hasNewSpec),
  });
}
