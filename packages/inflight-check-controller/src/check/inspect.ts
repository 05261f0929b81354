import type { Cache } from '@evenkeel/runtime';
import type { CheckedNode } from '../cluster/nodes';
import type { CheckContext, Finding, NodeCheck } from './check';

export interface CheckFinding extends Finding {
  readonly check: string;
}

/** What one look at one node showed. */
export interface Inspection {
  readonly findings: readonly CheckFinding[];
  readonly failures: readonly { readonly check: string; readonly error: unknown }[];
  /** When time alone may next change the outcome. `Infinity` for never. */
  readonly changesAt: number;
}

interface Circumstances {
  readonly cache: Cache;
  readonly now: number;
  /** The memory behind `hasEver`. It is added to. */
  readonly facts: Set<string>;
}

/** Runs every check. One that throws hides neither the others nor what it had yielded. */
export function inspect(
  node: CheckedNode,
  checks: readonly NodeCheck[],
  { cache, now, facts }: Circumstances,
): Inspection {
  const findings: CheckFinding[] = [];
  const failures: Inspection['failures'][number][] = [];
  let changesAt = Infinity;
  const hasPassed = (time: number): boolean => {
    if (time > now) changesAt = Math.min(changesAt, time);
    return time <= now;
  };

  for (const { name: check, run } of checks) {
    const hasEver: CheckContext['hasEver'] = (fact, holdsNow) => {
      if (holdsNow) facts.add(`${check}/${fact}`);
      return facts.has(`${check}/${fact}`);
    };
    try {
      for (const finding of run(node, { cache, now, hasPassed, hasEver }))
        findings.push({ ...finding, check });
    } catch (error) {
      failures.push({ check, error });
    }
  }
  return { findings, failures, changesAt };
}
