import { isList, jsonEqual, valueAt } from '@evenkeel/runtime';
import type { Check, Problems } from './rules';

// Each gives `path: cause`. A cause starts with the server's own words for its kind, which become its `reason`.

export const required = (path: string, why?: string): string =>
  `${path}: Required value${why ? `: ${why}` : ''}`;

export const forbidden = (path: string, why: string): string => `${path}: Forbidden: ${why}`;

export const wrong = (path: string, value: unknown, why: string): string =>
  `${path}: Invalid value: ${JSON.stringify(value ?? null)}: ${why}`;

export function checked(path: string, value: unknown, check: Check): Problems {
  if (isList(value)) return value.map((item, i) => checked(`${path}[${i}]`, item, check));
  const cause = value === undefined ? undefined : check(value);
  return cause && `${path}: ${cause}`;
}

/** `field` is where an item has the value. Items without one do not count. */
export function repeated(path: string, values: readonly unknown[] = [], field = ''): Problems {
  return values.map(
    (value, i) =>
      value !== undefined &&
      values.indexOf(value) < i &&
      `${path}[${i}]${field && `.${field}`}: Duplicate value: ${JSON.stringify(value)}`,
  );
}

/** Forbids each of the fields that is set. */
export function noneOf<T extends object>(
  value: T | undefined,
  names: readonly (keyof T & string)[],
  why: string,
): Problems {
  return names.map((name) => value?.[name] !== undefined && forbidden(name, why));
}

export function flat(problems: Problems, found: string[] = []): string[] {
  if (typeof problems === 'object') for (const problem of problems) flat(problem, found);
  else if (problems) found.push(problems);
  return found;
}

/** Puts problems below a path. One with an empty path is about that place itself. */
export function within(path: string, problems: Problems): string[] {
  return flat(problems).map((problem) =>
    path && !/^[:[]/.test(problem) ? `${path}.${problem}` : path + problem,
  );
}

export function eachOf<T>(path: string, items: readonly T[] = [], judge: (item: T) => Problems): Problems {
  return items.map((item, i) => within(`${path}[${i}]`, judge(item)));
}

export function hasChanged(value: unknown, old: unknown, path: string): boolean {
  const steps = path.split('.');
  return !jsonEqual(valueAt(value, ...steps), valueAt(old, ...steps));
}

/** The client tells an immutable field by these words. */
export function unchanged(value: unknown, old: unknown, paths: readonly string[]): Problems {
  return paths.map((path) => hasChanged(value, old, path) && `${path}: Invalid value: field is immutable`);
}
