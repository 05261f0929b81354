import {
  type CustomResourceDefinition,
  type DefinedKind,
  jsonHash,
  type Kind,
  type Labels,
  type Manifest,
} from '@evenkeel/runtime';
import { CONVERSION_PATH, conversionOf, createKind } from '@evenkeel/runtime/internal';

export type Crd = Manifest<CustomResourceDefinition>;

/** On a CRD, a digest of the versions that were applied. On a pod, the digests that its release ships. */
export const VERSIONS_ANNOTATION = 'evenkeel.dev/versions';

/** On a CRD, that digest once no object has a trace of a version that is not served. */
export const MIGRATED_ANNOTATION = 'evenkeel.dev/migrated';

/** The installation that converts a CRD's objects. */
export interface Converter {
  readonly operator: string;
  readonly namespace: string;
}

/** Its Service, or under `dev` a URL. */
export type Address =
  { readonly namespace: string; readonly name: string } | { readonly url: string; readonly ca: string };

export function converterLabel({ operator, namespace }: Converter): Labels {
  return { [`converter.evenkeel.dev/${operator}`]: namespace };
}

export const digestOf = ({ metadata }: Crd): string | undefined =>
  metadata.annotations?.[VERSIONS_ANNOTATION];

export const isMigrated = (crd: Crd): boolean =>
  crd.metadata.annotations?.[MIGRATED_ANNOTATION] === digestOf(crd);

export const versionNames = ({ spec }: Crd): string[] => spec.versions.map(({ name }) => name);

/** With all of the kind's versions, as it is once a rollout is over. */
export function finalCrd(kind: DefinedKind, converter: Converter, address: Address): Crd {
  const crd = kind.crd();
  const versions = conversionOf(kind)?.versions.map((version) => version.entry()) ?? [];
  if (versions.length < 2) return crd;
  const clientConfig =
    'url' in address
      ? { url: address.url + CONVERSION_PATH, caBundle: Buffer.from(address.ca).toString('base64') }
      : { service: { ...address, port: 443, path: CONVERSION_PATH } };
  const conversion = { strategy: 'Webhook', webhook: { conversionReviewVersions: ['v1'], clientConfig } };
  const annotations = { ...crd.metadata.annotations, [VERSIONS_ANNOTATION]: jsonHash(versions) };
  return {
    ...crd,
    metadata: { ...crd.metadata, labels: converterLabel(converter), annotations },
    spec: { ...crd.spec, versions, conversion },
  };
}

/** Whether `wanted` has been applied, but its new versions wait for the rollout. */
export function isHeldBack(live: Crd, wanted: Crd): boolean {
  return (
    digestOf(wanted) !== undefined &&
    digestOf(live) === digestOf(wanted) &&
    versionNames(wanted).some((name) => !versionNames(live).includes(name))
  );
}

/** The version at which the server stores objects now. */
export function storedKindOf({ spec: { group, names, scope, versions } }: Crd): Kind {
  const { name: version = '', subresources } = versions.find(({ storage }) => storage) ?? {};
  const hasStatus = subresources?.status !== undefined;
  return createKind(
    { group, version, ...names, hasStatus, scope: scope === 'Cluster' ? scope : 'Namespaced' },
    false,
  );
}
