import { type DevWorkspace, Label } from '@evenkeel/devworkspace-api';

export function idOf({ metadata, status }: DevWorkspace): string {
  if (!status?.devworkspaceId)
    throw new TypeError(`DevWorkspace ${metadata.name} has no status.devworkspaceId yet`);
  return status.devworkspaceId;
}

/** Admission requires the creator's key on a workspace's pods, even when nobody is on record. */
export function identityLabels(workspace: DevWorkspace): Record<string, string> {
  return { [Label.id]: idOf(workspace), [Label.creator]: workspace.metadata.labels?.[Label.creator] ?? '' };
}
