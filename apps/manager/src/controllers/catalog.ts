import type { Manifest } from '@evenkeel/runtime';
import type { CatalogEntry } from './entry';
import { inflightCheck } from './inflight-check';
import { webhookConfig } from './webhook-config';
import { workspace } from './workspace';

const CATALOG: readonly CatalogEntry[] = [workspace, webhookConfig, inflightCheck];

export const CONTROLLER_NAMES = CATALOG.map(({ name }) => name);

export function chooseControllers(names: readonly string[]): CatalogEntry[] {
  const unknown = names.find((name) => !CONTROLLER_NAMES.includes(name));
  if (unknown !== undefined)
    throw new Error(`this version has no controller "${unknown}"; it has: ${CONTROLLER_NAMES.join(', ')}`);
  return CATALOG.filter(({ name }) => names.includes(name));
}

/** Each once, though several controllers may need it. */
export function crdsOf(entries: readonly CatalogEntry[]): Manifest[] {
  const crds = entries.flatMap((entry) => entry.crds());
  return [...new Map(crds.map((crd) => [crd.metadata.name, crd])).values()];
}
