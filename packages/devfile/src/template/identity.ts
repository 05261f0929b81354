import { type DevWorkspace, Label } from '@evenkeel/devworkspace-api';

/** A DevWorkspace whose `status.devworkspaceId` is set. */
export type Workspace = DevWorkspace;

export function idOf({ metadata, status }: Workspace): string {
  if (!status?.devworkspaceId)
    throw new TypeError(`DevWorkspace ${metadata.name} has no status.devworkspaceId yet`);
  return status.devworkspaceId;
}

/** Admission requires the creator's key on a workspace's pods, even when nobody is on record. */
export function identityLabels(workspace: Workspace): Record<string, string> {
  return { [Label.id]: idOf(workspace), [Label.creator]: workspace.metadata.labels?.[Label.creator] ?? '' };
}
