import { groupBy } from '@evenkeel/devfile/internal';
import { type Client, type KubeObject, messageOf, NotFoundError, type View } from '@evenkeel/runtime';
import { isUnserved, listView } from '@evenkeel/runtime/internal';

type ByNamespace = Map<string, KubeObject[]>;

/** What the controller's caches would hold, from one list of each view. One that is not served has no objects. */
export type Snapshot = ReadonlyMap<View, ByNamespace | undefined>;

/** Throws if a view cannot be listed: without it, any verdict would be a guess. */
export async function takeSnapshot(
  client: Client,
  views: readonly View[],
  watched?: readonly string[],
): Promise<Snapshot> {
  const entries = [...new Set(views)].map(async (view) => [view, await load(client, view, watched)] as const);
  return new Map(await Promise.all(entries));
}

async function load(
  client: Client,
  view: View,
  watched?: readonly string[],
): Promise<ByNamespace | undefined> {
  const scopes =
    view.kind.scope === 'Namespaced' && !view.namespaces
      ? watched?.map((namespace) => ({ namespace }))
      : undefined;
  try {
    const objects: KubeObject[][] = [];
    for (const scope of scopes ?? [{}]) objects.push(await listView(client, view, scope));
    return groupBy(objects.flat(), ({ metadata }) => metadata.namespace ?? '');
  } catch (cause) {
    if (view.optional && (await isUnserved(client, view.kind, cause))) return undefined;
    const hint = cause instanceof NotFoundError ? '; is its CRD installed?' : '';
    throw new Error(`cannot list ${view.kind.plural}: ${messageOf(cause)}${hint}`, { cause });
  }
}
