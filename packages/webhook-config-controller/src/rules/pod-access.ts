import { DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { isRestricted } from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionUser,
  type Client,
  DeniedError,
  type ManifestMeta,
  type ObjectName,
  Pod,
} from '@evenkeel/runtime';
import { isCreator } from './identity';

/** Whether the user made the workspace that an object belongs to. Only the workspace has the creator's name. */
export async function isCreatorOf(
  client: Client,
  user: AdmissionUser,
  metadata: ManifestMeta,
): Promise<boolean> {
  const { namespace, labels = {} } = metadata;
  if (labels[Label.creator] !== '') return labels[Label.creator] === user.uid;
  const name = labels[Label.name];
  const workspace = name ? await client.get(DevWorkspace, { namespace, name }) : undefined;
  return (
    workspace?.metadata.labels?.[Label.creator] === '' &&
    workspace.status?.devworkspaceId === labels[Label.id] &&
    isCreator(user, workspace.metadata)
  );
}

/** Only its creator gets into a restricted workspace: no administrator does, and nor does the manager. */
export async function checkPodAccess(client: Client, user: AdmissionUser, name: ObjectName): Promise<void> {
  const metadata = (await client.get(Pod, name))?.metadata;
  if (metadata?.labels?.[Label.id] === undefined) return;
  if (metadata.labels[Label.creator] === undefined)
    throw new DeniedError('The workspace info is missing in the devworkspace-related pod');
  if (isRestricted(metadata) && !(await isCreatorOf(client, user, metadata)))
    throw new DeniedError('The only devworkspace creator has exec access');
}
