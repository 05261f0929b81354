import type { Cache, Index, KubeObject, Source } from '@evenkeel/runtime';
import type { CheckedNode } from '../cluster/nodes';

/** One thing that is wrong with a node. */
export interface Finding {
  /** In CamelCase, from a small fixed set: it is a label of the gauge. */
  readonly reason: string;
  /** Tells findings of one reason apart, such as a pod's name. A change to any other text is no new finding. */
  readonly subject?: string;
  /** What is wrong, with no full stop. */
  readonly message: string;
  /** The evidence, such as names, counts and ages. */
  readonly detail?: string;
  /** The impact and the next step, in whole sentences. */
  readonly advice: string;
  /** When the trouble began, in epoch milliseconds. */
  readonly since?: number;
}

/** All that a check may know besides the node. */
export interface CheckContext {
  /** Holds what the check declared in `reads`. A change to whatever it read runs the check again. */
  readonly cache: Cache;
  /** Epoch milliseconds. */
  readonly now: number;
  /** Whether that time has come. If it has not, the check runs again when it does. */
  readonly hasPassed: (time: number) => boolean;
  /** Whether a fact about this node holds now or did at an earlier look. A restart forgets earlier looks. */
  readonly hasEver: (fact: string, holdsNow: boolean) => boolean;
}

/** A pure function from a node, and what the cache knows, to findings. */
export interface NodeCheck {
  /** Names the check in metrics, in logs and in the option `disable`. */
  readonly name: string;
  /** What it reads from the cache. The controller's informers and RBAC follow from this. */
  readonly reads?: readonly (Source | Index)[];
  readonly run: (node: CheckedNode, context: CheckContext) => Iterable<Finding>;
}

/** What earlier looks at one object have noted, and when. A restart forgets it. */
export type Memory = Map<string, { readonly note: string; readonly at: number }>;

/** A check of any kind of object. The built-in ones may keep notes. */
export interface Check<T extends KubeObject> extends Omit<NodeCheck, 'run'> {
  readonly run: (object: T, context: CheckContext & { readonly memory: Memory }) => Iterable<Finding>;
}
