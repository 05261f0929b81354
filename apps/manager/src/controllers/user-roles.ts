import { DevWorkspace, DevWorkspaceTemplate } from '@evenkeel/devworkspace-api';
import type { UserResources } from '@evenkeel/operator/internal';

/** Not routings or configurations, through which a user would get more than a workspace. */
export const USER_RESOURCES: readonly UserResources[] = [
  {
    group: DevWorkspace.group,
    resources: [DevWorkspace.plural, DevWorkspaceTemplate.plural],
    isEditable: true,
  },
];
