import type { ForbiddenError } from '../errors';
import type { Kind } from '../kind/kind';
import type { KubeObject, Manifest } from '../object/object';
import type { Action } from './action';

/** What its holder has declared. */
export interface Access {
  findKind(type: Pick<Kind, 'apiVersion' | 'kind'>): Kind | undefined;
  allows(action: Action): boolean;
  /** Throws if the action was not declared. */
  authorize(action: Action): void;
}

/** The object that a write is for. */
export type Target = Pick<Manifest, 'apiVersion' | 'kind' | 'metadata'>;

/** The rules for objects that are made for an owner. */
export interface ChildRules {
  /** Spares the object from pruning. Call it before anything that may fail. */
  want(target: Target): void;
  /** Adds the owner reference and the label that the declarations imply. */
  adopt<M extends Manifest>(kind: Kind, manifest: M): M;
  /** Adds only the label, to what is to replace an object. */
  label<M extends Manifest>(kind: Kind, manifest: M, current?: KubeObject): M;
  /** Throws if the reconcile may have taken this child for absent, since it has just lost its label. */
  assertSeen(existing: KubeObject): void;
  /** False if the manifest is of a child, and lacks what the views select by. */
  seemsFollowed(kind: Kind, manifest: Manifest): boolean;
  /** Throws if a child is outside the views, where nothing would ever repair it. */
  assertFollowed(kind: Kind, stored: KubeObject): void;
}

/** Answers a client's "may I?". A client on its own has none, and may do anything. */
export interface WritePolicy {
  readonly signal: AbortSignal;
  readonly access: Access;
  readonly children?: ChildRules | undefined;
  /** Throws if no write may start now. */
  permit(): void;
  /** Told of each write that is on its way, so that the right to act is not handed over meanwhile. */
  track?<T>(write: Promise<T>): Promise<T>;
  /** The error to throw for a 403, once it is known whether a permission is missing. */
  explainRefusal?(action: Action, error: ForbiddenError): Promise<Error>;
}
