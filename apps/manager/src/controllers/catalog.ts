import type { CatalogEntry } from './entry';
import { workspace } from './workspace';

const CATALOG: readonly CatalogEntry[] = [workspace];

export const CONTROLLER_NAMES = CATALOG.map(({ name }) => name);

export function chooseControllers(names: readonly string[]): CatalogEntry[] {
  const unknown = names.find((name) => !CONTROLLER_NAMES.includes(name));
  if (unknown !== undefined)
    throw new Error(`this version has no controller "${unknown}"; it has: ${CONTROLLER_NAMES.join(', ')}`);
  return CATALOG.filter(({ name }) => names.includes(name));
}
