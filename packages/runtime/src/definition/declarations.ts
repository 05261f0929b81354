import { Index } from '../cache/index-definition';
import { type Source, type View, viewOf } from '../cache/view';
import type { Verb } from '../client/action';
import { Event } from '../kind/built-in';
import type { PolicyRule } from '../kind/built-in-parts';
import { type Kind, kindId } from '../kind/kind';
import {
  DeclaredAccess,
  grantOf,
  type KindAccess,
  READ,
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
  /** Objects that it makes for one owner. They get an owner reference, and a change to one wakes its owner. */
  readonly owns?: readonly Source[];
  /** Objects that it reads from the cache. */
  readonly reads?: readonly (Source | Index)[];
  /** Objects that it caches and writes but does not own, such as those that several owners share. */
  readonly writes?: readonly Source[];
  readonly access?: readonly KindAccess[];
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
    const read = reads.map((entry) => (entry instanceof Index ? entry.view : viewOf(entry)));
    const written = [...owns, ...writes].map((source) => viewOf(source));
    this.writesStatus = writesStatus;
    this.owned = owns.map((source) => viewOf(source));
    this.indexes = reads.filter((entry) => entry instanceof Index);
    this.views = [primary, ...read, ...written];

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

  undeclaredRead(view: View): UndeclaredAccessError {
    const sibling = this.views.find(({ kind }) => kindId(kind) === kindId(view.kind));
    const hint = sibling ? `, or read through the declared view of ${view.kind.kind}` : '';
    return new UndeclaredAccessError(
      `controller "${this.controller}" may not read ${view.toString()} from the cache: declare \`reads: [${view.kind.kind}]\`${hint}`,
    );
  }
}
