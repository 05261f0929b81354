import { splitApiVersion } from '../../kind/kind';
import type { FieldOwner } from '../../object/field-owners';
import { stepsOf } from '../../object/field-set';
import { keyOf, type KubeObject, type Manifest, type ManifestMeta } from '../../object/object';
import { controllerOf, type OwnerReference } from '../../object/owner';
import { AlreadyOwnedError, ConflictError, InvalidError } from '../../errors';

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
  /** That apply sent this very manifest, owner and all. */
  readonly isSameManifest: boolean;
  readonly mayTakeOver: boolean;
}

/** These fill in a field or two, such as a claim's volume. */
const CONTROL_PLANE = ['kube-controller-manager', 'kube-scheduler'];

export function hasContent({ fields }: FieldOwner): boolean {
  return stepsOf(fields).some((step) => step !== 'f:metadata');
}

/** A child that has lost its reference is still ours. An object that we have only added to is not. */
function isOurWork({ ours, owners, isSameManifest }: Holdings): boolean {
  if (!ours) return false;
  const others = owners.filter(
    ({ manager, subresource }) =>
      manager !== ours.manager && !subresource && !CONTROL_PLANE.includes(manager),
  );
  return isSameManifest || (hasContent(ours) ? !others.some(hasContent) : others.length === 0);
}

/** The error for naming a controller of an object that has another. */
export function rivalryOf(claimant: OwnerReference, existing: KubeObject): AlreadyOwnedError | undefined {
  const controller = controllerOf(existing);
  if (!controller || isSame(controller, claimant)) return undefined;
  return refusal(claimant, existing, `belongs to ${controller.kind} ${controller.name}`);
}

function refusal(
  claimant: OwnerReference,
  existing: KubeObject,
  cause: string,
  cure = '',
): AlreadyOwnedError {
  return new AlreadyOwnedError(
    `${existing.kind} ${keyOf(existing)} ${cause}, so ${claimant.kind} ${claimant.name} cannot own it${cure}`,
  );
}

/** The error for a claim on an object that is someone else's. */
export function refusalOf(
  claimant: OwnerReference,
  existing: KubeObject,
  holdings: Holdings,
): AlreadyOwnedError | undefined {
  const { ownerReferences = [] } = existing.metadata;
  const isOwner = ownerReferences.some((owner) => isSame(owner, claimant));
  const rivalry = rivalryOf(claimant, existing);
  if (rivalry && (claimant.controller === true || !(isOwner || holdings.mayTakeOver))) return rivalry;
  // One more owner only makes a shared object live longer.
  const isShared = ownerReferences.length > 0 && !claimant.controller;
  if (isOwner || isShared || holdings.mayTakeOver || isOurWork(holdings)) return undefined;
  const cure = ': delete it, choose another name, or apply with `takeOver`';
  return refusal(claimant, existing, 'was made by someone else', cure);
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
