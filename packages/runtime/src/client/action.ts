import type { Kind } from '../kind/kind';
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
