import { Annotation, DevWorkspace } from '@evenkeel/devworkspace-api';
import { type Cache, defineIndex, type ReconcileContext } from '@evenkeel/runtime';
import { workspaces } from './views';

const MAX_OVERRIDE_LENGTH = 25;
const RETRY_MS = 1000;

/** An id names Services and a directory that is later removed, so nothing else will do. */
export function isValidId(id: string): boolean {
  return /^[a-z]([-a-z0-9]*[a-z0-9])?$/.test(id);
}

function storedId({ status }: DevWorkspace): string {
  return status?.devworkspaceId ?? '';
}

export function generatedId(uid: string): string {
  return `workspace${uid.replaceAll('-', '').slice(0, 16)}`;
}

/** The id that the workspace has, or else the one that it asks for. */
export function idOf(workspace: DevWorkspace): string {
  const { uid, annotations } = workspace.metadata;
  return [storedId(workspace), annotations?.[Annotation.idOverride]].find(Boolean) ?? generatedId(uid);
}

/** `namespace/name/id`, so that a copy under another name ignores it. Like an override, it only asks for the id. */
export const STARTED_AS = 'evenkeel.dev/started-as';
/** The claim that goes with it. */
export const STARTED_ON = 'evenkeel.dev/started-on';

export function startedAs({ metadata }: DevWorkspace): string | undefined {
  const [namespace, name, id] = metadata.annotations?.[STARTED_AS]?.split('/') ?? [];
  return namespace === metadata.namespace && name === metadata.name ? id : undefined;
}

function keyOf(workspace: DevWorkspace): string {
  return `${workspace.metadata.namespace ?? ''}/${idOf(workspace)}`;
}

export const workspacesById = defineIndex(workspaces, keyOf);

function withSameId(workspace: DevWorkspace, cache: Cache): DevWorkspace[] {
  return cache.lookup(workspacesById, keyOf(workspace), { namespace: workspace.metadata.namespace });
}

function isAsking(workspace: DevWorkspace): boolean {
  return !storedId(workspace) && Boolean(workspace.metadata.annotations?.[Annotation.idOverride]);
}

/** Whether it asks and has not been refused, so that its replica may be about to store the id. */
function isBidding(workspace: DevWorkspace): boolean {
  return isAsking(workspace) && workspace.status?.phase !== 'Failed' && !workspace.metadata.deletionTimestamp;
}

/** Of two that bid at once, the older wins. */
function refusalOf(workspace: DevWorkspace, all: readonly DevWorkspace[]): string | undefined {
  const [id, { uid, namespace }] = [idOf(workspace), workspace.metadata];
  if (id.length > MAX_OVERRIDE_LENGTH)
    return `maximum length for DevWorkspace ID override is ${MAX_OVERRIDE_LENGTH} characters`;
  if (!isValidId(id))
    return 'DevWorkspace ID override must be lower-case letters, digits and dashes, starting with a letter';
  const seniority = ({ metadata }: DevWorkspace): string =>
    `${metadata.creationTimestamp} ${metadata.name} ${metadata.namespace ?? ''}`;
  const rival = all
    .filter((other) => other.metadata.uid !== uid && idOf(other) === id)
    .find((other) => !isAsking(other) || (isBidding(other) && seniority(other) < seniority(workspace)));
  const where = rival?.metadata.namespace === namespace ? 'namespace' : 'another namespace';
  return rival && `DevWorkspace ID specified in override already exists in ${where}`;
}

/**
 * Stores the id that the workspace asks for, unless it is refused or must wait. An id names files and hosts, so
 * it is exclusive in the cluster. It is taken only when a live list shows this workspace as its one bidder: of
 * two replicas, the one that lists later sees the other's bid, or its id.
 */
export async function claimId(
  workspace: DevWorkspace,
  { cache, client, watchedNamespaces }: ReconcileContext<DevWorkspace>,
): Promise<{ readonly refusal?: string; readonly retryAfter?: number }> {
  if (!isAsking(workspace)) return {};
  const cached = withSameId(workspace, cache);
  const list = (namespace?: string): Promise<DevWorkspace[]> => client.list(DevWorkspace, { namespace });
  const all = refusalOf(workspace, cached)
    ? cached
    : (await Promise.all((watchedNamespaces() ?? [undefined]).map(list))).flat();
  const refusal = refusalOf(workspace, all);
  if (refusal) return { refusal: `Failed to set DevWorkspace ID: ${refusal}` };

  const [own, id] = [all.find(({ metadata }) => metadata.uid === workspace.metadata.uid), idOf(workspace)];
  if (!own || !isAsking(own) || idOf(own) !== id) return { retryAfter: RETRY_MS };
  const isAlone = all.every((other) => idOf(other) !== id || isBidding(other) === (other === own));
  const status = isAlone
    ? { devworkspaceId: id }
    : {
        devworkspaceId: '',
        phase: null,
        message: `Waiting for ID ${id}, which another workspace asks for too`,
      };
  // The version fails the write if the bid has changed since.
  const metadata = { resourceVersion: own.metadata.resourceVersion };
  await client.patch(DevWorkspace, own, { metadata, status }, { subresource: 'status' });
  return isAlone ? {} : { retryAfter: isBidding(own) ? RETRY_MS : 0 };
}

/** Whether what goes by the workspace's id is somebody else's, or nobody's. */
export function lacksOwnId(workspace: DevWorkspace, cache: Cache): boolean {
  return (
    isAsking(workspace) ||
    withSameId(workspace, cache)
      .filter(({ metadata }) => metadata.uid !== workspace.metadata.uid && !metadata.deletionTimestamp)
      .some((other) => storedId(other) !== '')
  );
}

export function ownAccountName(id: string): string {
  return `${id}-sa`;
}
