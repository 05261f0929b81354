import type { KubeObject } from '@evenkeel/runtime';
import type { Check, CheckContext, Finding, Memory } from './check';

export interface CheckFinding extends Finding {
  readonly check: string;
}

/** What one look at one object showed. */
export interface Inspection {
  readonly findings: readonly CheckFinding[];
  readonly failures: readonly { readonly check: string; readonly error: unknown }[];
  /** When time alone may next change the outcome. `Infinity` for never. */
  readonly changesAt: number;
}

/** Runs every check, and adds to the memory. One that throws hides neither the others nor what it had yielded. */
export function inspect<T extends KubeObject>(
  object: T,
  checks: readonly Check<T>[],
  { cache, now }: Pick<CheckContext, 'cache' | 'now'>,
  memory: Memory = new Map(),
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
      if (holdsNow) memory.set(`${check}/${fact}`, { note: fact, at: now });
      return memory.has(`${check}/${fact}`);
    };
    try {
      for (const finding of run(object, { cache, now, hasPassed, hasEver, memory }))
        findings.push({ ...finding, check });
    } catch (error) {
      failures.push({ check, error });
    }
  }
  return { findings, failures, changesAt };
}
