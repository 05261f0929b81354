import {
  CustomResourceDefinition,
  isRecord,
  type JsonRecord,
  type Kind,
  listAt,
  type Manifest,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import { createKind, createValidator, resourceName } from '@evenkeel/runtime/internal';
import { duplicateItems } from '../schema/duplicates';

import { withObjectFields } from '../schema/metadata';
import { FREE_FORM, isSchema } from '../schema/schema';
import type { Resource, ScalePaths } from '../api/resource';

// Building and compiling a large schema costs more than a whole test, so clusters share the results.
const validators = new WeakMap<JsonRecord, (value: unknown) => string[]>();
const definitions = new WeakMap<Kind, Manifest>();

function problemsBySchema(schema: JsonRecord, object: unknown): string[] {
  const validate = validators.get(schema) ?? createValidator(schema);
  validators.set(schema, validate);
  return validate(object);
}

function scalePathsIn(scale: unknown): ScalePaths | undefined {
  if (!isRecord(scale)) return undefined;
  return {
    specReplicasPath: stringAt(scale, 'specReplicasPath') ?? '',
    statusReplicasPath: stringAt(scale, 'statusReplicasPath') ?? '',
    labelSelectorPath: stringAt(scale, 'labelSelectorPath'),
  };
}

/** One for each version that the CRD serves. */
export function resourcesDefinedBy(crd: Manifest): Resource[] {
  const spec = valueAt(crd, 'spec');
  const served = listAt(spec, 'versions').filter((version) => valueAt(version, 'served') === true);
  return served.map((version) => {
    const hasStatus = isRecord(valueAt(version, 'subresources', 'status'));
    const names = {
      group: stringAt(spec, 'group') ?? '',
      version: stringAt(version, 'name') ?? '',
      kind: stringAt(spec, 'names', 'kind') ?? '',
      plural: stringAt(spec, 'names', 'plural'),
      scope: stringAt(spec, 'scope') === 'Cluster' ? 'Cluster' : 'Namespaced',
    } as const;
    const declared = valueAt(version, 'schema', 'openAPIV3Schema');
    const own = isSchema(declared) ? declared : { ...FREE_FORM };
    const schema = withObjectFields(own);
    return {
      kind: createKind({ ...names, hasStatus }, false),
      schema,
      generationOf: ({ metadata, ...content }) => ({ ...content, ...(hasStatus && { status: undefined }) }),
      validate: (object) => [
        ...problemsBySchema(own, object),
        ...duplicateItems({ ...object, metadata: {} }, schema),
      ],
      scale: scalePathsIn(valueAt(version, 'subresources', 'scale')),
      selectableFields: listAt(version, 'selectableFields').map((field) =>
        (stringAt(field, 'jsonPath') ?? '').slice(1),
      ),
    };
  });
}

function hasDefinition(kind: Kind): kind is Kind & { crd(): Manifest } {
  return 'crd' in kind && typeof kind.crd === 'function';
}

function schemalessDefinition(kind: Kind): Manifest {
  const version = {
    name: kind.version,
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
    ...(kind.hasStatus && { subresources: { status: {} } }),
  };
  return CustomResourceDefinition.manifest({
    metadata: { name: resourceName(kind) },
    spec: {
      group: kind.group,
      scope: kind.scope,
      names: { kind: kind.kind, plural: kind.plural },
      versions: [version],
    },
  });
}

/** The kind's own CRD, or for a kind that was only declared, one that accepts anything. */
export function definitionOf(kind: Kind): Manifest {
  const crd = definitions.get(kind) ?? (hasDefinition(kind) ? kind.crd() : schemalessDefinition(kind));
  definitions.set(kind, crd);
  return crd;
}
