import type { CustomResourceDefinition, Manifest } from '@evenkeel/runtime';
import { che } from './che';
import type { CatalogEntry } from './entry';
import { inflightCheck } from './inflight-check';
import { installer } from './installer';
import { webhookConfig } from './webhook-config';
import { workspace } from './workspace';

const CATALOG: readonly CatalogEntry[] = [workspace, webhookConfig, inflightCheck, installer, che];

export const CONTROLLER_NAMES = CATALOG.map(({ name }) => name);

/** The installer needs wide rights, and `che` would compete with a running che-operator. */
export const DEFAULT_CONTROLLER_NAMES = [workspace, webhookConfig, inflightCheck].map(({ name }) => name);

export function chooseControllers(names: readonly string[]): CatalogEntry[] {
  const unknown = names.find((name) => !CONTROLLER_NAMES.includes(name));
  if (unknown !== undefined)
    throw new Error(`this version has no controller "${unknown}"; it has: ${CONTROLLER_NAMES.join(', ')}`);
  return CATALOG.filter(({ name }) => names.includes(name));
}

/** Each once, though several controllers may need it. Those that the installer brings are left to it. */
export function crdsOf(entries: readonly CatalogEntry[]): Manifest<CustomResourceDefinition>[] {
  const installed = entries.includes(installer) ? workspace.crds().map(({ metadata }) => metadata.name) : [];
  const crds = entries
    .flatMap((entry) => entry.crds())
    .filter(({ metadata }) => !installed.includes(metadata.name));
  return [...new Map(crds.map((crd) => [crd.metadata.name, crd])).values()];
}
