import { ClusterRole, type Labels, type Manifest, type PolicyRule } from '@evenkeel/runtime';
import { flattenControllers } from '@evenkeel/runtime/internal';
import type { OperatorParts } from '../definition/definition';

const READ = ['get', 'list', 'watch'];
const WRITE = ['create', 'update', 'patch', 'delete', 'deletecollection'];

/** Resources of one group that users get. */
export interface UserResources {
  readonly group: string;
  readonly resources: readonly string[];
  readonly isEditable: boolean;
}

/** Those in namespaces. What a controller makes for an owner is only to look at. */
export function userResourcesOf({ crds, controllers }: OperatorParts): UserResources[] {
  const owned = flattenControllers(controllers).flatMap(({ declarations }) => declarations.owned);
  return crds
    .filter(({ spec }) => spec.scope === 'Namespaced')
    .map(({ spec: { group, names, versions } }) => ({
      group,
      resources: [
        names.plural,
        ...(versions.some(({ subresources }) => subresources?.scale) ? [`${names.plural}/scale`] : []),
      ],
      isEditable: !owned.some(({ kind }) => kind.group === group && kind.plural === names.plural),
    }));
}

/** They extend Kubernetes' own `view`, `edit` and `admin`, without which only a cluster's administrator has the kinds. */
export function userRoles(prefix: string, all: readonly UserResources[], labels: Labels = {}): Manifest[] {
  const role = (name: 'view' | 'edit'): Manifest =>
    ClusterRole.manifest({
      metadata: {
        name: `${prefix}:${name}`,
        labels: { ...labels, [`rbac.authorization.k8s.io/aggregate-to-${name}`]: 'true' },
      },
      rules: all.map(({ group, resources, isEditable }): PolicyRule => ({
        apiGroups: [group],
        resources,
        verbs: name === 'edit' && isEditable ? [...READ, ...WRITE] : READ,
      })),
    });
  return all.length > 0 ? [role('view'), role('edit')] : [];
}
