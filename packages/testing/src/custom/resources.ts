import {
  CustomResourceDefinition,
  isRecord,
  type Kind,
  listAt,
  type Manifest,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import {
  type Conversion,
  conversionOf,
  createKind,
  mergePatch,
  resourceName,
} from '@evenkeel/runtime/internal';
import type { Resource, ScalePaths } from '../api/resource';
import { withObjectFields } from '../schema/metadata';
import { FREE_FORM, isSchema } from '../schema/schema';
import { createConverter } from './converter';
import { customProblems } from './validation';

// Building a large schema costs more than a whole test, so clusters share the result.
const definitions = new WeakMap<Kind, Manifest>();

function scalePathsIn(scale: unknown): ScalePaths | undefined {
  if (!isRecord(scale)) return undefined;
  return {
    specReplicasPath: stringAt(scale, 'specReplicasPath') ?? '',
    statusReplicasPath: stringAt(scale, 'statusReplicasPath') ?? '',
    labelSelectorPath: stringAt(scale, 'labelSelectorPath'),
  };
}

/** One for each version that the CRD serves. */
export function resourcesDefinedBy(crd: Manifest, conversion: () => Conversion | undefined): Resource[] {
  const spec = valueAt(crd, 'spec');
  const names = {
    group: stringAt(spec, 'group') ?? '',
    kind: stringAt(spec, 'names', 'kind') ?? '',
    plural: stringAt(spec, 'names', 'plural'),
    scope: stringAt(spec, 'scope') === 'Cluster' ? 'Cluster' : 'Namespaced',
  } as const;
  const versions = listAt(spec, 'versions')
    .filter(isRecord)
    .map((entry) => {
      const hasStatus = isRecord(valueAt(entry, 'subresources', 'status'));
      const kind = createKind({ ...names, version: stringAt(entry, 'name') ?? '', hasStatus }, false);
      const given = valueAt(entry, 'schema', 'openAPIV3Schema');
      const declared = isSchema(given) ? given : { ...FREE_FORM };
      return { entry, kind, declared, schema: withObjectFields(declared) };
    });
  const converter = createConverter({
    stored: (versions.find(({ entry }) => entry.storage) ?? versions[0])?.kind.apiVersion ?? '',
    schemas: new Map(versions.map(({ kind, schema }) => [kind.apiVersion, schema])),
    hasWebhook: stringAt(spec, 'conversion', 'strategy') === 'Webhook',
    conversion,
  });
  return versions
    .filter(({ entry }) => entry.served)
    .map(({ entry, kind, declared, schema }) => ({
      kind: { ...kind, converter },
      schema,
      needsVersion: true,
      generationOf: ({ metadata, ...content }) => ({
        ...content,
        ...(kind.hasStatus && { status: undefined }),
      }),
      validate: (object, old) => customProblems(declared, schema, object, old),
      scale: scalePathsIn(valueAt(entry, 'subresources', 'scale')),
      selectableFields: listAt(entry, 'selectableFields').map((field) =>
        (stringAt(field, 'jsonPath') ?? '').slice(1),
      ),
      warning: entry.deprecated
        ? (stringAt(entry, 'deprecationWarning') ?? `${kind.apiVersion} ${kind.kind} is deprecated`)
        : undefined,
    }));
}

/** With every version, as an operator installs it. */
function withVersions(crd: Manifest, kind: Kind): Manifest {
  const versions = conversionOf(kind)?.versions.map((version) => version.entry());
  if (!versions) return crd;
  const webhook = { clientConfig: { url: 'https://conversion.invalid' }, conversionReviewVersions: ['v1'] };
  return { ...crd, ...mergePatch(crd, { spec: { versions, conversion: { strategy: 'Webhook', webhook } } }) };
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
  const crd =
    definitions.get(kind) ??
    (hasDefinition(kind) ? withVersions(kind.crd(), kind) : schemalessDefinition(kind));
  definitions.set(kind, crd);
  return crd;
}
