import type { JsonRecord } from '../object/json';
import type { KubeObject, Manifest, ManifestMeta } from '../object/object';
import type { DeepReadonly } from '../object/wire';
import type { Conversion } from './conversion';

export type Scope = 'Namespaced' | 'Cluster';

/** How the API server names a kind. */
export interface KindNames {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  /** Default: the English plural of the kind, in lower case. */
  readonly plural?: string;
  /** Default: `Namespaced`. */
  readonly scope?: Scope;
}

/** A resource type. It carries the type `T` of its objects, and their `Draft` if the server gives them defaults. */
export interface Kind<
  T extends KubeObject = KubeObject,
  Draft extends object = never,
> extends Required<KindNames> {
  readonly apiVersion: string;
  /** Whether status is written through `/status`. */
  readonly hasStatus: boolean;
  /** Whether Kubernetes itself defines the kind, rather than a CRD. */
  readonly builtIn: boolean;
  /** Its plural or its scope is a default, of a CRD that someone else defines. @internal */
  readonly isGuessed?: boolean;
  /** The schema of its status, as `defineKind` was given it. @internal */
  readonly statusSchema?: JsonRecord;
  /** If `defineKind` was given `versions`. @internal */
  readonly conversion?: Conversion;
  /** Whether it is read at the version that the server prefers. */
  readonly anyVersion?: boolean;
  /** Tells by `apiVersion` and `kind`; it does not validate. */
  is(object: KubeObject): object is T;
  /** Adds `apiVersion` and `kind` to the other fields, and checks their types. Defaults are the server's to add. */
  manifest(fields: Omit<Manifest<T>, 'apiVersion' | 'kind'> | Draft): Manifest<T>;
}

/** What `manifest` takes, given the fields as a user writes them. */
export type DraftOf<Written> = Written extends object
  ? { readonly metadata: ManifestMeta } & DeepReadonly<Omit<Written, keyof KubeObject>>
  : never;

/** The type of a kind's objects: `type Website = ObjectOf<typeof Website>`. */
export type ObjectOf<K> = K extends { is(object: KubeObject): object is infer T extends KubeObject }
  ? T
  : never;

/** The names of a kind whose CRD someone else defines. */
export interface DeclareKindOptions extends KindNames {
  /** Whether the CRD has the status subresource. Default: true. */
  readonly hasStatus?: boolean;
  /** For a kind that is only read: takes it at the version that the server prefers. The type must fit them all. */
  readonly anyVersion?: boolean;
}

function pluralOf(kind: string): string {
  const singular = kind.toLowerCase();
  if (/(s|x|z|ch|sh)$/.test(singular)) return `${singular}es`;
  return /[^aeiou]y$/.test(singular) ? `${singular.slice(0, -1)}ies` : `${singular}s`;
}

export function createKind<T extends KubeObject, Draft extends object = never>(
  options: DeclareKindOptions,
  builtIn: boolean,
): Kind<T, Draft> {
  const { group, version, kind, plural = pluralOf(kind), scope = 'Namespaced', hasStatus = true } = options;
  if (!/^[a-z0-9.-]*$/.test(group) || ![version, kind, plural].every((name) => /^[\w-]+$/.test(name))) {
    throw new TypeError(`${JSON.stringify({ group, version, kind, plural })} does not name a kind`);
  }
  const apiVersion = group ? `${group}/${version}` : version;
  const hasMetadata = (value: object): value is Manifest<T> => 'metadata' in value;
  return {
    ...{ group, version, kind, plural, scope, apiVersion, hasStatus, builtIn },
    ...(options.anyVersion && { anyVersion: true }),
    is: (object): object is T =>
      object.kind === kind &&
      (options.anyVersion
        ? splitApiVersion(object.apiVersion).group === group
        : object.apiVersion === apiVersion),
    manifest(fields) {
      const manifest = { apiVersion, kind, ...fields };
      if (!hasMetadata(manifest)) throw new TypeError(`A ${kind} needs metadata`);
      return manifest;
    },
  };
}

/**
 * A kind for a CRD that someone else defines, from a TypeScript type alone. Requests go by the plural, scope and
 * status subresource that discovery reports. Generated RBAC cannot, so give those that differ from the defaults.
 * If the CRD defaults some fields, `Written` is `Fields` with those optional.
 */
export function declareKind<Fields extends object = object, Written extends object = never>(
  options: DeclareKindOptions,
): Kind<KubeObject & DeepReadonly<Omit<Fields, keyof KubeObject>>, DraftOf<Written>> {
  return { ...createKind(options, false), ...(!(options.plural && options.scope) && { isGuessed: true }) };
}

/** Identifies a kind in maps. Two `Kind` values with the same id are the same kind. */
export function kindId({ apiVersion, kind }: Pick<Kind, 'apiVersion' | 'kind'>): string {
  return `${apiVersion}/${kind}`;
}

/** The name that RBAC and kubectl use: `pods`, `deployments.apps`. */
export function resourceName({ group, plural }: Pick<Kind, 'group' | 'plural'>): string {
  return group ? `${plural}.${group}` : plural;
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}
