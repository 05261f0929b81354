import type { Cache, Index, KubeObject } from '@evenkeel/runtime';
import type { Check, CheckContext, Finding } from '../check/check';
import { firstFailed, type HasConditions } from '../check/conditions';
import { formatAge, named } from '../check/wording';
import { timeOf } from '../cluster/time';
import { startOf } from './launch';

/** A kind whose objects stand for machines. */
export interface MachineKind<T> {
  /** What `hasNode` reads. */
  readonly nodes: Index;
  readonly hasNode: (machine: T, cache: Cache) => boolean;
  /** Whether it has failed to become a Node, or should have become one by now. */
  readonly isLate: (machine: T, context: CheckContext) => boolean;
  /** Its conditions, in the order of its start. */
  readonly steps: readonly string[];
  readonly launchFailure: (machine: T) => { cause: string; advice: string };
  /** What it says of its own deletion. */
  readonly account: (machine: T) => readonly string[];
  readonly deletionAdvice: string;
  /** What else holds up its deletion. */
  readonly blockers?: (machine: T) => readonly Finding[];
}

/** The checks of a machine that has no Node. One that has is explained there. */
export function nodelessChecks<T extends KubeObject & HasConditions>(
  kind: MachineKind<T>,
  deletionTimeoutMs: number,
): Check<T>[] {
  function* launch(machine: T, context: CheckContext): Iterable<Finding> {
    if (machine.metadata.deletionTimestamp) return;
    if (kind.hasNode(machine, context.cache) || !kind.isLate(machine, context)) return;
    const { cause, advice } = kind.launchFailure(machine);
    const since = startOf(machine);
    yield {
      reason: 'NoNode',
      // A new cause is news: the machine may be gone before its finding is repeated.
      subject: firstFailed(machine, kind.steps)?.reason,
      message: `${machine.kind} has no node: ${cause}`,
      detail: `${formatAge(context.now - since)} old`,
      advice,
      since,
    };
  }

  function* deletion(machine: T, { cache, now, hasPassed }: CheckContext): Iterable<Finding> {
    const { deletionTimestamp, finalizers = [] } = machine.metadata;
    const since = timeOf(deletionTimestamp);
    if (since === undefined || !hasPassed(since + deletionTimeoutMs) || kind.hasNode(machine, cache)) return;
    yield {
      reason: 'DeletionStalled',
      message: `${machine.kind} is deleted but held by ${named('finalizer', finalizers)}`,
      detail: [
        `for ${formatAge(now - since)}`,
        'it has no Node in this cluster',
        ...kind.account(machine),
      ].join('; '),
      advice: kind.deletionAdvice,
      since,
    };
    for (const blocker of kind.blockers?.(machine) ?? []) yield { ...blocker, since };
  }

  return [
    { name: 'initialization', reads: [kind.nodes], run: launch },
    { name: 'termination', reads: [kind.nodes], run: deletion },
  ];
}
