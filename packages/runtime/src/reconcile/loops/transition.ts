import { isHashAnnotation } from '../../client/server-side-apply/manifest-hash';
import { type Kind, kindId } from '../../kind/kind';
import { changedPaths, type Path, valueAtPath } from '../../object/changed-paths';
import { isRecord } from '../../object/json';
import type { KubeObject } from '../../object/object';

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

const MAX_PATHS = 50;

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
