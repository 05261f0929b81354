import { type DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { AdmissionAnnotation } from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionRequest,
  type AdmissionUser,
  DeniedError,
  jsonEqual,
  type Manifest,
} from '@evenkeel/runtime';
import { CREATOR_IS_IMMUTABLE, creatorLabelFor, isCreator, isRestricted, withEntries } from './identity';

const { creatorName, editor } = AdmissionAnnotation;

/** A token's own id is of no use to a review, and would be there for any reader of the workspace. */
function editorRecord({ extra, ...user }: AdmissionUser): string {
  const lasting = Object.entries(extra).filter(([key]) => !key.startsWith('authentication.kubernetes.io/'));
  return JSON.stringify({ ...user, extra: Object.fromEntries(lasting) });
}

function changesSpec(before: DevWorkspace, after: DevWorkspace): boolean {
  return !jsonEqual({ ...before.spec, started: undefined }, { ...after.spec, started: undefined });
}

function checkUpdate(
  before: DevWorkspace,
  after: DevWorkspace,
  user: AdmissionUser,
  isManager: boolean,
): void {
  const [oldId, newId] = [before.status?.devworkspaceId, after.status?.devworkspaceId];
  if (oldId && newId && oldId !== newId)
    throw new DeniedError('DevWorkspace ID cannot be changed once it is set');

  if (isRestricted(before.metadata) && !isManager && !isCreator(user, before.metadata)) {
    if (!isRestricted(after.metadata))
      throw new DeniedError('cannot disable restricted-access once it is set');
    if (changesSpec(before, after))
      throw new DeniedError(
        'workspace has restricted-access enabled and can only be modified by its creator.',
      );
  }

  const [oldCreator, newCreator] = [before, after].map(({ metadata }) => metadata.labels?.[Label.creator]);
  // One that is older than admission must still be able to go on running, stop and be deleted.
  const windsDown =
    !changesSpec(before, after) &&
    (before.metadata.deletionTimestamp ?? (before.spec?.started && !after.spec?.started));
  if (oldCreator === undefined && !(newCreator === undefined && (isManager || windsDown))) {
    throw new DeniedError(
      `label '${Label.creator}' is missing. Please recreate devworkspace to get it initialized`,
    );
  }
  if (newCreator !== undefined && newCreator !== oldCreator) throw new DeniedError(CREATOR_IS_IMMUTABLE);
}

/** Records who made a workspace and who last changed its devfile, and keeps anyone from altering either. */
export function stampWorkspace(
  request: AdmissionRequest<DevWorkspace>,
  manager: AdmissionUser,
): Manifest<DevWorkspace> {
  const { object, user } = request;
  const stamped = (
    creator: string | undefined,
    annotations: Readonly<Record<string, string | undefined>>,
  ): Manifest<DevWorkspace> => ({
    ...object,
    metadata: withEntries(
      withEntries(object.metadata, 'labels', { [Label.creator]: creator }),
      'annotations',
      annotations,
    ),
  });
  if (request.operation === 'CREATE')
    return stamped(creatorLabelFor(user), { [creatorName]: user.username, [editor]: editorRecord(user) });

  const before = request.oldObject;
  const isManager = user.username === manager.username;
  checkUpdate(before, request.object, user, isManager);
  // As the editor, the manager would lend the devfile its own rights.
  const isEdit = !isManager && changesSpec(before, request.object);
  const { labels, annotations } = before.metadata;
  return stamped(labels?.[Label.creator], {
    [creatorName]: annotations?.[creatorName],
    [editor]: isEdit ? editorRecord(user) : annotations?.[editor],
  });
}
