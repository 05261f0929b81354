import { copyOf } from '../codec/json/copy';
import { type Kind, kindId } from '../kind/kind';
import { valueAt } from '../object/json';
import { type KubeObject, type Manifest, type ManifestMeta, withoutManagedFields } from '../object/object';
import {
  type FieldRequirement,
  type FieldSelector,
  formatFieldSelector,
  parseFieldSelector,
  satisfiesFields,
} from '../selector/fields';
import {
  formatLabelSelector,
  type LabelRequirement,
  type LabelSelector,
  parseLabelSelector,
  satisfiesLabels,
} from '../selector/labels';

/** Which objects of a kind a view holds. */
export interface ViewOptions<T> {
  /** Default: the namespaces that the manager watches. */
  readonly namespaces?: readonly string[];
  /** Holds only the object of this name, and asks for rights to no other. */
  readonly name?: string;
  readonly labels?: LabelSelector;
  readonly fields?: FieldSelector;
  /** A further filter, for what selectors cannot say. The server still sends what it drops. */
  readonly where?: (object: T) => boolean;
  /** The controller runs even while the kind is not served, and reads it as empty. */
  readonly optional?: boolean;
  /**
   * Reads every namespace, whichever the manager watches, and asks for the right to. Without that right the
   * controller still runs, on the watched namespaces or on none: ask `cache.sees` first. Default: false.
   */
  readonly wherePermitted?: boolean;
  /** Default: false. They are often a third of an object's size. */
  readonly keepManagedFields?: boolean;
  /**
   * For a `shardable` controller: a replica keeps only the objects of its own shards. A reconcile may then read it
   * only in its own object's namespace, sharded or not, and a task not at all. Default: false.
   */
  readonly shardLocal?: boolean;
}

/** What a projection may return. The object's type, identity and finalizers are added to it. */
type Projection = object & { readonly metadata?: ManifestMeta };

/** What marks a controller's children, for its `own` views to select by. */
export interface OwnLabel {
  readonly key: string;
  readonly value: string;
}

/** The part of a kind that a controller caches, as objects of type `T`. */
export class View<T extends KubeObject = KubeObject> {
  readonly namespaces: readonly string[] | undefined;
  readonly optional: boolean;
  /** @internal */
  readonly name: string | undefined;
  /** @internal */
  readonly wherePermitted: boolean;
  /** @internal */
  readonly shardLocal: boolean;
  /** @internal */
  readonly metadataOnly: boolean;
  /** @internal */
  readonly keepsManagedFields: boolean;
  /** Whether cached objects have all their fields, so that a write can be compared with them. @internal */
  readonly isWhole: boolean;
  /** @internal */
  readonly isProjected: boolean;
  /** Whether an object that it lacks may yet exist. @internal */
  readonly isSelective: boolean;
  /** Whether an object can leave it with nobody having edited it. @internal */
  readonly mayLetGo: boolean;
  /** Whether it came from `own`. @internal */
  readonly isOwn: boolean;
  /** @internal */
  readonly query: { readonly labelSelector: string; readonly fieldSelector: string };
  private readonly labels: readonly LabelRequirement[];
  private readonly fields: readonly FieldRequirement[];
  private readonly identity: readonly unknown[];

  /** @internal */
  constructor(
    readonly kind: Kind,
    private readonly options: AnyViewOptions,
  ) {
    const { namespaces, where, project, metadataOnly = false, keepManagedFields = false } = options;
    if (namespaces && kind.scope === 'Cluster')
      throw new TypeError(`${kind.kind} is cluster-scoped, so its view takes no namespaces`);
    if (namespaces?.includes('')) throw new TypeError(`The view of ${kind.kind} names an empty namespace`);
    if (namespaces && options.wherePermitted)
      throw new TypeError(`The view of ${kind.kind} takes \`namespaces\` or \`wherePermitted\`, not both`);
    this.wherePermitted = options.wherePermitted ?? false;
    this.namespaces = namespaces && [...new Set(namespaces)].sort();
    this.optional = options.optional ?? false;
    this.shardLocal = options.shardLocal ?? false;
    this.metadataOnly = metadataOnly;
    this.keepsManagedFields = keepManagedFields;
    this.isProjected = project !== undefined;
    this.isWhole = !metadataOnly && !this.isProjected;
    this.name = options.name;
    const named = this.name === undefined ? undefined : { 'metadata.name': this.name };
    this.fields = [...parseFieldSelector(options.fields), ...parseFieldSelector(named)];
    this.isOwn = options.own !== undefined;
    const { label } = options.own ?? {};
    this.labels = [options.labels, label && { [label.key]: label.value }].flatMap(parseLabelSelector);
    this.isSelective = this.labels.length + this.fields.length > 0 || where !== undefined;
    this.mayLetGo = where !== undefined || this.fields.some(({ path }) => path.startsWith('status.'));
    this.query = {
      labelSelector: formatLabelSelector(this.labels),
      fieldSelector: formatFieldSelector(this.fields),
    };
    const selection = JSON.stringify([
      kindId(kind),
      this.namespaces,
      this.wherePermitted,
      this.query,
      metadataOnly,
      keepManagedFields,
    ]);
    this.identity = [selection, where, project];
  }

