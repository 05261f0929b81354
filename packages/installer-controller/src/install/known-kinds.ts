import {
  ClusterRole,
  ClusterRoleBinding,
  ConfigMap,
  CronJob,
  CustomResourceDefinition,
  DaemonSet,
  declareKind,
  Deployment,
  Ingress,
  type Kind,
  listAt,
  type Manifest,
  messageOf,
  MutatingWebhookConfiguration,
  Namespace,
  NetworkPolicy,
  PodDisruptionBudget,
  Role,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
  StatefulSet,
  stringAt,
  ValidatingWebhookConfiguration,
  valueAt,
} from '@evenkeel/runtime';
import { type Bundle, BundleError } from '../bundle/bundle';

const BUILT_IN: readonly Kind[] = [
  ...[Namespace, CustomResourceDefinition, ConfigMap, Secret],
  ...[ServiceAccount, Role, RoleBinding, ClusterRole, ClusterRoleBinding],
  ...[Deployment, DaemonSet, StatefulSet, CronJob, PodDisruptionBudget],
  ...[Service, Ingress, NetworkPolicy],
  ...[MutatingWebhookConfiguration, ValidatingWebhookConfiguration],
];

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
    try {
      return served.map((version) =>
        declareKind({
          group: stringAt(spec, 'group') ?? '',
          version: stringAt(version, 'name') ?? '',
          kind: stringAt(spec, 'names', 'kind') ?? '',
          plural: stringAt(spec, 'names', 'plural') ?? '',
          scope: stringAt(spec, 'scope') === 'Cluster' ? 'Cluster' : 'Namespaced',
          hasStatus: valueAt(version, 'subresources', 'status') !== undefined,
        }),
      );
    } catch (error) {
      throw new BundleError(`${source}: ${messageOf(error)}`, { cause: error });
    }
  });
}

/** The kinds that can be named without asking the cluster, and so be watched and granted. */
export function knownKinds(bundle: Bundle, further: readonly Kind[]): Kind[] {
  return [...BUILT_IN, ...further, ...kindsDefinedBy(bundle)];
}

/** The manifest without a namespace if its kind has none. */
export function scoped(manifest: Manifest, kind: Kind): Manifest {
  const { namespace, ...metadata } = manifest.metadata;
  return kind.scope === 'Cluster' ? { ...manifest, metadata } : manifest;
}
