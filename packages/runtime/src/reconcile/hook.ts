import type { Action } from '../client/action';
import type { ReconcileContext } from '../definition/context';
import type { Hook } from '../hook';
import type { LogFields } from '../log/logger';
import type { FieldOwner } from '../object/field-owners';
import type { KubeObject } from '../object/object';
import type { Causes } from './causes';
import type { Rewrite } from './loops/transition';
import type { Read } from './read-set';

/** A reconcile that is about to run. */
export interface ReconcileCall {
  readonly controller: string;
  readonly key: string;
  /** What first made the key due, in words. */
  readonly trigger: string;
  readonly causes: Causes;
  /** How often in a row the key has failed before. */
  readonly failures: number;
  readonly object: KubeObject;
  /** The rest of the context is built on this client. */
  readonly context: Omit<ReconcileContext, 'saveStatus' | 'addFinalizer'>;
  /** Who owns the fields of an object that came from this call. Undefined when that is not known. */
  readonly ownersOf: (object: KubeObject) => readonly FieldOwner[] | undefined;
}

/** `requeue` is a conflict or an interruption: it is retried, but is no error. */
export type Outcome = 'success' | 'requeue' | 'requeue_after' | 'error';

/** One thing that a reconcile's client did, or had no need to. It holds whole objects, so a hook must not keep it. */
export type Deed = { readonly action: Action } & (
  | { readonly type: 'read'; readonly objects: readonly unknown[] }
  /** `version` is the one that it made. A write that changed nothing has none, and neither has a deletion. */
  | { readonly type: 'wrote'; readonly rewrite: Rewrite; readonly version: string | undefined }
  | { readonly type: 'deleted'; readonly uid: string | undefined }
  | { readonly type: 'skipped' }
  | { readonly type: 'failed'; readonly error: unknown }
);

/** A report holds no more. */
export const MAX_DEEDS = 1000;

/** How one reconcile went. */
export interface ReconcileReport {
  readonly outcome: Outcome;
  readonly requeueAfterMs?: number;
  readonly error?: unknown;
  readonly terminal: boolean;
  readonly timedOut: boolean;
  /** Each as `verb Kind namespace/name [subresource]`. */
  readonly writes: readonly string[];
  readonly deeds: readonly Deed[];
  /** What it read from the cache, or wrote. Its key's next reconcile empties the list. */
  readonly reads: readonly Read[];
  readonly durationMs: number;
  /** A hook's additions to the lines that report this reconcile. */
  readonly logFields?: LogFields;
}

/** Around each reconcile. `next` never rejects: what the reconciler throws is in the report. */
export type ReconcileHook = Hook<ReconcileCall, ReconcileReport>;
