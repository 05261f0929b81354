import { type DevWorkspace, Label } from '@evenkeel/devworkspace-api';

/** A DevWorkspace whose `status.devworkspaceId` is set. */
export type Workspace = DevWorkspace;

export function idOf({ metadata, status }: Workspace): string {
  if (!status?.devworkspaceId)
    throw new TypeError(`DevWorkspace ${metadata.name} has no status.devworkspaceId yet`);
  return status.devworkspaceId;
}

/** The id, and the creator if admission has recorded one. */
export function identityLabels(workspace: Workspace): Record<string, string> {
  const creator = workspace.metadata.labels?.[Label.creator];
  return { [Label.id]: idOf(workspace), ...(creator !== undefined && { [Label.creator]: creator }) };
}
