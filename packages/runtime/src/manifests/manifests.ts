import { rbacFor, type RbacOptions } from './rbac';
import { type Controllers, flattenControllers } from '../definition/controller';
import { type CustomResourceDefinition, Namespace } from '../kind/built-in';
import { type DefinedKind, isDefinedKind } from '../kind/define-kind';
import { resourceName } from '../kind/kind';
import { valueAt } from '../object/json';
import { assertKnownKeys, type KnownKeys } from '../object/known-keys';
import type { Manifest } from '../object/object';
import type { Labels } from '../selector/labels';
import { isDnsLabel } from '../value/dns-label';
import type { ManifestsOptions } from './options';
import { rbacObjects } from './rbac-objects';
import { workloadObjects } from './workload';

const OPTIONS: KnownKeys<ManifestsOptions> = {
  ...{
    name: true,
    serviceAccountName: true,
    labels: true,
    namespace: true,
    image: true,
    imagePullSecrets: true,
  },
  ...{ args: true, env: true, replicas: true, resources: true, crds: true, pod: true },
  ...{ watchNamespaces: true, leaderElection: true, timing: true, health: true, metrics: true },
};

/** A kind that is only read is someone else's to install. */
export function shippedKinds(controllers: Controllers): DefinedKind[] {
  const kinds = flattenControllers(controllers)
    .flatMap(({ declarations }) => [declarations.primary, ...declarations.owned])
    .map(({ kind }) => kind)
    .filter(isDefinedKind);
  return [...new Map(kinds.map((kind) => [resourceName(kind), kind])).values()];
}

function crdsOf(controllers: Controllers): Manifest<CustomResourceDefinition>[] {
  return shippedKinds(controllers).map((kind) => {
    if (!kind.conversion?.others.length) return kind.crd();
    throw new TypeError(`manifestsFor installs no conversion webhook for ${kind.kind}; use defineOperator`);
  });
}

/**
 * What a cluster needs to run these controllers, in the order to apply it: CRDs, the namespace, a ServiceAccount
 * with the least RBAC, a Deployment that passes the `restricted` Pod Security level, and a disruption budget.
 */
export function manifestsFor(controllers: Controllers, options: ManifestsOptions): Manifest[] {
  if (valueAt(options, 'admission') !== undefined)
    throw new TypeError(
      'manifestsFor installs no webhooks; use defineOperator, or else webhookConfigurationsFor and rbacFor',
    );
  assertKnownKeys('manifestsFor', options, OPTIONS);
  return objectsFor(controllers, options);
}

export function labelsOf({ name, labels }: Pick<ManifestsOptions, 'name' | 'labels'>): Labels {
  return { 'app.kubernetes.io/name': name, 'app.kubernetes.io/component': 'manager', ...labels };
}

/** The same for a caller that installs the webhooks itself. They get their rights here. */
export function objectsFor(controllers: Controllers, options: ManifestsOptions & RbacOptions): Manifest[] {
  const { name, serviceAccountName = name, namespace, image, crds = crdsOf(controllers) } = options;
  for (const [field, value] of Object.entries({ name, serviceAccountName, namespace })) {
    if (!isDnsLabel(value)) {
      throw new TypeError(
        `The ${field} is up to 63 lower-case letters, digits and dashes, not ${JSON.stringify(value)}`,
      );
    }
  }
  if (!/^\S+$/.test(image)) throw new TypeError(`${JSON.stringify(image)} is not the name of an image`);
  const labels = labelsOf(options);
  return [
    ...crds,
    Namespace.manifest({ metadata: { name: namespace } }),
    ...rbacObjects({ name: serviceAccountName, namespace }, rbacFor(controllers, options), labels),
    ...workloadObjects(options, labels),
  ];
}
