import type { Action, Verb } from '../client/action';
import type { Access } from '../client/write-policy';
import { TerminalError } from '../errors';
import { type Kind, kindId } from '../kind/kind';
import { asServed, type Grant, grantCovers, permissionFor, resourceOf } from './grant';

/** Access to a kind that is not cached, such as reading one Secret. */
export interface KindAccess {
  readonly kind: Kind;
  readonly verbs: readonly Verb[];
  readonly subresource?: string;
  /** Default: the namespaces that the manager watches. */
  readonly namespaces?: readonly string[];
  /** Limits it to these objects. RBAC cannot limit `create` by name. */
  readonly names?: readonly string[];
}

/** For the client's `scale`, `evict`, `logs` and `exec`. The verbs follow from the subresource. */
export interface SubresourceAccess extends Omit<KindAccess, 'verbs'> {
  readonly subresource: 'scale' | 'eviction' | 'log' | 'exec';
  readonly verbs?: undefined;
}

const SUBRESOURCE_VERBS = new Map<string | undefined, readonly Verb[]>([
  ['scale', ['get', 'patch']],
  ['eviction', ['create']],
  ['log', ['get']],
  ['exec', ['get', 'create']],
]);

/** A controller or webhook did something that it did not declare. The message has the declaration to add. */
export class UndeclaredAccessError extends TerminalError {
  override readonly name = 'UndeclaredAccessError';
}

export const READ: readonly Verb[] = ['get', 'list', 'watch'];

export function grantOf(access: KindAccess | SubresourceAccess): Grant {
  const { kind, subresource, verbs = SUBRESOURCE_VERBS.get(subresource), namespaces, names } = access;
  if (!verbs) throw new TypeError(`The access to ${resourceOf(kind, subresource)} needs \`verbs\``);
  const where = kind.scope === 'Cluster' ? 'cluster' : (namespaces ?? 'watched');
  return { kind, group: kind.group, resource: resourceOf(kind, subresource), verbs, names, where };
}

/** What one client may do. */
export class DeclaredAccess implements Access {
  private readonly kinds: ReadonlyMap<string, Kind>;

  constructor(
    readonly holder: { readonly role: 'controller' | 'webhook'; readonly name: string },
    readonly grants: readonly Grant[],
    private readonly anyKind = false,
  ) {
    this.kinds = new Map(grants.flatMap(({ kind }) => (kind ? [[kindId(kind), kind]] : [])));
  }

  findKind(type: Pick<Kind, 'apiVersion' | 'kind'>): Kind | undefined {
    return this.kinds.get(kindId(type));
  }

  /** The action's kind may be the declared one, or the server's form of it. */
  covers(action: Action): boolean {
    const { kind } = action;
    const permission = permissionFor(action);
    const isCorrected = ({ kind: declared }: Grant): boolean =>
      declared !== undefined && declared !== kind && kindId(declared) === kindId(kind);
    return this.grants.some(
      (grant) =>
        !grant.runtimeOnly &&
        (grantCovers(grant, permission) ||
          (isCorrected(grant) && grantCovers(asServed(grant, kind), permission))),
    );
  }

  /** Not counting `anyKind`. */
  declaresWrite({ group, plural }: Kind): boolean {
    return this.grants.some(
      ({ resource, verbs, runtimeOnly, ...grant }) =>
        !runtimeOnly &&
        [group, '*'].includes(grant.group) &&
        [plural, '*'].includes(resource.replace(/\/.*/, '')) &&
        verbs.some((verb) => !READ.some((read) => read === verb)),
    );
  }

  allows(action: Action): boolean {
    return this.anyKind || this.covers(action);
  }

  authorize(action: Action): void {
    if (this.allows(action)) return;
    const { role, name } = this.holder;
    const { kind, verb, subresource, namespace } = action;
    const verbs = SUBRESOURCE_VERBS.get(subresource)?.includes(verb) ? '' : `, verbs: ['${verb}']`;
    const entry = `{ kind: ${kind.kind}${verbs}${subresource ? `, subresource: '${subresource}'` : ''} }`;
    const couldOwn = role === 'controller' && !READ.includes(verb) && !subresource;
    const alternative = couldOwn ? `, or add ${kind.kind} to \`owns\` or \`writes\`` : '';
    const target = `${kind.kind}${subresource ? `/${subresource}` : ''}${namespace ? ` in ${namespace}` : ''}`;
    throw new UndeclaredAccessError(
      `${role} "${name}" may not ${verb} ${target}: declare \`access: [${entry}]\`${alternative}`,
    );
  }
}
