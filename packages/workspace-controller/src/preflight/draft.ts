import {
  type Cache,
  type CacheListOptions,
  type Index,
  keyOf,
  type KubeObject,
  matchesLabels,
  type ObjectRef,
  type Source,
} from '@evenkeel/runtime';
import { keysIn, nameOf, seenThrough, viewOf } from '@evenkeel/runtime/internal';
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
    const view = this.snapshot.viewFor(source);
    const listed = this.snapshot
      .objects(view, namespace)
      .filter((object) => !this.written.has(idOf(object, object)));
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
    return this.snapshot.serves(this.snapshot.viewFor(source));
  }

  sees(): boolean {
    return true;
  }
}
