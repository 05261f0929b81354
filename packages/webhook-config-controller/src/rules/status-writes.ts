import { Annotation, DevWorkspace, DevWorkspaceRouting, Label } from '@evenkeel/devworkspace-api';
import { isRestricted, mayAct } from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionRequest,
  type AdmissionUser,
  type Client,
  DeniedError,
  jsonEqual,
  type KubeObject,
  Pod,
  stringAt,
} from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { ID_IS_IMMUTABLE, isAdministrator } from './identity';

/** What says whose an object is, and who may enter it. */
export const GUARDED = [
  ['labels', Label.id],
  ['labels', Label.name],
  ['labels', Label.creator],
  ['annotations', Annotation.restrictedAccess],
] as const;

/** For built-in kinds, a write to the status can also change labels and annotations. */
export function checkObjectStatus({ oldObject, object }: AdmissionRequest<KubeObject, 'UPDATE'>): void {
  const changed = GUARDED.find(
    ([field, key]) => oldObject.metadata[field]?.[key] !== object.metadata[field]?.[key],
  );
  if (changed) throw new DeniedError(`'${changed[1]}' cannot be changed through the status`);
}

/** The id under which its files are. If it lost that one while admission was off, it may be given it back. */
function directoryOf({ status }: DevWorkspace): string | undefined {
  const record = status?.conditions?.find(({ type }) => type === 'StorageRecorded')?.message;
  return stringAt(tryParseJson(record ?? ''), 'directory');
}

/** A workspace's status says whose files it has, and a routing's adds containers to its pod. */
export async function checkStatus(
  { oldObject, object, user, namespace }: AdmissionRequest<KubeObject, 'UPDATE'>,
  manager: AdmissionUser,
  client: Client,
): Promise<void> {
  if (user.username === manager.username) return;
  if (DevWorkspace.is(oldObject) && DevWorkspace.is(object)) {
    const id = oldObject.status?.devworkspaceId;
    if (id && ![id, directoryOf(oldObject) ?? id].includes(object.status?.devworkspaceId ?? ''))
      throw new DeniedError(ID_IS_IMMUTABLE);
    if (await isAdministrator(client, user)) return;
    throw new DeniedError('only the workspace controller may write the status of a DevWorkspace');
  }
  if (!DevWorkspaceRouting.is(oldObject) || !DevWorkspaceRouting.is(object)) return;
  const additions = object.status?.podAdditions ?? {};
  if (Object.keys(additions).length === 0 || jsonEqual(oldObject.status?.podAdditions, additions)) return;
  // The namespace's own users are who a restricted workspace is kept from.
  const where = isRestricted(oldObject.metadata) ? undefined : namespace;
  if (await mayAct({ client, user, namespace: where }, 'create', Pod)) return;
  throw new DeniedError(
    `only a user who may create pods in ${where ? `namespace ${where}` : 'every namespace'} may set status.podAdditions`,
  );
}
