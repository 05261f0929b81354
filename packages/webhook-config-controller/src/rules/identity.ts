import { Label } from '@evenkeel/devworkspace-api';
import { AdmissionAnnotation, mayAct, REGISTRATION } from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionUser,
  type Client,
  isLabelValue,
  type ManifestMeta,
  MutatingWebhookConfiguration,
} from '@evenkeel/runtime';

export const CREATOR_IS_IMMUTABLE = `label '${Label.creator}' is assigned once devworkspace is created and is immutable`;

export const ID_IS_IMMUTABLE = 'DevWorkspace ID cannot be changed once it is set';

/** The workspace controller. It is known by name, since its uid changes when its account is made again. */
export function managerUser(namespace: string, account: string): AdmissionUser {
  const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`, 'system:authenticated'];
  return { username: `system:serviceaccount:${namespace}:${account}`, uid: '', groups, extra: {} };
}

/** Whether the user could turn admission off anyway. */
export function isAdministrator(client: Client, user: AdmissionUser): Promise<boolean> {
  return mayAct({ client, user }, 'delete', MutatingWebhookConfiguration, REGISTRATION);
}

/** Empty for a user whose uid is missing or cannot be a label. */
export function creatorLabelFor({ uid }: AdmissionUser): string {
  return isLabelValue(uid) ? uid : '';
}

/** Users without a uid all have the same label, so their names tell them apart. */
export function isCreator(user: AdmissionUser, { labels, annotations }: ManifestMeta): boolean {
  const label = labels?.[Label.creator];
  return label === '' ? annotations?.[AdmissionAnnotation.creatorName] === user.username : label === user.uid;
}

/** A copy with these entries set, or removed where they are undefined. */
export function withEntries(
  metadata: ManifestMeta,
  field: 'labels' | 'annotations',
  entries: Readonly<Record<string, string | undefined>>,
): ManifestMeta {
  const merged = Object.entries({ ...metadata[field], ...entries }).filter(
    ([, value]) => value !== undefined,
  );
  return merged.length === 0 && !metadata[field]
    ? metadata
    : { ...metadata, [field]: Object.fromEntries(merged) };
}
