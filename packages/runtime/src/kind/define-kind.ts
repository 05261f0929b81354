import type { Static, TObject } from '@sinclair/typebox';
import type { JsonRecord } from '../object/json';
import { assertKnownKeys, type KnownKeys } from '../object/known-keys';
import type { KubeObject, Manifest, ManifestMeta } from '../object/object';
import type { DeepReadonly } from '../object/wire';
import { isDnsLabel } from '../value/dns-label';
import { CustomResourceDefinition } from './built-in';
import { Conversion, type CrdVersion, type KindVersion } from './conversion';
import { createKind, type DraftOf, type Kind, type KindNames, resourceName } from './kind';
import { type ScalePaths, scaleSubresource } from './scale';
import { checkRoot, refusal } from './schema-rules';
import type { DefaultsIn, StaticAs } from './schema-types';
import { toStructuralSchema } from './structural-schema';
import { createValidator } from './validator';

/** A column of `kubectl get`. */
export interface PrinterColumn {
  readonly name: string;
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  readonly jsonPath: string;
  readonly description?: string;
  /** Above 0, the column shows only with `-o wide`. */
  readonly priority?: number;
}

/** The names and schema of a kind of your own, and how kubectl shows it. */
export interface DefineKindOptions<Schema extends TObject> extends KindNames {
  /** The object without `apiVersion`, `kind` and `metadata`. A `status` property turns the status subresource on. */
  readonly schema: Schema;
  readonly shortNames?: readonly string[];
  readonly categories?: readonly string[];
  readonly columns?: readonly PrinterColumn[];
  /** Turns the scale subresource on, for `kubectl scale` and autoscalers. `true` takes the default paths. */
  readonly scale?: boolean | ScalePaths;
}

/** What a conversion returns. A `status`, labels or annotations that it leaves out are carried over. */
export type Converted<Schema extends TObject> = DeepReadonly<
  WithStatus<StaticAs<Schema, 'written'>, Static<Schema>>
> & { readonly metadata?: Pick<ManifestMeta, 'labels' | 'annotations'> };

/** A version beside the stored one. Its functions must be pure. */
export interface VersionOptions<Schema extends TObject, Stored extends TObject> {
  readonly schema: Schema;
  toStored(this: void, object: Manifest<Defined<NoInfer<Schema>>>): Converted<NoInfer<Stored>>;
  fromStored(this: void, object: Manifest<Defined<NoInfer<Stored>>>): Converted<NoInfer<Schema>>;
  /** False turns its clients away, which is the step before dropping it. Default: true. */
  readonly served?: boolean;
  /** Its clients get a warning: this text, or for `true` the server's own. */
  readonly deprecated?: boolean | string;
  readonly columns?: readonly PrinterColumn[];
  readonly scale?: boolean | ScalePaths;
}

/** A kind whose schema is ours. */
export interface DefinedKind<T extends KubeObject = KubeObject, Draft extends object = never> extends Kind<
  T,
  Draft
> {
  /**
   * The CustomResourceDefinition to install. Throws, with the path, at what the server would refuse, CEL aside.
   * It has only the stored version: `defineOperator` adds the others, with the webhook that they need.
   */
  crd(): Manifest<CustomResourceDefinition>;
  /** What is wrong with an object, each as `path: cause`. CEL rules are left to the server. */
  validate(object: unknown): string[];
}

/** A kind that has several versions, at one of them. */
export interface VersionedKind<
  T extends KubeObject = KubeObject,
  Draft extends object = never,
> extends DefinedKind<T, Draft> {
  /** The same object at this version, with its defaults. */
  convert(object: Manifest): Manifest<T>;
}

export function isDefinedKind(kind: Kind): kind is DefinedKind {
  return 'crd' in kind;
}

type WithStatus<Fields, Of> = Omit<Fields, 'status'> & Partial<Pick<Of, keyof Of & 'status'>>;

/** Defaults do not change the status: its type is also what a reconcile has to return. */
type Defined<Schema extends TObject> = KubeObject &
  DeepReadonly<WithStatus<StaticAs<Schema, 'stored'>, Static<Schema>>>;

type Drafted<Schema extends TObject> =
  true extends DefaultsIn<Schema> ? DraftOf<WithStatus<StaticAs<Schema, 'written'>, Static<Schema>>> : never;

const COLUMN_TYPES: readonly string[] = ['string', 'integer', 'number', 'boolean', 'date'];

function checkNames(
  kind: Kind,
  { shortNames = [], categories = [], columns = [] }: DefineKindOptions<TObject>,
): void {
  const labels = kind.group.split('.');
  if (labels.length < 2 || !labels.every(isDnsLabel) || resourceName(kind).length > 253)
    throw refusal(`${kind.kind}.group`, `"${kind.group}" is not a domain with a dot, such as example.dev`);
  const singular = kind.kind.toLowerCase();
  const names = {
    kind: [singular, `${singular}list`],
    version: [kind.version],
    plural: [kind.plural],
    shortNames,
    categories,
  };
  for (const [option, values] of Object.entries(names)) {
    const bad = values.find((name) => !isDnsLabel(name) || /^\d/.test(name));
    if (bad !== undefined)
      throw refusal(
        `${kind.kind}.${option}`,
        `"${bad}" is not a lower-case DNS label that starts with a letter`,
      );
  }
  columns.forEach(({ name, type, jsonPath, priority = 0 }, index) => {
    if (!name || !COLUMN_TYPES.includes(type) || !jsonPath.startsWith('.') || (priority | 0) !== priority)
      throw refusal(
        `${kind.kind}.columns[${index}]`,
        'a column needs a name, a known type, a jsonPath that starts with a dot, and a whole priority',
      );
  });
}

