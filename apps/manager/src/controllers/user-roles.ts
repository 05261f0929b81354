import { DevWorkspace, DevWorkspaceTemplate } from '@evenkeel/devworkspace-api';
import { ClusterRole, type Manifest } from '@evenkeel/runtime';

const READ = ['get', 'list', 'watch'];
const WRITE = ['create', 'update', 'patch', 'delete', 'deletecollection'];

/** They extend Kubernetes' own `view`, `edit` and `admin`, without which only a cluster's administrator has workspaces. */
export function userRoles(prefix: string): Manifest[] {
  const role = (name: string, verbs: string[]): Manifest =>
    ClusterRole.manifest({
      metadata: {
        name: `${prefix}:${name}`,
        labels: { [`rbac.authorization.k8s.io/aggregate-to-${name}`]: 'true' },
      },
      rules: [
        {
          apiGroups: [DevWorkspace.group],
          resources: [DevWorkspace.plural, DevWorkspaceTemplate.plural],
          verbs,
        },
      ],
    });
  return [role('view', READ), role('edit', [...READ, ...WRITE])];
}
