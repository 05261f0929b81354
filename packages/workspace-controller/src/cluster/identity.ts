import { Annotation, DevWorkspace } from '@evenkeel/devworkspace-api';
import { type Cache, defineIndex, type ReconcileContext } from '@evenkeel/runtime';
import type { KeyedLock } from '@evenkeel/runtime/internal';
import { workspaces } from './views';

const MAX_OVERRIDE_LENGTH = 25;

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

/**
 * Stores the id that the workspace asks for, or returns why it cannot have it. An id names files in its
 * namespace and hosts in all of them, so it is exclusive in the cluster.
 */
export async function claimId(
  workspace: DevWorkspace,
  { cache, client, saveStatus, watchedNamespaces }: ReconcileContext<DevWorkspace>,
  lock: KeyedLock,
): Promise<string | undefined> {
  if (!isAsking(workspace)) return undefined;
  const id = idOf(workspace);
  if (id.length > MAX_OVERRIDE_LENGTH) {
    return `maximum length for DevWorkspace ID override is ${MAX_OVERRIDE_LENGTH} characters`;
  }
  if (!isValidId(id)) {
    return 'DevWorkspace ID override must be lower-case letters, digits and dashes, starting with a letter';
  }
  const refusalBy = (others: readonly DevWorkspace[]): string | undefined => {
    const rival = others.find((other) => idOf(other) === id && goesBefore(other, workspace));
    const where =
      rival?.metadata.namespace === workspace.metadata.namespace ? 'namespace' : 'another namespace';
    return rival && `DevWorkspace ID specified in override already exists in ${where}`;
  };
  // Taking turns, each finds in a live list the id that the one before it has stored.
  const claim = async (): Promise<string | undefined> => {
    const lists = (watchedNamespaces() ?? [undefined]).map((namespace) =>
      client.list(DevWorkspace, { namespace }),
    );
    const refusal = refusalBy((await Promise.all(lists)).flat());
    if (!refusal) await saveStatus({ devworkspaceId: id });
    return refusal;
  };
  return refusalBy(withSameId(workspace, cache)) ?? lock.run(id, claim);
}

export const idFailure = (problem: string): string => `Failed to set DevWorkspace ID: ${problem}`;

/** Of two that ask at once, the older wins, so that replicas with different shards agree. */
function goesBefore(other: DevWorkspace, workspace: DevWorkspace): boolean {
  if (other.metadata.uid === workspace.metadata.uid) return false;
  const seniority = ({ metadata }: DevWorkspace): string =>
    `${metadata.creationTimestamp} ${metadata.name} ${metadata.namespace ?? ''}`;
  return !isAsking(other) || (other.status?.phase !== 'Failed' && seniority(other) < seniority(workspace));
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
