import { keyOf, type Kind, type KubeObject, type ObjectRef } from '@evenkeel/runtime';
import { deepFreeze, resourceName } from '@evenkeel/runtime/internal';
import type { AsVersion } from '../schema/schema';

/** One write. A deletion has no `after`, a creation no `before`. */
export interface Change {
  readonly kind: Kind;
  readonly revision: number;
  readonly before?: KubeObject;
  readonly after?: KubeObject;
}

export interface Entry {
  readonly kind: Kind;
  readonly object: KubeObject;
}

export function atRevision(object: KubeObject, revision: number): KubeObject {
  return { ...object, metadata: { ...object.metadata, resourceVersion: String(revision) } };
}

/** How the objects of a custom kind get from one of its versions to another. */
export interface Converter {
  /** The `apiVersion` at which they are stored. */
  readonly stored: string;
  convert(object: KubeObject, apiVersion: string): KubeObject;
  readonly withSchema: AsVersion;
}

export interface ServedKind extends Kind {
  readonly converter?: Converter;
}

export function asVersion({ apiVersion, converter }: ServedKind, object: KubeObject): KubeObject {
  if (object.apiVersion === apiVersion) return object;
  return deepFreeze(converter?.convert(object, apiVersion) ?? { ...object, apiVersion });
}

function keyIn(kind: Kind, ref: ObjectRef): string {
  const key = keyOf(ref);
  return kind.scope === 'Cluster' ? key.slice(key.indexOf('/') + 1) : key;
}

/** Plays etcd's part: frozen objects by key, one revision counter, and the history of changes. */
export class Store {
  /** Zero is not a version: to a watch it means "any". */
  revision = 1;
  private readonly tables = new Map<string, Map<string, Entry>>();
  private readonly history: Change[] = [];
  private readonly listeners = new Set<(change: Change) => void>();

  get(kind: Kind, ref: ObjectRef): KubeObject | undefined {
    const entry = this.table(kind).get(keyIn(kind, ref));
    return entry && asVersion(kind, entry.object);
  }

  /** In the order of their keys. */
  list(kind: Kind): KubeObject[] {
    return [...this.table(kind)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, { object }]) => asVersion(kind, object));
  }

  all(): Entry[] {
    return [...this.tables.values()].flatMap((table) => [...table.values()]);
  }

  put(kind: ServedKind, object: KubeObject): KubeObject {
    const before = this.table(kind).get(keyIn(kind, object))?.object;
    const stored = asVersion({ ...kind, apiVersion: kind.converter?.stored ?? kind.apiVersion }, object);
    const after = deepFreeze(atRevision(stored, ++this.revision));
    this.table(kind).set(keyIn(kind, object), { kind, object: after });
    this.publish({ kind, revision: this.revision, before, after });
    return asVersion(kind, after);
  }

  remove(kind: Kind, ref: ObjectRef): void {
    const before = this.table(kind).get(keyIn(kind, ref))?.object;
    if (this.table(kind).delete(keyIn(kind, ref))) this.publish({ kind, revision: ++this.revision, before });
  }

  changesSince(revision: number): Change[] {
    return this.history.filter((change) => change.revision > revision);
  }

  /** Returns a function that unsubscribes. */
  subscribe(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private table(kind: Kind): Map<string, Entry> {
    const table = this.tables.get(resourceName(kind)) ?? new Map<string, Entry>();
    this.tables.set(resourceName(kind), table);
    return table;
  }

  private publish(change: Change): void {
    this.history.push(change);
    for (const listener of this.listeners) listener(change);
  }
}
