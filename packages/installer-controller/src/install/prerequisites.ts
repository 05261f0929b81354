import type { Client, Kind } from '@evenkeel/runtime';
import {
  assertDistinct,
  type Bundle,
  BundleError,
  type BundleObject,
  patched,
  titleOf,
} from '../bundle/bundle';
import { findKind, kindsDefinedBy } from './known-kinds';

export type ResolvedObject = BundleObject & { readonly kind: Kind };

export function resolved(object: BundleObject, kind: Kind): ResolvedObject {
  if (kind.scope === 'Namespaced' && !object.manifest.metadata.namespace)
    throw new BundleError(`${object.source}: ${titleOf(object.manifest)} needs a namespace`);
  return {
    ...(kind.scope === 'Cluster' ? patched(object, { metadata: { namespace: null } }) : object),
    kind,
  };
}

/** Finds each object's kind: built in, defined by an earlier CRD of the bundle, or served by the cluster. */
export async function resolveKinds(
  client: Client,
  bundle: Bundle,
  known: readonly Kind[],
): Promise<{ objects: ResolvedObject[]; unserved: BundleObject[] }> {
  const available = known.filter(({ builtIn }) => builtIn);
  const discovered = new Set<string>();
  const objects: ResolvedObject[] = [];
  const unserved: BundleObject[] = [];
  for (const object of bundle) {
    const { manifest } = object;
    if (!findKind(available, manifest) && !discovered.has(manifest.apiVersion)) {
      discovered.add(manifest.apiVersion);
      available.push(...(await client.discover(manifest.apiVersion)));
    }
    const kind = findKind(available, manifest);
    if (kind) objects.push(resolved(object, kind));
    else unserved.push(object);
    available.push(...kindsDefinedBy([object]));
  }
  assertDistinct(objects);
  return { objects, unserved };
}
