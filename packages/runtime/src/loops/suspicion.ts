import { isHashAnnotation } from '../client/apply/manifest-hash';
import { type Kind, kindId } from '../kind/kind';
import { changedPaths, overlap, type Path, valueAtPath } from '../object/changed-paths';
import { isRecord } from '../object/json';
import type { KubeObject } from '../object/object';

/** One step of one object, as a view saw it. Where the view cannot tell, both states are missing. */
export interface Transition {
  readonly kind: Kind;
  readonly key: string;
  readonly before?: KubeObject | undefined;
  readonly after?: KubeObject | undefined;
}

/** A write of a reconcile that changed something, or may have. */
export interface Rewrite extends Transition {
  readonly body: unknown;
}

/** A sign that a reconcile was part of a loop. */
export interface Suspicion {
  /** How many such reconciles in a row are let through. */
  readonly patience: number;
  /** A writer that is merely busy looks the same, until it is seen to go on without us. */
  readonly mayBeBusy?: boolean;
  readonly explanation: string;
  readonly rewrite?: Rewrite;
  /** What we wrote, and what others did. */
  readonly paths?: readonly Path[];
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
}

const MAX_PATHS = 50;
/** Another controller answers a new spec within the first, and a mere write within the second. */
const ANSWER_MS = 1000;
const ECHO_MS = 100;

export function isSameObject(a: Transition, b: Pick<Transition, 'kind' | 'key'>): boolean {
  return a.key === b.key && kindId(a.kind) === kindId(b.kind);
}

function isBookkeeping([root, field, key]: Path): boolean {
  if (root !== 'metadata') return false;
  const isHash = field === 'annotations' && typeof key === 'string' && isHashAnnotation(key);
  return isHash || field === 'resourceVersion' || field === 'generation' || field === 'managedFields';
}

/** The empty path stands for an object that came or went. */
export function pathsOf({ before, after }: Transition): Path[] {
  const paths: Path[] = [];
  for (const path of changedPaths(before, after))
    if (!isBookkeeping(path) && paths.push(path) === MAX_PATHS) break;
  return paths;
}

/** The answer to a write may hold others' changes too, and a projection may hide ours. */
export function writtenPaths(rewrite: Rewrite): Path[] {
  const { body, after } = rewrite;
  if (!isRecord(body)) return pathsOf(rewrite);
  const paths = pathsOf(rewrite).filter(
    (path) =>
      !after ||
      valueAtPath(body, valueAtPath(after, path) === undefined ? path.slice(0, 1) : path) !== undefined,
  );
  const roots = Object.keys(body).filter((field) => !['apiVersion', 'kind', 'metadata'].includes(field));
  return paths.length > 0 ? paths : roots.map((field) => [field]);
}

/** Data flows from an object's content to its metadata, and from both to its status. */
export const CONTENT = 0;

export function stageOf(paths: readonly Path[]): number {
  return Math.min(...paths.map(([root]) => (root === 'status' ? 2 : root === 'metadata' ? 1 : CONTENT)));
}

/** Only a write to the very object that woke the reconcile is suspect. Following another object is the job. */
export function suspicionOf({ causes, hasOnlyCause, gapMs, rewrites }: Reconciled): Suspicion | undefined {
  for (const rewrite of rewrites) {
    const isAbout = (change: Transition): boolean => isSameObject(change, rewrite);
    const heard = causes.filter(isAbout).flatMap(pathsOf);
    if (heard.length === 0) continue;
    const paths = writtenPaths(rewrite);
    // Making an object undoes its deletion, and the other way round. Neither undoes, or is undone by, an edit.
    const undone = paths.filter((path) =>
      heard.some((other) => overlap(path, other) && (path.length === 0) === (other.length === 0)),
    );
    const found = { rewrite, paths, heard };
    if (undone.length > 0)
      return { rewrite, paths: undone, patience: 10, explanation: 'each write is undone' };
    if (!rewrite.after || !hasOnlyCause(isAbout) || stageOf(heard) < stageOf(paths)) continue;
    if (stageOf(paths) === CONTENT && stageOf(heard) > CONTENT && gapMs < ANSWER_MS)
      return { ...found, patience: 10, explanation: 'each reconcile writes a new value' };
    if (gapMs < ECHO_MS)
      return { ...found, patience: 100, mayBeBusy: true, explanation: 'each write is answered by another' };
  }
  return undefined;
}

/** Whether the object of a loop has again changed, and again been written at the same paths. */
export function goesOn(
  { rewrite: earlier, paths = [], heard, mayBeBusy }: Suspicion,
  causes: readonly Transition[],
  rewrites: readonly Rewrite[],
): boolean {
  if (!earlier || !heard || mayBeBusy || !causes.some((cause) => isSameObject(cause, earlier))) return false;
  return rewrites
    .filter((rewrite) => isSameObject(rewrite, earlier))
    .flatMap(writtenPaths)
    .some((path) => paths.some((other) => overlap(path, other)));
}
