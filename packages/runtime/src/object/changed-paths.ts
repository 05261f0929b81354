import { isList, isRecord, jsonEqual, ownValue } from './json';

/** Names of fields and indexes of items. It holds no value, so it may be logged. */
export type Path = readonly (string | number)[];

/** Where two JSON values differ. A part that only one of them has counts as one path. */
export function* changedPaths(before: unknown, after: unknown, path: Path = []): Generator<Path> {
  if (before === after) return;
  if (isRecord(before) && isRecord(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
      yield* changedPaths(ownValue(before, key), ownValue(after, key), [...path, key]);
  } else if (isList(before) && isList(after) && before.length === after.length) {
    for (const [index, item] of before.entries()) yield* changedPaths(item, after[index], [...path, index]);
  } else if (!jsonEqual(before, after)) {
    yield path;
  }
}

export function valueAtPath(root: unknown, path: Path): unknown {
  return path.reduce((value, step) => {
    if (typeof step === 'number') return isList(value) ? value[step] : undefined;
    return isRecord(value) ? ownValue(value, step) : undefined;
  }, root);
}

/** Whether one lies within the other. */
export function overlap(a: Path, b: Path): boolean {
  return a.every((step, index) => index >= b.length || step === b[index]);
}

/** As in `spec.containers[0].image`. */
export function formatPath(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .slice(1);
}
