/** Groups in order of first appearance. `Map.groupBy` needs Node 21. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** The values that occur more than once. */
export function repeated(values: readonly string[]): string[] {
  return [...groupBy(values, String)].filter(([, group]) => group.length > 1).map(([value]) => value);
}

/** Sorts by code unit, so that the result does not depend on the locale. */
export function sortBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

/** Drops the fields that are undefined or empty lists, as the API server would. */
export function compact<T extends object>(object: T): T;
export function compact(object: object): object {
  const isSet = (value: unknown): boolean =>
    value !== undefined && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(object).filter(([, value]) => isSet(value)));
}
