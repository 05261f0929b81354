import type { JsonRecord } from '@evenkeel/runtime';
import { allOf, among, letterLabel, matching, subdomain } from '../rules/checks';
import { checked, forbidden, noneOf, required, within, wrong } from '../rules/problems';
import type { Check, Problems, Rulebook, Sent } from '../rules/rules';
import { structuralProblems } from './structural';
import { reviewVersionProblems } from './webhooks';

type Definition = Sent<'CustomResourceDefinition'>;

const APPROVAL = 'api-approved.kubernetes.io';
const kindName: Check = (name) => letterLabel(String(name).toLowerCase());

const storageVersions = ({ spec }: Definition): unknown[] =>
  (spec?.versions ?? []).filter(({ storage }) => storage).map(({ name }) => name);

/** The status of a CRD that the server has accepted, which here it does at once. */
export function establishedStatus(crd: Definition): JsonRecord {
  return {
    acceptedNames: crd.spec?.names,
    storedVersions: [...new Set([...(crd.status?.storedVersions ?? []), ...storageVersions(crd)])],
    conditions: crd.status?.conditions ?? [
      { type: 'NamesAccepted', status: 'True', reason: 'NoConflicts' },
      { type: 'Established', status: 'True', reason: 'InitialNamesAccepted' },
    ],
  };
}

function definitionProblems(crd: Definition): Problems {
  const { metadata, spec: { group = '', names, versions = [] } = {}, status } = crd;
  return [
    checked('metadata.name', metadata?.name, among(`${names?.plural ?? ''}.${group}`)),
    /(^|\.)(k8s|kubernetes)\.io$/.test(group) &&
      !metadata?.annotations?.[APPROVAL] &&
      required(`metadata.annotations[${APPROVAL}]`),
    storageVersions(crd).length !== 1 &&
      wrong('spec.versions', storageVersions(crd), 'must have exactly one storage version'),
    status?.storedVersions?.map(
      (stored) =>
        !versions.some(({ name }) => name === stored) &&
        wrong('status.storedVersions', stored, 'must appear in spec.versions'),
    ),
  ];
}

export const DEFINITIONS: Rulebook = {
  CustomResourceDefinition: {
    check: definitionProblems,
    immutable: ['spec.scope', 'spec.group', 'spec.names.kind', 'spec.names.plural'],
  },
  CustomResourceDefinitionSpec: {
    defaults: { conversion: { strategy: 'None' } },
    fields: {
      group: allOf(subdomain, matching(/\./, 'must be a domain with a dot')),
      ...{ scope: among('Namespaced', 'Cluster'), preserveUnknownFields: among(false) },
    },
    unique: { versions: 'name' },
  },
  CustomResourceDefinitionNames: {
    complete: ({ kind, singular = kind?.toLowerCase(), listKind = `${kind ?? ''}List` }) =>
      Boolean(kind) && { singular, listKind },
    fields: {
      plural: letterLabel,
      singular: letterLabel,
      shortNames: letterLabel,
      categories: letterLabel,
      kind: kindName,
      listKind: kindName,
    },
    check: ({ kind, listKind }) => kind === listKind && wrong('listKind', listKind, 'must differ from kind'),
  },
  CustomResourceDefinitionVersion: {
    fields: { name: letterLabel },
    unique: { selectableFields: 'jsonPath' },
    check: (version) => [
      within('schema.openAPIV3Schema', structuralProblems(version.schema?.openAPIV3Schema)),
      !version.deprecated && noneOf(version, ['deprecationWarning'], 'the version is not deprecated'),
    ],
  },
  CustomResourceColumnDefinition: {
    fields: {
      type: among('boolean', 'date', 'integer', 'number', 'string'),
      format: among('byte', 'date', 'date-time', 'double', 'float', 'int32', 'int64', 'password'),
      jsonPath: matching(/^\./, 'must start with a dot'),
    },
  },
  SelectableField: {
    fields: { jsonPath: matching(/^\.(?!metadata\b)/, 'must start with a dot, and lie outside metadata') },
  },
  CustomResourceSubresourceScale: {
    fields: {
      specReplicasPath: matching(/^\.spec\./, 'must lie under .spec'),
      statusReplicasPath: matching(/^\.status\./, 'must lie under .status'),
      labelSelectorPath: matching(/^(\.(spec|status)\.|$)/, 'must lie under .spec or .status'),
    },
  },
  CustomResourceConversion: {
    fields: { strategy: among('None', 'Webhook') },
    check: ({ strategy, webhook: { clientConfig, conversionReviewVersions: versions } = {} }) =>
      strategy === 'Webhook'
        ? !(clientConfig && versions) &&
          required('webhook', 'needs clientConfig and conversionReviewVersions')
        : (clientConfig ?? versions) && forbidden('webhook', 'the strategy is not Webhook'),
  },
  WebhookConversion: {
    optional: ['conversionReviewVersions'],
    fields: { conversionReviewVersions: letterLabel },
    check: ({ conversionReviewVersions }) =>
      reviewVersionProblems('conversionReviewVersions', conversionReviewVersions),
  },
};
