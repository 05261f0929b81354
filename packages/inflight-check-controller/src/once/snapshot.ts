import {
  type Cache,
  type CacheListOptions,
  type Client,
  type Index,
  keyOf,
  type KubeObject,
  type ListOptions,
  matchesLabels,
  messageOf,
  type ObjectRef,
  type Source,
  type View,
} from '@evenkeel/runtime';
import { isUnserved, keysIn, listView, nameOf, viewOf } from '@evenkeel/runtime/internal';
import { podsByNode } from '../cluster/pods';

/** Up to this many nodes, a request for each one's pods is cheaper than one for all pods. */
const FEW_NODES = 20;

/**
 * A cache for one run, which lists only what the checks turn out to read. A read of something not
 * yet listed comes back empty and is noted: call `load`, and run the checks again.
 */
export class Snapshot implements Cache {
  /** The lists that failed. They read as empty, and `sees` says so. */
  readonly errors: string[] = [];
  private readonly unseen = new Set<View>();
  private readonly objects = new Map<View, ReadonlyMap<string, KubeObject> | 'not served'>();
  private readonly indexes = new Map<Index, Map<string, KubeObject[]>>();
  private readonly podsOfNode = new Map<string, KubeObject[]>();
  private readonly missedViews = new Set<View>();
  private readonly missedNodes = new Set<string>();

  constructor(
    private readonly client: Client,
    private readonly signal: AbortSignal | undefined,
  ) {}

  get<T extends KubeObject>(source: Source<T>, ref: ObjectRef): T | undefined {
    const view = viewOf(source);
    const object = this.read(view)?.get(view.kind.scope === 'Cluster' ? nameOf(ref).name : keyOf(ref));
    return object && view.holds(object) ? object : undefined;
  }

  list<T extends KubeObject>(source: Source<T>, { namespace, labels = {} }: CacheListOptions = {}): T[] {
    const view = viewOf(source);
    return [...(this.read(view)?.values() ?? [])]
      .filter(({ metadata }) => !namespace || (metadata.namespace ?? namespace) === namespace)
      .filter((object): object is T => view.holds(object) && matchesLabels(labels, object.metadata.labels));
  }

  has<T extends KubeObject>(index: Index<T>, key: string, options?: CacheListOptions): boolean {
    return this.lookup(index, key, options).length > 0;
  }

  lookup<T extends KubeObject>(index: Index<T>, key: string, { namespace }: CacheListOptions = {}): T[] {
    const isByNode = Object.is(index, podsByNode) && !this.objects.has(index.view);
    if (isByNode && !this.podsOfNode.has(key)) this.missedNodes.add(key);
    const found = (isByNode ? this.podsOfNode : this.indexed(index))?.get(key) ?? [];
    const isInside = ({ metadata }: KubeObject): boolean =>
      !namespace || (metadata.namespace ?? namespace) === namespace;
    return found.filter(isInside).filter((object) => index.view.holds(object));
  }

  serves(source: Source): boolean {
    return this.read(viewOf(source)) !== undefined;
  }

  sees(source: Source): boolean {
    return !this.unseen.has(viewOf(source));
  }

  /** Lists what was missed. False if nothing was, which makes the last results final. */
  async load(): Promise<boolean> {
    if (this.missedNodes.size > FEW_NODES) this.missedViews.add(podsByNode.view);
    const views = [...this.missedViews];
    const nodes = this.missedViews.has(podsByNode.view) ? [] : [...this.missedNodes];
    this.missedViews.clear();
    this.missedNodes.clear();
    await Promise.all([
      ...views.map(async (view) => {
        const objects = await this.fetch(view);
        this.objects.set(
          view,
          objects ? new Map(objects.map((object) => [keyOf(object), object])) : 'not served',
        );
      }),
      ...nodes.map(async (name) => {
        this.podsOfNode.set(
          name,
          (await this.fetch(podsByNode.view, { fields: { 'spec.nodeName': name } })) ?? [],
        );
      }),
    ]);
    return views.length + nodes.length > 0;
  }

  private async fetch(view: View, options?: ListOptions): Promise<KubeObject[] | undefined> {
    try {
      return await listView(this.client, view, { ...options, signal: this.signal });
    } catch (error) {
      this.signal?.throwIfAborted();
      if (view.optional && (await isUnserved(this.client, view.kind, error, this.signal))) return undefined;
      this.unseen.add(view);
      const problem = `cannot list ${view.kind.plural}, so the findings may be incomplete: ${messageOf(error)}`;
      if (!this.errors.includes(problem)) this.errors.push(problem);
      return [];
    }
  }

  private read(view: View): ReadonlyMap<string, KubeObject> | undefined {
    const objects = this.objects.get(view);
    if (!objects) this.missedViews.add(view);
    return objects === 'not served' ? undefined : objects;
  }

  private indexed(index: Index): Map<string, KubeObject[]> | undefined {
    const objects = this.read(index.view);
    if (!objects || this.indexes.has(index)) return this.indexes.get(index);
    const buckets = new Map<string, KubeObject[]>();
    for (const object of objects.values()) {
      for (const key of keysIn(index, object)) {
        if (!buckets.has(key)) buckets.set(key, []);
        buckets.get(key)?.push(object);
      }
    }
    this.indexes.set(index, buckets);
    return buckets;
  }
}
