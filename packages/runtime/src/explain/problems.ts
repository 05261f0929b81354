import { isManagerOf } from '../reconcile/status/authorship';
import type { ExplainedObject, ExplainedProblem, ExplainedReconcile, ExplainedWrite } from './explanation';
import { isSameObject } from './names';
import { atPaths, describeObject, quoted } from './wording';

/** Once or twice is a repair. */
const FIGHT_ROUNDS = 3;
/** A problem is over when so many different reconciles have followed without it. */
const LOOKBACK = 2;

type Test = (write: ExplainedWrite) => boolean;

function timesWith(reconciles: readonly ExplainedReconcile[], test: Test): number {
  return reconciles.reduce((sum, { writes, times }) => sum + (writes.some(test) ? times : 0), 0);
}

function fightOver(
  { object, paths }: ExplainedWrite,
  controller: string,
  reconciles: readonly ExplainedReconcile[],
  home: string | undefined,
): ExplainedProblem | [] {
  const undoes: Test = (write) => write.undoes === true && isSameObject(write.object, object);
  const times = timesWith(reconciles, undoes);
  if (times < FIGHT_ROUNDS) return [];
  const rivals = reconciles
    .flatMap(({ writes, causes }) => (writes.some(undoes) ? causes : []))
    .filter((cause) => cause.object && isSameObject(cause.object, object))
    .filter((cause) => cause.paths?.some((path) => paths?.includes(path)))
    .flatMap(({ managers = [] }) => managers.filter((manager) => !isManagerOf(controller, manager)));
  const who = rivals.length > 0 ? quoted([...new Set(rivals)]) : 'another writer';
  const text = `a fight with ${who} over ${describeObject(object, home)}${atPaths(paths)}: put back in ${times} of the last reconciles`;
  return { type: 'fight', text };
}

function timeIn(
  { object, timePaths = [] }: ExplainedWrite,
  reconciles: readonly ExplainedReconcile[],
  home: string | undefined,
): ExplainedProblem | [] {
  const isRestless = (path: string): boolean => {
    const stamps: Test = (write) => isSameObject(write.object, object) && !!write.timePaths?.includes(path);
    const onlyStamps: Test = (write) => stamps(write) && write.paths?.length === write.timePaths?.length;
    // A condition's time rightly moves with the rest of it.
    return (
      timesWith(reconciles, onlyStamps) >= 2 ||
      (!path.endsWith('.lastTransitionTime') && timesWith(reconciles, stamps) >= 5)
    );
  };
  const paths = timePaths.filter(isRestless);
  if (paths.length === 0) return [];
  const text = `${describeObject(object, home)} holds the current time${atPaths(paths)}, so each reconcile writes it again`;
  return { type: 'current time', text };
}

/** What these reconciles, newest first, show to be wrong. It names nothing that they do not. */
export function problemsIn(
  { namespace: home }: ExplainedObject,
  controller: string,
  reconciles: readonly ExplainedReconcile[],
): ExplainedProblem[] {
  const [latest] = reconciles;
  const writes = reconciles.slice(0, LOOKBACK).flatMap((reconcile) => reconcile.writes);
  const refused = latest?.writes.findLast(({ effect }) => effect === 'failed');
  const where = refused ? `, after a failed write of ${describeObject(refused.object, home)}` : '';
  const problems = [
    ...(latest?.error ? [{ type: 'failing', text: latest.error.text + where } as const] : []),
    ...writes.flatMap((write) => (write.undoes ? fightOver(write, controller, reconciles, home) : [])),
    ...writes.flatMap((write) => timeIn(write, reconciles, home)),
  ];
  return [...new Map(problems.map((problem) => [problem.text, problem])).values()];
}