  /** The same view, of one controller's children. Until that has declared it, their label is not known. @internal */
  ownedUnder(label: OwnLabel | undefined): View {
    return new View(this.kind, { ...this.options, own: { label } });
  }

  /** Identical views share an informer. Functions are identical only to themselves. @internal */
  isIdenticalTo(other: View): boolean {
    return this.identity.every((part, index) => part === other.identity[index]);
  }

  /** Narrows an object that came from this view to the view's type. */
  holds(object: KubeObject): object is T {
    return object.kind === this.kind.kind;
  }

  /** Whether the server would send this whole object to the view's watch. @internal */
  selects(object: KubeObject): boolean {
    return satisfiesLabels(this.labels, object.metadata.labels) && satisfiesFields(this.fields, object);
  }

  /** The same for a manifest, whose other fields the server may yet fill in. @internal */
  maySelect(manifest: Manifest): boolean {
    const given = this.fields.filter(({ path }) => valueAt(manifest, ...path.split('.')) !== undefined);
    return satisfiesLabels(this.labels, manifest.metadata.labels) && satisfiesFields(given, manifest);
  }

  /** A selected object as it is cached, or undefined if `where` drops it. @internal */
  shape(selected: KubeObject): KubeObject | undefined {
    const { where, project } = this.options;
    const whole = this.keepsManagedFields ? selected : withoutManagedFields(selected);
    const { apiVersion, kind, metadata } = whole;
    const object = this.metadataOnly ? { apiVersion, kind, metadata } : whole;
    if (where && !where(object)) return undefined;
    if (!project) return object;

    // Its parts are other objects' too, and a projection may well delete what it does not want.
    const projected = project(copyOf(object));
    const { name, namespace, uid, resourceVersion, creationTimestamp, deletionTimestamp } = metadata;
    const identity = { name, uid, resourceVersion, creationTimestamp };
    const optional = {
      ...(namespace && { namespace }),
      ...(deletionTimestamp && { deletionTimestamp }),
      // Without them, a controller would never see that its cleanup is due.
      ...(metadata.finalizers && { finalizers: metadata.finalizers }),
      // By them, a child that loses its label is traced to its owner.
      ...(this.isOwn && metadata.ownerReferences && { ownerReferences: metadata.ownerReferences }),
    };
    // Not spreads: on Node 20 they give each object a hidden class of its own, which doubles its size.
    return Object.assign({}, projected, {
      apiVersion,
      kind,
      metadata: Object.assign({}, projected.metadata, identity, optional),
    });
  }

  toString(): string {
    const selectors = Object.values(this.query).filter(Boolean).join(',');
    const text = selectors ? `${this.kind.kind}{${selectors}}` : this.kind.kind;
    return this.isOwn ? `own(${text})` : text;
  }
}

interface AnyViewOptions extends Omit<ViewOptions<KubeObject>, 'where'> {
  readonly metadataOnly?: boolean;
  readonly own?: { readonly label: OwnLabel | undefined };
  where?(this: void, object: KubeObject): boolean;
  project?(this: void, object: KubeObject): Projection;
}

/** A view, or a kind standing for its default view: every object, whole. */
export type Source<T extends KubeObject = KubeObject> = Kind<T> | View<T>;

/**
 * Narrows what is watched and cached. With `project`, only what it returns is kept, and a change to
 * anything else wakes nobody. With `metadataOnly`, the server sends nothing else.
 */
export function defineView<P extends Projection>(
  kind: Kind,
  options: ViewOptions<KubeObject> & {
    readonly metadataOnly: true;
    readonly project: (object: KubeObject) => P;
  },
): View<KubeObject & Readonly<P>>;
export function defineView<T extends KubeObject, P extends Projection>(
  kind: Kind<T>,
  options: ViewOptions<T> & { readonly project: (object: T) => P },
): View<KubeObject & Readonly<P>>;
export function defineView(
  kind: Kind,
  options: ViewOptions<KubeObject> & { readonly metadataOnly: true },
): View;
export function defineView<T extends KubeObject>(kind: Kind<T>, options?: ViewOptions<T>): View<T>;
export function defineView(kind: Kind, options: AnyViewOptions = {}): View {
  return new View(kind, options);
}

/** A pure memo: a kind's default view never changes, and reads ask for it often. */
const defaultViews = new WeakMap<Kind, View>();

export function viewOf<T extends KubeObject>(source: Source<T>): View<T>;
export function viewOf(source: Source): View {
  if (source instanceof View) return source;
  const view = defaultViews.get(source) ?? new View(source, {});
  defaultViews.set(source, view);
  return view;
}
