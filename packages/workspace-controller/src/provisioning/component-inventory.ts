import { kubernetesComponents, unlessThrowing } from '@evenkeel/devfile/internal';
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
import { failingAs } from '../status/outcome';
import { lastDevfile } from '../storage/deployed';
import type { Reconcile } from '../workspace/reconcile';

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
export function isComponentOf({ id, workspace }: Reconcile, object: KubeObject): boolean {
  const { labels } = object.metadata;
  return labels?.[Label.id] === id && isOwnedBy(object, workspace) && !controllerOf(object);
}

function entriesOf({ workspace }: Reconcile, template: Template): Entry[] {
  return kubernetesComponents(workspace, template).map(({ component, object }) => {
    const { attributes } = template.components?.find(({ name }) => name === component) ?? {};
    const { apiVersion, kind, metadata } = object;
    const source = stringAt(attributes, Attribute.importedBy) ?? component;
    return { apiVersion, kind, name: metadata.name ?? '', source };
  });
}

function recorded(reconcile: Reconcile): Entry[] {
  const entries = tryParseJson(reconcile.annotation(INVENTORY) ?? '');
  return (isList(entries) ? entries : []).map((entry) => {
    const text = (field: keyof Entry): string => stringAt(entry, field) ?? '';
    return { apiVersion: text('apiVersion'), kind: text('kind'), name: text('name'), source: text('source') };
  });
}

/** For a workspace that was last started without an inventory. */
function lastFlattened(reconcile: Reconcile): Entry[] {
  if (reconcile.annotation(INVENTORY)) return [];
  // What could not be read was never made.
  return (
    unlessThrowing(() => entriesOf(reconcile, lastDevfile(reconcile, 'deployByDefault: true') ?? {})) ?? []
  );
}

async function settle(reconcile: Reconcile, had: readonly Entry[], wanted: readonly Entry[]): Promise<void> {
  const { client } = reconcile;
  const keyOf = ({ apiVersion, kind, name }: Entry): string =>
    [apiVersion.split('/').at(-2), kind, name].join();
  const kept = new Set(wanted.map(keyOf));
  // A claim holds files, so it stays until its workspace is deleted.
  const obsolete = had.filter(
    (it) => it.name && !kept.has(keyOf(it)) && it.kind !== PersistentVolumeClaim.kind,
  );
  for (const { name, ...type } of obsolete) {
    const kind = await componentKind(client, type);
    if (typeof kind !== 'object') continue;
    const object = await client.get(kind, reconcile.named(name));
    if (object && isComponentOf(reconcile, object))
      await client.delete(kind, object, { propagation: 'Background' });
  }
  await reconcile.edit({ [INVENTORY]: wanted.length > 0 ? JSON.stringify(wanted) : null });
}

/** Deletes the objects that have left the devfile, and lists the others before they are made. */
export function updateInventory(reconcile: Reconcile, template: Template): Promise<void> {
  return failingAs('Error removing workspace Kubernetes components', () =>
    settle(reconcile, [...recorded(reconcile), ...lastFlattened(reconcile)], entriesOf(reconcile, template)),
  );
}

/** Components outlive a stop. Without its imports, a stopped workspace can tell only that a whole source has gone. */
export async function dropRemovedSources(reconcile: Reconcile): Promise<void> {
  const had = recorded(reconcile);
  if (had.length === 0 || reconcile.usesDefaultTemplate) return;
  const sources = new Set(partsOf(reconcile.workspace.spec).map(({ name }) => name));
  await settle(
    reconcile,
    had,
    had.filter(({ source }) => sources.has(source)),
  );
}
