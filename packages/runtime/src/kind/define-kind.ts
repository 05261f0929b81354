import type { Static, TObject } from '@sinclair/typebox';
import type { JsonRecord } from '../object/json';
import type { KubeObject, Manifest } from '../object/object';
import type { DeepReadonly } from '../object/wire';
import { CustomResourceDefinition } from './built-in';
import { createKind, type Kind, type KindNames, resourceName } from './kind';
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
}

/** A kind whose schema is ours. */
export interface DefinedKind<T extends KubeObject = KubeObject> extends Kind<T> {
  /** The CustomResourceDefinition to install. */
  crd(): Manifest<CustomResourceDefinition>;
  /** What is wrong with an object, each as `path: cause`. CEL rules are left to the server. */
  validate(object: unknown): string[];
}

type Defined<Fields> = KubeObject &
  DeepReadonly<Omit<Fields, 'status'> & Partial<Pick<Fields, keyof Fields & 'status'>>>;

/** Makes a kind from one schema, which gives its TypeScript type, its validator and its CRD. */
export function defineKind<Schema extends TObject>(
  options: DefineKindOptions<Schema>,
): DefinedKind<Defined<Static<Schema>>> {
  const { schema, shortNames, categories, columns } = options;
  const hasStatus = 'status' in schema.properties;
  const kind = createKind<Defined<Static<Schema>>>({ ...options, hasStatus }, false);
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
    validate: (object) => (validate ??= createValidator(rootSchema()))(object),
    crd: () =>
      CustomResourceDefinition.manifest({
        metadata: { name: resourceName(kind) },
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
              schema: { openAPIV3Schema: rootSchema() },
              ...(hasStatus && { subresources: { status: {} } }),
              ...(columns && { additionalPrinterColumns: columns }),
            },
          ],
        },
      }),
  };
}
