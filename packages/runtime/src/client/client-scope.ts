import type { Kind } from '../kind/kind';
import type { KubeObject, Manifest, ObjectName } from '../object/object';
import type { ForbiddenError } from './errors';
import type { Query } from './paths';

export type Verb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete';

/** One thing that a client is about to do, in RBAC's terms. */
export interface Action {
  readonly kind: Kind;
  readonly verb: Verb;
  readonly namespace?: string;
  readonly name?: string;
  readonly subresource?: string;
}

export interface Write extends Action {
  readonly body: unknown;
  readonly contentType?: string;
  readonly query?: Query;
  /** The body holds something that only this write can have put there. */
  readonly isNew?: boolean;
  /** It creates the object if that is absent. */
  readonly mayCreate?: boolean;
}

/** What became of a write. */
export type WriteOutcome = { readonly stored: KubeObject } | { readonly goneUid: string | undefined };

/** What the cache knows of one object. */
export interface Peeked {
  readonly object: KubeObject | undefined;
  /** False when it may exist outside the views' selectors. */
  readonly isCertain: boolean;
}

/** How a reconcile ties a client to its declarations, its cache and its lease. A client on its own has none of it. */
export interface ClientScope {
  readonly signal: AbortSignal;
  findKind(type: Pick<Kind, 'apiVersion' | 'kind'>): Kind | undefined;
  /** Throws if the action was not declared. */
  authorize(action: Action): void;
  allows(action: Action): boolean;
  /** Throws if no write may start now. */
  permitWrite(): void;
  /** Told of each write that is on its way, so that a shard is not handed over meanwhile. */
  sending?<T>(write: Promise<T>): Promise<T>;
  /** The error to throw for a 403, once it is known whether a permission is missing. */
  explainRefusal(action: Action, error: ForbiddenError): Promise<Error>;
  /** Adds the owner reference that the declarations imply. */
  adopt<M extends Manifest>(kind: Kind, manifest: M): M;
  /** False if the manifest is of a child, and lacks what the views select by. */
  seemsFollowed(kind: Kind, manifest: Manifest): boolean;
  /** Throws if a child of an `owns` kind is outside the views, where nothing would ever repair it. */
  assertFollowed(kind: Kind, stored: KubeObject): void;
  /** The whole object from the cache, subscribing to it. Undefined if no view could hold it. */
  peek(kind: Kind, name: ObjectName): Peeked | undefined;
  /** Reconciles again when this object changes, even if no view selects it. */
  wakeOnChange(kind: Kind, object: KubeObject): void;
  /** Called before a write; the result is called after it succeeded. */
  beginWrite(write: Write): (outcome: WriteOutcome) => void;
  skippedWrite(kind: Kind): void;
}
