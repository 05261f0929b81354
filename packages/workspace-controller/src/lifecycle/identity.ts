import { Annotation, type DevWorkspace } from '@evenkeel/devworkspace-api';
import { type Cache, defineIndex } from '@evenkeel/runtime';
import { workspaces } from '../cluster/views';

const MAX_OVERRIDE_LENGTH = 25;

/** An id names Services and a directory that is later removed, so nothing else will do. */
export function isValidId(id: string): boolean {
  return /^[a-z]([-a-z0-9]*[a-z0-9])?$/.test(id);
}

function storedId({ status }: DevWorkspace): string {
  return status?.devworkspaceId ?? '';
}

/** The id that the workspace has, or else the one that it asks for. */
export function idOf(workspace: DevWorkspace): string {
  const { uid, annotations } = workspace.metadata;
  const generated = `workspace${uid.replaceAll('-', '').slice(0, 16)}`;
  return [storedId(workspace), annotations?.[Annotation.idOverride]].find(Boolean) ?? generated;
}

function keyOf(workspace: DevWorkspace): string {
  return `${workspace.metadata.namespace ?? ''}/${idOf(workspace)}`;
}

export const workspacesById = defineIndex(workspaces, keyOf);

function withSameId(workspace: DevWorkspace, cache: Cache): DevWorkspace[] {
  return cache.lookup(workspacesById, keyOf(workspace), { namespace: workspace.metadata.namespace });
}

/** Why the workspace cannot have the id that it asks for. */
export function idProblem(workspace: DevWorkspace, cache: Cache): string | undefined {
  if (storedId(workspace) || !workspace.metadata.annotations?.[Annotation.idOverride]) return undefined;
  const id = idOf(workspace);
  if (id.length > MAX_OVERRIDE_LENGTH) {
    return `maximum length for DevWorkspace ID override is ${MAX_OVERRIDE_LENGTH} characters`;
  }
  if (!isValidId(id)) {
    return 'DevWorkspace ID override must be lower-case letters, digits and dashes, starting with a letter';
  }
  // Two that ask at the same moment are reconciled in parallel, so both must agree on the winner.
  const seniority = ({ metadata }: DevWorkspace): string => `${metadata.creationTimestamp} ${metadata.name}`;
  const isTaken = withSameId(workspace, cache).some(
    (other) => storedId(other) !== '' || seniority(other) < seniority(workspace),
  );
  return isTaken ? 'DevWorkspace ID specified in override already exists in namespace' : undefined;
}

/** Whether what goes by the workspace's id is somebody else's, or nobody's. */
export function lacksOwnId(workspace: DevWorkspace, cache: Cache): boolean {
  return (
    idProblem(workspace, cache) !== undefined ||
    withSameId(workspace, cache)
      .filter(({ metadata }) => metadata.uid !== workspace.metadata.uid && !metadata.deletionTimestamp)
      .some((other) => storedId(other) !== '')
  );
}
