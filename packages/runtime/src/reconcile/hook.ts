import type { ReconcileContext } from '../definition/context';
import type { Hook } from '../hook';
import type { FieldOwner } from '../object/field-owners';
import type { KubeObject } from '../object/object';

/** A reconcile that is about to run. */
export interface ReconcileCall {
  readonly controller: string;
  readonly key: string;
  /** What made the key due. */
  readonly trigger: string;
  readonly object: KubeObject;
  /** The rest of the context is built on this client. */
  readonly context: Omit<ReconcileContext, 'saveStatus' | 'addFinalizer'>;
  /** Who owns the fields of an object that came from this call. Undefined when that is not known. */
  readonly ownersOf: (object: KubeObject) => readonly FieldOwner[] | undefined;
}

/** `requeue` is a conflict or an interruption: it is retried, but is no error. */
export type Outcome = 'success' | 'requeue' | 'requeue_after' | 'error';

/** How one reconcile went. */
export interface ReconcileReport {
  readonly outcome: Outcome;
  readonly requeueAfterMs?: number;
  readonly error?: unknown;
  readonly terminal: boolean;
  readonly timedOut: boolean;
  /** Each as `verb Kind namespace/name [subresource]`. */
  readonly writes: readonly string[];
  readonly durationMs: number;
}

/** Around each reconcile. `next` never rejects: what the reconciler throws is in the report. */
export type ReconcileHook = Hook<ReconcileCall, ReconcileReport>;
