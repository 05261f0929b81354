import { isRecord } from './json';

/** Every key of a type, so that the compiler notices a list that has fallen behind. */
export type KnownKeys<T> = Readonly<Record<keyof T, true>>;

/** TypeScript lets a spread or a returned value have more than its type names, and that would do nothing in silence. */
export function unknownKeyIn(value: unknown, known: object): string | undefined {
  const key = isRecord(value)
    ? Object.keys(value).find((one) => value[one] !== undefined && !Object.hasOwn(known, one))
    : undefined;
  return key && `the unknown key "${key}"; it may have ${Object.keys(known).join(', ')}`;
}

export function assertKnownKeys(what: string, value: unknown, known: object): void {
  const problem = unknownKeyIn(value, known);
  if (problem) throw new TypeError(`${what} was given ${problem}`);
}
