import {
  CustomResourceDefinition,
  declareKind,
  type Kind,
  listAt,
  type Manifest,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import { builtInKinds } from '@evenkeel/runtime/internal';
import { type Bundle, naming } from '../bundle/bundle';

const COMMON = [
  ...['Namespace', 'CustomResourceDefinition', 'ConfigMap', 'Secret'],
  ...['ServiceAccount', 'Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'],
  ...['Deployment', 'DaemonSet', 'StatefulSet', 'CronJob', 'PodDisruptionBudget'],
  ...['Service', 'Ingress', 'NetworkPolicy'],
  ...['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'],
];
const BUILT_IN = Object.values<Kind>(builtInKinds).filter(({ kind }) => COMMON.includes(kind));

type Typed = Pick<Manifest, 'apiVersion' | 'kind'>;

export function findKind(kinds: readonly Kind[], { apiVersion, kind }: Typed): Kind | undefined {
  return kinds.find((one) => one.apiVersion === apiVersion && one.kind === kind);
}

export function isA(kind: Kind, manifest: Typed): boolean {
  return findKind([kind], manifest) !== undefined;
}

/** The kinds that the cluster will serve once the bundle's CRDs are in. */
export function kindsDefinedBy(bundle: Bundle): Kind[] {
  return bundle.flatMap(({ manifest, source }) => {
    if (!isA(CustomResourceDefinition, manifest)) return [];
    const spec = valueAt(manifest, 'spec');
    const served = listAt(spec, 'versions').filter((version) => valueAt(version, 'served') === true);
    return naming(source, () =>
      served.map((version) =>
        declareKind({
          group: stringAt(spec, 'group') ?? '',
          version: stringAt(version, 'name') ?? '',
          kind: stringAt(spec, 'names', 'kind') ?? '',
          plural: stringAt(spec, 'names', 'plural') ?? '',
          scope: stringAt(spec, 'scope') === 'Cluster' ? 'Cluster' : 'Namespaced',
          hasStatus: valueAt(version, 'subresources', 'status') !== undefined,
        }),
      ),
    );
  });
}

/** The kinds that can be named without asking the cluster, and so be watched and granted. */
export function knownKinds(bundle: Bundle, further: readonly Kind[]): Kind[] {
  return [...BUILT_IN, ...further, ...kindsDefinedBy(bundle)];
}
