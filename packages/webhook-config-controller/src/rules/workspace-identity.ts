import { type DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import {
  AdmissionAnnotation,
  approvalPrefix,
  authorshipOf,
  authorshipRecord,
  claimedAuthorship,
  isCreatorKnown,
  isRestricted,
  REGISTRATION,
  spellOf,
} from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionRequest,
  type AdmissionUser,
  type Client,
  DeniedError,
  jsonEqual,
  type Manifest,
  MutatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { afterUpdate, changesDevfile, soleAuthor } from './authors';
import {
  CREATOR_IS_IMMUTABLE,
  creatorLabelFor,
  ID_IS_IMMUTABLE,
  isAdministrator,
  isCreator,
  withEntries,
} from './identity';

const { creatorName, editor, approve, seen } = AdmissionAnnotation;

type Update = AdmissionRequest<DevWorkspace, 'UPDATE'>;
type Registration = MutatingWebhookConfiguration | undefined;

/** What only admission may decide. An annotation that is undefined is removed. */
interface Stamp {
  readonly creator: string | undefined;
  readonly annotations: Readonly<Record<string, string | undefined>>;
}

function changesSpec(before: DevWorkspace, after: DevWorkspace): boolean {
  return !jsonEqual({ ...before.spec, started: undefined }, { ...after.spec, started: undefined });
}

function approves({ oldObject, object }: Update): boolean {
  const [was, token] = [oldObject, object].map(({ metadata }) => metadata.annotations?.[approve]);
  if (token === undefined || token === was) return false;
  if (token.startsWith(approvalPrefix(object.spec))) return true;
  throw new DeniedError(
    `this value of ${approve} is not for the devfile as it is now. Start the workspace, and its status will give the current one`,
  );
}

/** A restricted workspace needs a creator. One made before admission has none, or one who may have left. */
async function becomesCreator(
  { oldObject: before, object: after, user }: Update,
  isApproval: boolean,
  registration: Registration,
  client: Client,
): Promise<boolean> {
  if (!isRestricted(after.metadata) || isCreator(user, before.metadata)) return false;
  const label = before.metadata.labels?.[Label.creator];
  const isNameless = label === '' && before.metadata.annotations?.[creatorName] === undefined;
  if (label === undefined || (isNameless && creatorLabelFor(user) === '')) return true;
  const isDoubtful = isNameless || !isCreatorKnown(before, registration);
  return isApproval && isDoubtful && isAdministrator(client, user);
}

function checkOthersUpdate({ oldObject: before, object: after }: Update, isApproval: boolean): void {
  if (!isRestricted(before.metadata) || before.metadata.labels?.[Label.creator] === undefined) return;
  if (!isRestricted(after.metadata)) throw new DeniedError('cannot disable restricted-access once it is set');
  if (isApproval || changesSpec(before, after))
    throw new DeniedError('workspace has restricted-access enabled and can only be modified by its creator.');
}

/** A manager that runs outside the cluster does so under an administrator's name. */
async function seenAfter({ oldObject, object, user }: Update, client: Client): Promise<string | undefined> {
  const [was, is] = [oldObject, object].map(({ metadata }) => metadata.annotations?.[seen]);
  return is !== undefined && is !== was && (await isAdministrator(client, user)) ? is : was;
}

function unchanged({ metadata: { labels, annotations = {} } }: DevWorkspace, seenNow?: string): Stamp {
  const kept = { [creatorName]: annotations[creatorName], [editor]: annotations[editor], [seen]: seenNow };
  return { creator: labels?.[Label.creator], annotations: kept };
}

async function stampOfUpdate(request: Update, client: Client): Promise<Stamp> {
  const { oldObject: before, object: after, user } = request;
  const isApproval = approves(request);
  const kept = unchanged(before, await seenAfter(request, client));
  const starts = after.spec?.started === true && !before.spec?.started;
  const takesPart = isApproval || starts || changesDevfile(before.spec, after.spec);
  const registration = takesPart ? await client.get(MutatingWebhookConfiguration, REGISTRATION) : undefined;
  const isNewCreator = takesPart && (await becomesCreator(request, isApproval, registration, client));
  const isTheCreator = isNewCreator || isCreator(user, before.metadata);
  if (!isTheCreator) checkOthersUpdate(request, isApproval);
  if (!takesPart) return kept;

  // Outside a spell, a record is carried on for what it is worth: nobody will believe it.
  const known = spellOf(registration) ? authorshipOf(before, registration) : claimedAuthorship(before);
  const authorship = {
    ...(isApproval ? soleAuthor(user, after.spec) : afterUpdate(known, user, before.spec, after.spec)),
    isCreatorConfirmed: isTheCreator || known?.isCreatorConfirmed === true,
  };
  return {
    creator: isNewCreator ? creatorLabelFor(user) : kept.creator,
    annotations: {
      ...kept.annotations,
      ...(isNewCreator && { [creatorName]: user.username }),
      ...(!known && { [seen]: undefined, ...(!isApproval && { [approve]: undefined }) }),
      [editor]: authorshipRecord(authorship, registration),
    },
  };
}

/** Records who made a workspace and who wrote its devfile, and keeps anyone from altering either. */
export async function stampWorkspace(
  request: AdmissionRequest<DevWorkspace>,
  manager: AdmissionUser,
  client: Client,
): Promise<Manifest<DevWorkspace>> {
  const { object, user } = request;
  const stamped = ({ creator, annotations }: Stamp): Manifest<DevWorkspace> => {
    const labelled = withEntries(object.metadata, 'labels', { [Label.creator]: creator });
    return { ...object, metadata: withEntries(labelled, 'annotations', annotations) };
  };
  if (request.operation === 'CREATE') {
    const authorship = { ...soleAuthor(user, object.spec), isCreatorConfirmed: true };
    const record = authorshipRecord(authorship, await client.get(MutatingWebhookConfiguration, REGISTRATION));
    const annotations = {
      [creatorName]: user.username,
      [editor]: record,
      [approve]: undefined,
      [seen]: undefined,
    };
    return stamped({ creator: creatorLabelFor(user), annotations });
  }

  const [oldId, newId] = [request.oldObject.status?.devworkspaceId, object.status?.devworkspaceId];
  if (oldId && newId && oldId !== newId) throw new DeniedError(ID_IS_IMMUTABLE);
  // As an author, the manager would lend the devfile its own rights.
  const stamp =
    user.username === manager.username
      ? unchanged(request.oldObject, object.metadata.annotations?.[seen])
      : await stampOfUpdate(request, client);
  const claimed = object.metadata.labels?.[Label.creator];
  if (![undefined, stamp.creator, request.oldObject.metadata.labels?.[Label.creator]].includes(claimed))
    throw new DeniedError(CREATOR_IS_IMMUTABLE);
  return stamped(stamp);
}
