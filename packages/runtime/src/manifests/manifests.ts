import { rbacFor } from './rbac';
import { type Controllers, flattenControllers } from '../definition/controller';
import { Namespace } from '../kind/built-in';
import { isDefinedKind } from '../kind/define-kind';
import { kindId } from '../kind/kind';
import type { Manifest } from '../object/object';
import { isDnsLabel } from '../value/dns-label';
import type { ManifestsOptions } from './options';
import { rbacObjects } from './rbac-objects';
import { workloadObjects } from './workload';

/** A kind that is only read is someone else's to install. */
function crdsOf(controllers: Controllers): Manifest[] {
  const kinds = flattenControllers(controllers)
    .flatMap(({ declarations }) => [declarations.primary, ...declarations.owned])
    .map(({ kind }) => kind)
    .filter(isDefinedKind);
  return [...new Map(kinds.map((kind) => [kindId(kind), kind])).values()].map((kind) => kind.crd());
}

/**
 * What a cluster needs to run these controllers, in the order to apply it: CRDs, the namespace, a ServiceAccount
 * with the least RBAC, a Deployment that passes the `restricted` Pod Security level, and a disruption budget.
 */
export function manifestsFor(controllers: Controllers, options: ManifestsOptions): Manifest[] {
  const { name, serviceAccountName = name, namespace, image, crds = crdsOf(controllers) } = options;
  for (const [field, value] of Object.entries({ name, serviceAccountName, namespace })) {
    if (!isDnsLabel(value)) {
      throw new TypeError(
        `The ${field} is up to 63 lower-case letters, digits and dashes, not ${JSON.stringify(value)}`,
      );
    }
  }
  if (!/^\S+$/.test(image)) throw new TypeError(`${JSON.stringify(image)} is not the name of an image`);
  const labels = {
    'app.kubernetes.io/name': name,
    'app.kubernetes.io/component': 'manager',
    ...options.labels,
  };
  return [
    ...crds,
    Namespace.manifest({ metadata: { name: namespace } }),
    ...rbacObjects({ name: serviceAccountName, namespace }, rbacFor(controllers, options), labels),
    ...workloadObjects(options, labels),
  ];
}
