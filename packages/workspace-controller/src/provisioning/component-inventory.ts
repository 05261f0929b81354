import { kubernetesComponents } from '@evenkeel/devfile';
import { FLATTENED_DEVFILE, readTemplate } from '@evenkeel/devfile/internal';
import { Attribute, Label, type Template } from '@evenkeel/devworkspace-api';
import { componentKind, partsOf } from '@evenkeel/devworkspace-api/internal';
import {
  controllerOf,
  isList,
  isOwnedBy,
  type KubeObject,
  PersistentVolumeClaim,
  stringAt,
} from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { configMaps } from '../cluster/views';
import type { Pass } from '../workspace/scope';
import { failingAs } from '../status/outcome';

/** On the workspace: where to look for its components, whose kinds the manager may not list. It proves nothing. */
const INVENTORY = 'evenkeel.dev/components';

interface Entry {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  /** The component, or the import that brought it. */
  readonly source: string;
}

/** What the manager generates for a workspace has it as its controller. A component is only owned. */
export function isComponentOf({ id, workspace }: Pass, object: KubeObject): boolean {
  const { labels } = object.metadata;
  return labels?.[Label.id] === id && isOwnedBy(object, workspace) && !controllerOf(object);
}

function entriesOf({ workspace }: Pass, template: Template): Entry[] {
  return kubernetesComponents(workspace, template).map(({ component, object }) => {
    const { attributes } = template.components?.find(({ name }) => name === component) ?? {};
    const { apiVersion, kind, metadata } = object;
    return {
      apiVersion,
      kind,
      name: metadata.name ?? '',
      source: stringAt(attributes, Attribute.importedBy) ?? component,
    };
  });
}

function recorded(pass: Pass): Entry[] {
  const entries = tryParseJson(pass.annotation(INVENTORY) ?? '');
  return (isList(entries) ? entries : []).map((entry) => {
    const [apiVersion = '', kind = '', name = '', source = ''] = ['apiVersion', 'kind', 'name', 'source'].map(
      (field) => stringAt(entry, field),
    );
    return { apiVersion, kind, name, source };
  });
}

/** For a workspace that was last started without an inventory. */
function lastFlattened(pass: Pass): Entry[] {
  const text = pass.cache.get(configMaps, pass.named(`${pass.id}-metadata`))?.data?.[FLATTENED_DEVFILE];
  if (pass.annotation(INVENTORY) !== undefined || !text?.includes('deployByDefault: true')) return [];
  try {
    return entriesOf(pass, readTemplate(text));
  } catch (error) {
    pass.context.log.debug('Could not read the devfile of the last start', { error });
    return [];
  }
}

async function settle(pass: Pass, had: readonly Entry[], wanted: readonly Entry[]): Promise<void> {
  const { client } = pass;
  const keyOf = ({ apiVersion, kind, name }: Entry): string =>
    [apiVersion.split('/').at(-2), kind, name].join();
  const kept = new Set(wanted.map(keyOf));
  // A claim holds files, so it stays until its workspace is deleted.
  const obsolete = had.filter(
    (it) => it.name && !kept.has(keyOf(it)) && it.kind !== PersistentVolumeClaim.kind,
  );
  for (const { name, ...type } of obsolete) {
    const kind = await componentKind(client, { ...type, metadata: {} });
    const object = kind?.scope === 'Namespaced' ? await client.get(kind, pass.named(name)) : undefined;
    if (kind && object && isComponentOf(pass, object))
      await client.delete(kind, object, { propagation: 'Background' });
  }
  await pass.edit({ [INVENTORY]: wanted.length > 0 ? JSON.stringify(wanted) : null });
}

/** Deletes the objects that have left the devfile, and lists the others before they are made. */
export function updateInventory(pass: Pass, template: Template): Promise<void> {
  return failingAs('Error removing workspace Kubernetes components', () =>
    settle(pass, [...recorded(pass), ...lastFlattened(pass)], entriesOf(pass, template)),
  );
}

/** Components outlive a stop. Without its imports, a stopped workspace can tell only that a whole source has gone. */
export async function dropRemovedSources(pass: Pass): Promise<void> {
  const had = recorded(pass);
  if (had.length === 0 || pass.usesDefaultTemplate) return;
  const sources = new Set(partsOf(pass.workspace.spec).map(({ name }) => name));
  await settle(
    pass,
    had,
    had.filter(({ source }) => sources.has(source)),
  );
}
