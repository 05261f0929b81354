import type { Kind } from '../kind/kind';
import type { KubeObject, ObjectName } from '../object/object';
import type { Action, Write } from './action';

/** What became of a write. */
export type WriteOutcome = { readonly stored: KubeObject } | { readonly goneUid: string | undefined };

/** What the cache knows of one object. */
export interface Peeked {
  readonly object: KubeObject | undefined;
  /** False when it may exist outside the views' selectors. */
  readonly isCertain: boolean;
}

/** Tells a client what is there, and hears what it wrote. A client without one always sends. */
export interface WriteCache {
  /** The whole object, subscribing to it. Undefined if no view could hold it. */
  peek(kind: Kind, name: ObjectName): Peeked | undefined;
  /** Whether a view that would hold this version has yet to get it. */
  isBehind(kind: Kind, object: KubeObject): boolean;
  /** Subscribes to this object, even if no view selects it. */
  wakeOnChange(kind: Kind, object: KubeObject): void;
  /** Called before a write; the result is called after it succeeded. */
  beginWrite(write: Write): (outcome: WriteOutcome) => void;
  skippedWrite(kind: Kind, name: ObjectName, subresource?: string): void;
  /** Hears what a get or a list found. */
  read(action: Action, objects: readonly unknown[]): void;
  failed(action: Action, error: unknown): void;
}
