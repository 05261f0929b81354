import { isList, isRecord } from '../object/json';

const INT64_LIMIT = 2 ** 63;

function findRounded(value: unknown): string | undefined {
  if (typeof value === 'number') {
    return Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= INT64_LIMIT ? '' : undefined;
  }
  if (!isList(value) && !isRecord(value)) return undefined;
  for (const key of Object.keys(value)) {
    const path = findRounded(Reflect.get(value, key));
    if (path !== undefined) return `.${key}${path}`;
  }
  return undefined;
}

/** `JSON.parse` rounds an int64 beyond 2^53. Writing such a number back would silently change it. */
export function assertExactNumbers(body: unknown): void {
  const path = findRounded(body);
  if (path === undefined) return;
  throw new RangeError(
    `${path.slice(1)} holds an integer beyond 2^53, which this write would round; patch only the fields that change`,
  );
}
