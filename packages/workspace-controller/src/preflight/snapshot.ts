import {
  type Client,
  type KubeObject,
  messageOf,
  NotFoundError,
  type Source,
  type View,
} from '@evenkeel/runtime';
import { isUnserved, kindId, listView, viewOf } from '@evenkeel/runtime/internal';

type ByNamespace = Map<string, KubeObject[]>;

/** What the controller's caches would hold, from one list of each view. */
export class Snapshot {
  private constructor(private readonly views: ReadonlyMap<View, ByNamespace | undefined>) {}

  /** Throws if a view cannot be listed: without it, any verdict would be a guess. */
  static async take(client: Client, views: readonly View[], watched?: readonly string[]): Promise<Snapshot> {
    const entries = [...new Set(views)].map(
      async (view) => [view, await load(client, view, watched)] as const,
    );
    return new Snapshot(new Map(await Promise.all(entries)));
  }

  /** As in a controller, a kind stands for its declared view. */
  viewFor(source: Source): View {
    const view = viewOf(source);
    const declared = this.views.has(view) ? view : this.viewsOf(view.kind)[0];
    if (!declared) throw new TypeError(`${String(view)} is not declared`);
    return declared;
  }

  viewsOf(kind: View['kind']): View[] {
    return [...this.views.keys()].filter((view) => kindId(view.kind) === kindId(kind));
  }

  serves(view: View): boolean {
    return this.views.get(view) !== undefined;
  }

  objects(view: View, namespace?: string): readonly KubeObject[] {
    const objects = this.views.get(view);
    return namespace && view.kind.scope === 'Namespaced'
      ? (objects?.get(namespace) ?? [])
      : [...(objects?.values() ?? [])].flat();
  }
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
    const objects: ByNamespace = new Map();
    for (const scope of scopes ?? [{}]) {
      for (const object of await listView(client, view, scope)) {
        const { namespace = '' } = object.metadata;
        if (!objects.has(namespace)) objects.set(namespace, []);
        objects.get(namespace)?.push(object);
      }
    }
    return objects;
  } catch (cause) {
    if (view.optional && (await isUnserved(client, view.kind, cause))) return undefined;
    const hint = cause instanceof NotFoundError ? '; is its CRD installed?' : '';
    throw new Error(`cannot list ${view.kind.plural}: ${messageOf(cause)}${hint}`, { cause });
  }
}
