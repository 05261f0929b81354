import { isList, valueAt } from '@evenkeel/runtime';

function valuesAt(value: unknown, path: readonly string[]): unknown[] {
  if (isList(value)) return value.flatMap((item) => valuesAt(item, path));
  if (value === undefined || value === null) return [];
  const [field, ...rest] = path;
  return field === undefined ? [value] : valuesAt(valueAt(value, field), rest);
}

/** The first entry, `path` or `path=value`, that the patch sets. Paths pass through lists. */
export function violatedRestriction(patch: unknown, entries: readonly string[]): string | undefined {
  return entries.find((entry) => {
    const [path = '', ...rest] = entry.split('=');
    const values = valuesAt(patch, path.split('.'));
    return rest.length === 0
      ? values.length > 0
      : values.some(
          (value) => (typeof value === 'string' ? value : JSON.stringify(value)) === rest.join('='),
        );
  });
}
