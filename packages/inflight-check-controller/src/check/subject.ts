import { keyOf, type KubeObject, type View } from '@evenkeel/runtime';
import type { Check } from './check';

/** One kind of object that is checked, with its checks. */
export interface Subject<T extends KubeObject> {
  readonly view: View<T>;
  readonly checks: readonly Check<T>[];
}

/** Does the same for subjects of different types. */
export type SubjectVisitor<R> = <T extends KubeObject>(subject: Subject<T>) => R;

/** How reports and `check nodes` name it: `node-7`, `nodeclaim/general-x7k2p`, `machine/fleet/worker-0`. */
export function labelOf(object: KubeObject): string {
  return object.kind === 'Node' ? keyOf(object) : `${object.kind.toLowerCase()}/${keyOf(object)}`;
}
