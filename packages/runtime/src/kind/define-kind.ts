import type { Static, TObject } from '@sinclair/typebox';
import type { JsonRecord } from '../object/json';
import type { KubeObject, Manifest } from '../object/object';
import type { DeepReadonly } from '../object/wire';
import { isDnsLabel } from '../value/dns-label';
import { CustomResourceDefinition } from './built-in';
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

/** A kind whose schema is ours. */
export interface DefinedKind<T extends KubeObject = KubeObject, Draft extends object = never> extends Kind<
  T,
  Draft
> {
  /** The CustomResourceDefinition to install. Throws, with the path, at what the server would refuse, CEL aside. */
  crd(): Manifest<CustomResourceDefinition>;
  /** What is wrong with an object, each as `path: cause`. CEL rules are left to the server. */
  validate(object: unknown): string[];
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

/** Makes a kind from one schema, which gives its TypeScript type, its validator and its CRD. */
export function defineKind<Schema extends TObject>(
  options: DefineKindOptions<Schema>,
): DefinedKind<Defined<Schema>, Drafted<Schema>> {
  const { schema, shortNames, categories, columns, scale } = options;
  const hasStatus = 'status' in schema.properties;
  const kind = createKind<Defined<Schema>, Drafted<Schema>>({ ...options, hasStatus }, false);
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