/** The server wants to hear of an API review for the groups of Kubernetes itself. */
function approvalOf({ group }: Kind): { annotations?: Record<string, string> } {
  const isProtected = /(^|\.)(k8s|kubernetes)\.io$/.test(group);
  return isProtected ? { annotations: { 'api-approved.kubernetes.io': 'unapproved' } } : {};
}

function defineVersion(options: DefineKindOptions<TObject>): DefinedKind {
  const { schema, shortNames, categories, columns, scale } = options;
  const hasStatus = 'status' in schema.properties;
  const kind = createKind({ ...options, hasStatus }, false);
  const rootSchema = (): JsonRecord =>
    toStructuralSchema(
      {
        ...schema,
        properties: {
          apiVersion: { type: 'string' },
          kind: { type: 'string' },
          metadata: { type: 'object' },
          ...schema.properties,
        },
        // An object is always created without its status.
        required: schema.required?.filter((name) => name !== 'status'),
      },
      kind.kind,
    );

  let validate: ((object: unknown) => string[]) | undefined;
  return {
    ...kind,
    statusSchema: schema.properties.status,
    validate: (object) => (validate ??= createValidator(rootSchema()))(object),
    crd() {
      checkNames(kind, options);
      const openAPIV3Schema = rootSchema();
      checkRoot(openAPIV3Schema, kind.kind);
      return CustomResourceDefinition.manifest({
        metadata: { name: resourceName(kind), ...approvalOf(kind) },
        spec: {
          group: kind.group,
          scope: kind.scope,
          names: {
            kind: kind.kind,
            listKind: `${kind.kind}List`,
            plural: kind.plural,
            singular: kind.kind.toLowerCase(),
            ...(shortNames && { shortNames }),
            ...(categories && { categories }),
          },
          versions: [
            {
              name: kind.version,
              served: true,
              storage: true,
              schema: { openAPIV3Schema },
              ...(hasStatus && { subresources: { status: {} } }),
              ...(scale && {
                subresources: { status: {}, scale: scaleSubresource(scale, openAPIV3Schema, kind.kind) },
              }),
              ...(columns && { additionalPrinterColumns: columns }),
            },
          ],
        },
      });
    },
  };
}

type AnyVersionOptions = Omit<VersionOptions<TObject, TObject>, 'toStored' | 'fromStored'> &
  Pick<KindVersion, 'toStored' | 'fromStored'>;

const VERSION_OPTIONS: KnownKeys<AnyVersionOptions> = {
  ...{ schema: true, toStored: true, fromStored: true },
  ...{ served: true, deprecated: true, columns: true, scale: true },
};

/** Building an entry checks the whole schema, so it is done once, and only when needed. */
function versionOf(kind: DefinedKind, changes: Partial<CrdVersion>): KindVersion {
  let entry: CrdVersion | undefined;
  const build = (): CrdVersion => {
    const [only = { name: kind.version, served: true, storage: true }] = kind.crd().spec.versions;
    return { ...only, ...changes };
  };
  return { kind, entry: () => (entry ??= build()) };
}

function otherVersion(
  stored: Kind,
  version: string,
  options: AnyVersionOptions,
): KindVersion & { readonly kind: DefinedKind } {
  const { toStored, fromStored, served = true, deprecated = false, ...own } = options;
  const path = `${stored.kind}.versions.${version}`;
  assertKnownKeys(path, options, VERSION_OPTIONS);
  if (version === stored.version) throw refusal(path, 'that is the stored version');
  if (![toStored, fromStored].every((one) => typeof one === 'function'))
    throw refusal(path, 'it needs the functions toStored and fromStored');
  if (typeof deprecated === 'string' && (Buffer.byteLength(deprecated) > 256 || /\p{C}/u.test(deprecated)))
    throw refusal(`${path}.deprecated`, 'a warning is one line of up to 256 bytes');
  const { group, kind: name, plural, scope } = stored;
  const kind = defineVersion({ ...own, group, version, kind: name, plural, scope });
  const warning = typeof deprecated === 'string' && { deprecationWarning: deprecated };
  const changes = { served, storage: false, ...(deprecated && { deprecated: true, ...warning }) };
  return { ...versionOf(kind, changes), kind, toStored, fromStored };
}

/** Makes a kind from one schema, which gives its TypeScript type, its validator and its CRD. */
export function defineKind<
  Schema extends TObject,
  Others extends Record<string, TObject> = Record<string, TObject>,
>(
  options: DefineKindOptions<Schema> & {
    /** The other versions, by name. `version` and `schema` are those of the stored one. */
    readonly versions?: { readonly [Name in keyof Others]: VersionOptions<Others[Name], Schema> };
  },
): string extends keyof Others
  ? DefinedKind<Defined<Schema>, Drafted<Schema>>
  : VersionedKind<Defined<Schema>, Drafted<Schema>> & {
      readonly versions: {
        readonly [Name in keyof Others]: VersionedKind<Defined<Others[Name]>, Drafted<Others[Name]>>;
      };
    };
export function defineKind(
  options: DefineKindOptions<TObject> & { versions?: Record<string, AnyVersionOptions> },
): object {
  const stored = defineVersion(options);
  if (!options.versions) return stored;
  const others = Object.entries(options.versions).map(([name, one]) => otherVersion(stored, name, one));
  const conversion = new Conversion(versionOf(stored, {}), others);
  const versioned = (kind: DefinedKind): VersionedKind => ({
    ...kind,
    conversion,
    crd: () => stored.crd(),
    convert: (object) => conversion.view(object, kind),
  });
  const versions = Object.fromEntries(others.map(({ kind }) => [kind.version, versioned(kind)]));
  return { ...versioned(stored), versions };
}
