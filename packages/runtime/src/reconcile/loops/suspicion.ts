import { overlap, type Path, valueAtPath } from '../../object/changed-paths';
import { jsonEqual } from '../../object/json';
import {
  CONTENT,
  isSameObject,
  pathsOf,
  type Rewrite,
  stageOf,
  type Transition,
  writtenPaths,
} from './transition';

/** What each sign of a loop means, and how many reconciles with it are let through. */
export const SIGNS = {
  undone: { patience: 10, meaning: 'each write is undone' },
  restless: { patience: 10, meaning: 'each reconcile writes something new' },
  answered: { patience: 100, meaning: 'each write is answered by another' },
  chain: { patience: 1, meaning: 'reconciles keep waking each other' },
  spin: {
    patience: 10,
    meaning: 'reconciles keep returning a `requeueAfter` that is negative or below 10 ms',
  },
  steps: { patience: 1000, meaning: 'reconciles keep writing and returning a `requeueAfter` below 10 ms' },
} as const;

/** A sign that a reconcile was part of a loop. */
export interface Suspicion {
  readonly sign: keyof typeof SIGNS;
  readonly rewrite?: Rewrite | undefined;
  /** What we wrote, and what others did. */
  readonly paths: readonly Path[];
  readonly heard?: readonly Path[];
}

export interface Reconciled {
  /** The changes that woke it. */
  readonly causes: readonly Transition[];
  /** Whether nothing else did: no other change, however late, and no trigger. */
  readonly hasOnlyCause: (isAbout: (change: Transition) => boolean) => boolean;
  /** From its key's last write to the first of them. */
  readonly gapMs: number;
  readonly rewrites: readonly Rewrite[];
  /** It has been seen to write nothing when nothing had changed. */
  readonly isIdempotent: boolean;
}

/** Another controller answers a new spec within the first, and a mere write within the second. */
const ANSWER_MS = 1000;
const ECHO_MS = 100;
/** Kubernetes names these after the workload that they come from. */
const ROLLED_OUT = ['Pod', 'ReplicaSet', 'ControllerRevision'];

/** Whether a change is to the written object, to what follows from it, or to an earlier one of those that it makes. */
function isEchoOf(rewrite: Rewrite, change: Transition): boolean {
  const owners = (change.after ?? change.before)?.metadata.ownerReferences ?? [];
  const { uid, ownerReferences = [] } = rewrite.after?.metadata ?? {};
  const isSibling =
    change.kind.kind === rewrite.kind.kind && owners.some((owner) => owner.uid === ownerReferences[0]?.uid);
  return (
    // A new spec does not follow from a status.
    (isSameObject(change, rewrite) && stageOf(pathsOf(change)) >= stageOf(writtenPaths(rewrite))) ||
    owners.some((owner) => owner.uid === uid) ||
    (ROLLED_OUT.includes(change.kind.kind) &&
      (!rewrite.before || change.key.startsWith(`${rewrite.key}-`))) ||
    (isSibling && !rewrite.before)
  );
}

/** A write is suspect only when it, or its object, woke the reconcile. Following another object is the job. */
export function suspicionOf(reconciled: Reconciled): Suspicion | undefined {
  const { causes, hasOnlyCause, gapMs, rewrites, isIdempotent } = reconciled;
  if (causes.length === 0) return undefined;
  const isEcho = hasOnlyCause((change) => rewrites.some((rewrite) => isEchoOf(rewrite, change)));
  for (const rewrite of rewrites) {
    const own = causes.filter((change) => isSameObject(change, rewrite));
    if (own.length === 0 && !isEcho) continue;
    const [heard, paths] = [own.flatMap(pathsOf), writtenPaths(rewrite)];
    // Making an object undoes its deletion, and the other way round. Neither undoes, or is undone by, an edit.
    const undone = paths.filter((path) =>
      heard.some((other) => overlap(path, other) && (path.length === 0) === (other.length === 0)),
    );
    if (undone.length > 0) return { sign: 'undone', rewrite, paths: undone, heard: undone };
    if (!rewrite.after || !isEcho || !causes.some((change) => isEchoOf(rewrite, change))) continue;

    // A view of metadata alone cannot show what was undone.
    const isHidden = own.some((change) => change.before && pathsOf(change).length === 0);
    if (isHidden && heard.length === 0 && stageOf(paths) === CONTENT)
      return { sign: 'undone', rewrite, paths, heard: paths };
    if (stageOf(paths) === CONTENT && stageOf(heard) > CONTENT && gapMs < ANSWER_MS && !isIdempotent)
      return { sign: 'restless', rewrite, paths };
    if (heard.length > 0 && stageOf(heard) >= stageOf(paths) && gapMs < ECHO_MS)
      return { sign: 'answered', rewrite, paths, heard };
  }
  return undefined;
}

/** Whether the same paths of the same object were written again after a change to it, or another was made. */
export function goesOn(
  loop: Suspicion,
  causes: readonly Transition[],
  rewrites: readonly Rewrite[],
): boolean {
  const { sign, rewrite: earlier, paths } = loop;
  if (!earlier || (sign !== 'undone' && sign !== 'restless')) return false;
  return (
    causes.some((cause) => isEchoOf(earlier, cause)) &&
    rewrites
      .filter((rewrite) => isSameObject(rewrite, earlier) || (!rewrite.before && isEchoOf(earlier, rewrite)))
      .flatMap(writtenPaths)
      .some((path) => paths.some((other) => overlap(path, other)))
  );
}

/** Whether two writes replaced the same values. A rival insists, where a user asks for something new. */
export function replacesSame(a: Suspicion, b: Suspicion): boolean {
  return a.paths.every((path) =>
    jsonEqual(valueAtPath(a.rewrite?.before, path), valueAtPath(b.rewrite?.before, path)),
  );
}

/** Writing the time again is no progress. */
export function writesOnlyTime(rewrite: Rewrite, now: number): boolean {
  return writtenPaths(rewrite).every((path) => {
    const value = valueAtPath(rewrite.after, path);
    const time = typeof value === 'string' && Number.isNaN(Number(value)) ? Date.parse(value) : Number(value);
    return Math.abs(time - now) < 60_000;
  });
}
