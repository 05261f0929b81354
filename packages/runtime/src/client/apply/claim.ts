import { splitApiVersion } from '../../kind/kind';
import type { FieldOwner } from '../../object/field-owners';
import { stepsOf } from '../../object/field-set';
import { keyOf, type KubeObject, type Manifest, type ManifestMeta } from '../../object/object';
import { controllerOf, type OwnerReference } from '../../object/owner';
import { AlreadyOwnedError, ConflictError, InvalidError } from '../errors';

/** No stored object has this version. An apply that carries it creates, or else conflicts. */
const CREATE_ONLY = '1';

/** The owner that a manifest gives its object, with which the object would later be collected. */
export function claimantOf(manifest: Manifest): OwnerReference | undefined {
  return controllerOf(manifest) ?? manifest.metadata.ownerReferences?.[0];
}

/** By name, not uid: an owner that was deleted and made again may take its dependents back. */
function isSame(a: OwnerReference, b: OwnerReference): boolean {
  const [left, right] = [a, b].map(({ apiVersion }) => splitApiVersion(apiVersion).group);
  return left === right && a.kind === b.kind && a.name === b.name;
}

export interface Holdings {
  /** Our own last apply, among all who own fields. */
  readonly ours: FieldOwner | undefined;
  readonly owners: readonly FieldOwner[];
  readonly mayTakeOver: boolean;
}

/** A child that has lost its reference is still ours. An object that we have only labelled is not. */
function isOurWork({ ours, owners }: Holdings): boolean {
  if (!ours) return false;
  return owners.length === 1 || stepsOf(ours.fields).some((step) => step !== 'f:metadata');
}

/** The error for a claim on an object that is someone else's. */
export function refusalOf(
  claimant: OwnerReference,
  existing: KubeObject,
  holdings: Holdings,
): AlreadyOwnedError | undefined {
  const refusal = (cause: string, cure = ''): AlreadyOwnedError =>
    new AlreadyOwnedError(
      `${existing.kind} ${keyOf(existing)} ${cause}, so ${claimant.kind} ${claimant.name} cannot own it${cure}`,
    );
  const controller = controllerOf(existing);
  if (claimant.controller && controller && !isSame(controller, claimant))
    return refusal(`belongs to ${controller.kind} ${controller.name}`);

  const { ownerReferences = [] } = existing.metadata;
  // One more owner only makes a shared object live longer.
  const mayJoin = ownerReferences.some((owner) => !claimant.controller || isSame(owner, claimant));
  if (mayJoin || holdings.mayTakeOver || isOurWork(holdings)) return undefined;
  return refusal('was made by someone else', ': delete it, choose another name, or apply with `takeOver`');
}

/** Makes the server refuse the apply unless the object is still the one, or the absence, that was judged. */
export function preconditionFor(claimant: OwnerReference, existing: KubeObject | undefined): ManifestMeta {
  if (!existing) return { resourceVersion: CREATE_ONLY };
  const { uid, resourceVersion, ownerReferences = [] } = existing.metadata;
  return ownerReferences.some((owner) => isSame(owner, claimant)) ? { uid } : { uid, resourceVersion };
}

export function isFailedPrecondition(error: unknown): boolean {
  return (
    error instanceof ConflictError ||
    (error instanceof InvalidError && error.causes.some(({ field }) => field === 'metadata.uid'))
  );
}
