import { tryParseJson, valueAt } from '../object/json';

/** The list holds no other list, so it ends at the first bracket outside a string. */
const MANAGED_FIELDS = /"managedFields":\[[^"[\]]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]]*)*\]/;
/** Longer text could exhaust the stack of the pattern's matcher. */
const MAX_SEARCHED_LENGTH = 2 ** 20;
const SKIPPED = 0;

/**
 * Parses text that holds an object at `path`, for a caller that will drop its `managedFields`. They
 * cost as much to parse as all the rest, so a placeholder may stand where they were.
 */
export function parseSkippingManagedFields(text: string, ...path: string[]): unknown {
  const found = text.length <= MAX_SEARCHED_LENGTH && MANAGED_FIELDS.exec(text);
  if (!found) return tryParseJson(text);
  const rest = text.slice(found.index + found[0].length);
  const value = tryParseJson(`${text.slice(0, found.index)}"managedFields":${SKIPPED}${rest}`);
  // Otherwise the match was some other field of that name, which is the user's data.
  return valueAt(value, ...path, 'metadata', 'managedFields') === SKIPPED ? value : tryParseJson(text);
}
