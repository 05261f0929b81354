import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import type { KubeObject, Manifest } from './object';
import type { Wire } from './wire';

/** One entry of `metadata.ownerReferences`. */
export type OwnerReference = Wire<models.V1OwnerReference>;

/** A plain reference: the dependent is collected once all of its owners are gone. */
export function ownerReference({ apiVersion, kind, metadata }: KubeObject): OwnerReference {
  return { apiVersion, kind, name: metadata.name, uid: metadata.uid };
}

/** A reference that makes `owner` the dependent's one controller. */
export function controllerReference(owner: KubeObject): OwnerReference {
  return { ...ownerReference(owner), controller: true, blockOwnerDeletion: true };
}

/** The reference to an object's controller, if it has one. */
export function controllerOf(object: Manifest): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find((owner) => owner.controller);
}

/** Compares by uid, so an earlier object of the same name is not the owner. */
export function isOwnedBy(object: Manifest, owner: KubeObject): boolean {
  return object.metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid) ?? false;
}
