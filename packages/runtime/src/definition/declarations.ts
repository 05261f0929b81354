import { Index } from '../cache/index-definition';
import { ownLabelOf } from '../cache/own';
import { type OwnLabel, type Source, type View, viewOf } from '../cache/view';
import type { Verb } from '../client/action';
import { Event } from '../kind/built-in';
import type { PolicyRule } from '../kind/built-in-parts';
import { type Kind, kindId } from '../kind/kind';
import {
  DeclaredAccess,
  grantOf,
  type KindAccess,
  READ,
  type SubresourceAccess,
  UndeclaredAccessError,
} from '../access/declared-access';
import { type Grant, grantsOfRule } from '../access/grant';

/** A raw RBAC rule. Creating a Role takes the rights that it grants, though the controller never uses them. */
export interface AccessRule extends PolicyRule {
  /** For cluster-scoped resources. By default the rule is needed in the namespaces that the manager watches. */
  readonly clusterWide?: boolean;
}

/** What a controller touches. This gives its informers, its RBAC and the check of its permissions. */
export interface AccessDeclarations {
  /**
   * Objects that it makes for one owner. They get an owner reference, and a change to one wakes its owner.
   * `own(Secret)` caches only those, where `Secret` caches everyone's.
   */
  readonly owns?: readonly Source[];
  /** Objects that it reads from the cache. */
  readonly reads?: readonly (Source | Index)[];
  /** Objects that it caches and writes but does not own, such as those that several owners share. */
  readonly writes?: readonly Source[];
  readonly access?: readonly (KindAccess | SubresourceAccess)[];
  readonly rules?: readonly AccessRule[];
  /** It touches kinds that are only known at run time. They are discovered, uncached, and add no RBAC. */
  readonly anyKind?: boolean;
  /** False for a controller that never writes the status of its `for` kind, and so needs no right to. */
  readonly writesStatus?: boolean;
}

const READ_WRITE: readonly Verb[] = [...READ, 'create', 'update', 'patch', 'delete'];

function viewGrant(view: View, verbs: readonly Verb[], subresource?: string): Grant {
  const names = view.name === undefined ? undefined : [view.name];
  const grant = grantOf({ kind: view.kind, namespaces: view.namespaces, names, verbs, subresource });
  return view.optional ? { ...grant, onlyIfServed: view } : grant;
}

function readGrant(view: View): Grant {
  const grant = viewGrant(view, READ);
  return view.wherePermitted ? { ...grant, where: 'cluster', advisory: true, widens: view } : grant;
}

/** Events about cluster-scoped objects live in `default`. */
function eventGrant(primary: View): Grant {
  const isNamespaced = primary.kind.scope === 'Namespaced';
  const namespaces = isNamespaced ? primary.namespaces : ['default'];
  return {
    ...grantOf({ kind: Event, verbs: ['create', 'patch'], namespaces }),
    ...(isNamespaced && primary.wherePermitted && { where: 'cluster' }),
    ...(primary.optional && { onlyIfServed: primary }),
    advisory: true,
    runtimeOnly: true,
  };
}

/** One controller's declarations, in the forms that the runtime asks about. */
export class Declarations {
  readonly views: readonly View[];
  readonly indexes: readonly Index[];
  readonly owned: readonly View[];
  readonly writesStatus: boolean;
  readonly access: DeclaredAccess;
  readonly ownLabel: OwnLabel;
  /** The kinds whose children get that label. */
  readonly labelledKinds: readonly Kind[];
  private readonly boundViews = new WeakMap<View, View>();

  constructor(
    readonly controller: string,
    readonly primary: View,
    declared: AccessDeclarations & { readonly finalizers?: readonly unknown[] },
  ) {
    const {
      owns = [],
      reads = [],
      writes = [],
      access = [],
      rules = [],
      finalizers = [],
      writesStatus = true,
    } = declared;
    this.ownLabel = ownLabelOf(controller, primary.kind);
    const read = reads.map((entry) => this.bound(entry instanceof Index ? entry.view : viewOf(entry)));
    const written = [...owns, ...writes].map((source) => this.bound(viewOf(source)));
    this.writesStatus = writesStatus;
    this.owned = written.slice(0, owns.length);
    this.labelledKinds = this.owned.filter(({ isOwn }) => isOwn).map(({ kind }) => kind);
    this.indexes = reads.filter((entry) => entry instanceof Index);
    this.views = [primary, ...read, ...written];
    const unfilled = this.views.find((view) => view.isOwn && (view === primary || !this.labels(view.kind)));
    if (unfilled)
      throw new TypeError(`Controller "${controller}" must declare own(${unfilled.kind.kind}) in \`owns\``);

    const grants: Grant[] = [
      ...[primary, ...read].map(readGrant),
      ...written.map((view) => viewGrant(view, READ_WRITE)),
      // RBAC cannot limit `create` by name.
      ...written.flatMap((view) => (view.name ? { ...viewGrant(view, ['create']), names: undefined } : [])),
      ...(writesStatus && primary.kind.hasStatus ? [viewGrant(primary, ['patch'], 'status')] : []),
      ...(finalizers.length > 0 ? [viewGrant(primary, ['patch'])] : []),
      // Some clusters, OpenShift among them, demand this of whoever sets `blockOwnerDeletion`.
      ...(owns.length > 0 ? [{ ...viewGrant(primary, ['update'], 'finalizers'), advisory: true }] : []),
      ...access.map(grantOf),
      ...rules.flatMap((rule) => grantsOfRule(rule, rule.clusterWide ? 'cluster' : 'watched')),
      eventGrant(primary),
    ];
    this.access = new DeclaredAccess({ role: 'controller', name: controller }, grants, declared.anyKind);
  }

  owns(kind: Kind): boolean {
    return this.owned.some((view) => kindId(view.kind) === kindId(kind));
  }

  labels(kind: Kind): boolean {
    return this.labelledKinds.some((labelled) => kindId(labelled) === kindId(kind));
  }

  /** An `own` view with this controller's label to select by. Any other view as it is. */
  bound(view: View): View {
    if (!view.isOwn) return view;
    const bound = this.boundViews.get(view) ?? view.ownedUnder(this.ownLabel);
    this.boundViews.set(view, bound);
    return bound;
  }

  undeclaredRead(view: View): UndeclaredAccessError {
    const sibling = this.views.find(({ kind }) => kindId(kind) === kindId(view.kind));
    const { kind } = view.kind;
    const declaration = view.isOwn ? `owns: [own(${kind})]` : `reads: [${kind}]`;
    const hint = sibling
      ? `, or read through ${sibling.isOwn ? `own(${kind})` : `the declared view of ${kind}`}`
      : '';
    return new UndeclaredAccessError(
      `controller "${this.controller}" may not read ${view.toString()} from the cache: declare \`${declaration}\`${hint}`,
    );
  }
}
