import type { FieldOwner } from '../object/field-owners';
import { childrenOf } from '../object/field-set';
import type { KubeObject, ManifestMeta } from '../object/object';

/**
 * Completes the metadata of a manifest that was built afresh, whose author cannot have meant to remove what
 * they never saw. What it omits goes only if this manager is recorded as having set it. Owners stay, and so do
 * finalizers when it lists none: the runtime sets both under the controller's name.
 */
export function withOthersMetadata(
  fresh: ManifestMeta,
  { metadata: current }: KubeObject,
  owners: readonly FieldOwner[],
  fieldManager: string,
): ManifestMeta {
  const ours = childrenOf(
    owners.filter(({ manager, isApply }) => manager === fieldManager && !isApply).map(({ fields }) => fields),
    'f:metadata',
  );
  const isOurs = (field: string, step: string): boolean =>
    childrenOf(childrenOf(ours, `f:${field}`), step).length > 0;
  const mapOf = (field: 'labels' | 'annotations'): Record<string, string> => {
    const kept = Object.entries(current[field] ?? {}).filter(([key]) => !isOurs(field, `f:${key}`));
    return { ...Object.fromEntries(kept), ...fresh[field] };
  };
  const finalizers = (current.finalizers ?? []).filter(
    (name) =>
      fresh.finalizers?.includes(name) !== false || !isOurs('finalizers', `v:${JSON.stringify(name)}`),
  );
  const references = [...(current.ownerReferences ?? []), ...(fresh.ownerReferences ?? [])];
  // An owner that was made again replaces the reference to its namesake.
  const byOwner = new Map(references.map((owner) => [`${owner.kind}/${owner.name}`, owner]));
  return {
    labels: mapOf('labels'),
    annotations: mapOf('annotations'),
    finalizers: [...new Set([...finalizers, ...(fresh.finalizers ?? [])])],
    ownerReferences: [...byOwner.values()],
  };
}
