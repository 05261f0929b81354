import { NotCachedError } from '../cache/cache';
import type { Informer } from '../cache/informer';
import type { ChildRules, Target } from '../client/write-policy';
import { ConflictError, TerminalError } from '../errors';
import { type Kind, splitApiVersion } from '../kind/kind';
import { keyOf, type KubeObject, type Manifest } from '../object/object';
import { controllerReference, isOwnedBy } from '../object/owner';
import { labelValue } from '../selector/labels';
import type { DeclaredViews } from './declared-views';
import type { Strays } from './strays';

/** A view may let go of a child whose status says that it is done, so the status alone is no mistake. */
function holds({ view }: Informer, child: KubeObject): boolean {
  return [child, { ...child, status: undefined }].some((object) => {
    try {
      return view.selects(object) && view.shape(object) !== undefined;
    } catch {
      // The informer reports a function that throws.
      return true;
    }
  });
}

/** The objects of `owns` kinds that a reconcile makes for its object. */
export class Children implements ChildRules {
  private readonly wanted: Target[] = [];

  constructor(
    readonly owner: KubeObject,
    private readonly views: DeclaredViews,
    private readonly strays: Strays | undefined,
    private readonly assertMayWrite: () => void,
  ) {}

  want({ apiVersion, kind, metadata: { name, namespace } }: Target): void {
    // A copy, since a loop may use one manifest for several names.
    this.wanted.push({ apiVersion, kind, metadata: { name, namespace } });
  }

  /** At any version. A write that failed for want of a namespace spares its name in all. */
  wantedOf({ group, kind, scope }: Kind): (child: KubeObject) => boolean {
    const keys = new Set(
      this.wanted
        .filter((target) => target.kind === kind && splitApiVersion(target.apiVersion).group === group)
        .map((target) => (scope === 'Cluster' ? target.metadata.name : keyOf(target))),
    );
    return (child) => keys.has(keyOf(child)) || keys.has(child.metadata.name);
  }

  /** A manifest that lists its owners, even none, keeps them. */
  adopt<M extends Manifest>(kind: Kind, manifest: M): M {
    if (!this.views.declarations.owns(kind)) return manifest;
    if (manifest.metadata.ownerReferences) return this.label(kind, manifest);
    const { namespace } = this.owner.metadata;
    // The garbage collector would take an owner in another namespace for a deleted one.
    if (namespace && (kind.scope === 'Cluster' || manifest.metadata.namespace !== namespace))
      return this.withLabel(kind, manifest);
    const ownerReferences = [controllerReference(this.owner)];
    return this.withLabel(kind, { ...manifest, metadata: { ...manifest.metadata, ownerReferences } });
  }

  label<M extends Manifest>(kind: Kind, manifest: M, current?: KubeObject): M {
    const { key, value } = this.views.declarations.ownLabel;
    const isOurs = isOwnedBy(manifest, this.owner) || labelValue(current?.metadata.labels, key) === value;
    return isOurs ? this.withLabel(kind, manifest) : manifest;
  }

  assertSeen(existing: KubeObject): void {
    if (this.strays?.hasLeft(this.owner, existing))
      throw new ConflictError(`${existing.kind} ${keyOf(existing)} has just left its view`, 409, 'Conflict');
  }

  seemsFollowed(kind: Kind, child: Manifest): boolean {
    return (
      !this.isChild(kind, child) ||
      this.watching(kind, child).some(({ store, view }) => store.get(keyOf(child)) ?? view.maySelect(child))
    );
  }

  assertFollowed(kind: Kind, child: KubeObject): void {
    if (!this.isChild(kind, child)) return;
    // A namespace that has just been dropped is no mistake of the controller's.
    this.assertMayWrite();
    const candidates = this.watching(kind, child);
    if (candidates.some((informer) => informer.store.get(keyOf(child)) ?? holds(informer, child))) return;
    const views = this.views.ofKind(kind).map(({ view }) => view.toString());
    const problem = `${child.kind} ${keyOf(child)} is outside the view ${views.join(' or ')} in \`owns\`, so it would never be repaired`;
    // Retried, since the namespace may come to be watched.
    if (candidates.length === 0) throw new NotCachedError(`${problem}: its namespace is not watched`);
    throw new TerminalError(`${problem}: give it the view's labels, or widen the view`);
  }

  /** Only on the object itself: in a selector or a pod template, it would restart pods. */
  private withLabel<M extends Manifest>(kind: Kind, manifest: M): M {
    const { declarations } = this.views;
    if (!declarations.labels(kind)) return manifest;
    const { key, value } = declarations.ownLabel;
    const labels = { ...manifest.metadata.labels, [key]: value };
    return { ...manifest, metadata: { ...manifest.metadata, labels } };
  }

  private isChild(kind: Kind, object: Manifest): boolean {
    return this.views.declarations.owns(kind) && isOwnedBy(object, this.owner);
  }

  private watching(kind: Kind, { metadata }: Manifest): Informer[] {
    return this.views.ofKind(kind).filter((informer) => informer.statusIn(metadata.namespace));
  }
}
