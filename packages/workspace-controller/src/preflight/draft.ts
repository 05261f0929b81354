import {
  type Cache,
  type CacheListOptions,
  type Index,
  keyOf,
  type KubeObject,
  matchesLabels,
  type ObjectRef,
  type Source,
  type View,
} from '@evenkeel/runtime';
import { keysIn, kindId, nameOf, seenThrough, viewOf } from '@evenkeel/runtime/internal';
import type { Snapshot } from './snapshot';

type Type = Pick<KubeObject, 'apiVersion' | 'kind'>;

const idOf = ({ apiVersion, kind }: Type, ref: ObjectRef): string =>
  `${apiVersion} ${kind} ${keyOf(nameOf(ref))}`;

/** The cluster as one rehearsal has left it: the snapshot, under that rehearsal's writes. */
export class Draft implements Cache {
  /** Undefined stands for a deleted object. */
  private readonly written = new Map<string, KubeObject | undefined>();

  constructor(private readonly snapshot: Snapshot) {}

  put<T extends KubeObject>(object: T): T {
    this.written.set(idOf(object, object), object);
    return object;
  }

  remove(kind: Type, ref: ObjectRef): void {
    this.written.set(idOf(kind, ref), undefined);
  }

  /** Undefined if the rehearsal has not touched the object. */
  writeOf(kind: Type, ref: ObjectRef): { readonly object?: KubeObject } | undefined {
    return this.written.has(idOf(kind, ref)) ? { object: this.written.get(idOf(kind, ref)) } : undefined;
  }

  get<T extends KubeObject>(source: Source<T>, ref: ObjectRef): T | undefined {
    const { name, namespace } = nameOf(ref);
    return this.list(source, { namespace }).find(({ metadata }) => metadata.name === name);
  }

  list<T extends KubeObject>(source: Source<T>, { namespace, labels = {} }: CacheListOptions = {}): T[] {
    const view = this.viewFor(source);
    const all = this.snapshot.get(view);
    const lists =
      namespace && view.kind.scope === 'Namespaced'
        ? [all?.get(namespace) ?? []]
        : [...(all?.values() ?? [])];
    const listed = lists.flat().filter((object) => !this.written.has(idOf(object, object)));
    const written = [...this.written.values()]
      .flatMap((object) => (object && view.kind.is(object) ? (seenThrough(view, object) ?? []) : []))
      .filter(({ metadata }) => !namespace || (metadata.namespace ?? namespace) === namespace);
    return [...listed, ...written].filter(
      (object): object is T => viewOf(source).holds(object) && matchesLabels(labels, object.metadata.labels),
    );
  }

  lookup<T extends KubeObject>(index: Index<T>, key: string, options?: CacheListOptions): T[] {
    return this.list(index.view, options).filter((object) => keysIn(index, object).includes(key));
  }

  has<T extends KubeObject>(index: Index<T>, key: string, options?: CacheListOptions): boolean {
    return this.lookup(index, key, options).length > 0;
  }

  serves(source: Source): boolean {
    return this.snapshot.get(this.viewFor(source)) !== undefined;
  }

  sees(): boolean {
    return true;
  }

  /** As in a controller, a kind stands for its declared view. */
  private viewFor(source: Source): View {
    const view = viewOf(source);
    if (this.snapshot.has(view)) return view;
    const declared = [...this.snapshot.keys()].find(({ kind }) => kindId(kind) === kindId(view.kind));
    if (!declared) throw new TypeError(`${String(view)} is not declared`);
    return declared;
  }
}
