import {
  allOf,
  between,
  dnsLabel,
  matching,
  noBackstep,
  nonNegativeQuantity,
  relativePath,
  subdomain,
} from '../rules/checks';
import { checked, forbidden, repeated, required, within } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';
import { podField } from './containers';

const mode = between(0, 0o777);
const filePath = allOf(relativePath, matching(/^(?!\.\.)/, "must not start with '..'"));
const files = { defaults: { defaultMode: 0o644 }, fields: { defaultMode: mode } };
const fileField = podField('metadata.labels', 'metadata.annotations');
const partition = between(0, 255);
const iscsi = {
  fields: { lun: between(0, 255), iqn: matching(/^(iqn|eui|naa)/, 'must start with iqn, eui or naa') },
};

export const driverName = allOf(matching(/^.{1,63}$/, 'must be at most 63 characters'), (name) =>
  subdomain(String(name).toLowerCase()),
);

/** Every field of a volume but those that are named is a source. */
export function sourceProblems(volume: object, others: readonly string[]): Problems {
  const [first, second] = Object.keys(volume).filter((name) => !others.includes(name));
  if (first === undefined) return required('', 'needs a volume type');
  return second !== undefined && forbidden(second, `may not be set together with ${first}`);
}

function projectedPaths({ sources = [] }: Sent<'ProjectedVolumeSource'>): unknown[] {
  return sources
    .flatMap(({ secret, configMap, downwardAPI }) => [secret, configMap, downwardAPI])
    .flatMap((source) => source?.items?.map(({ path }) => path) ?? []);
}

export const VOLUMES: Rulebook = {
  Volume: {
    complete: (volume) => Object.keys(volume).length === 1 && { emptyDir: {} },
    fields: { name: dnsLabel },
    check: (volume) => sourceProblems(volume, ['name']),
  },
  EmptyDirVolumeSource: { fields: { sizeLimit: nonNegativeQuantity } },
  HostPathVolumeSource: { fields: { path: noBackstep } },
  ConfigMapVolumeSource: { ...files, required: ['name'] },
  SecretVolumeSource: { ...files, required: ['secretName'] },
  KeyToPath: { fields: { path: filePath, mode } },
  DownwardAPIVolumeSource: files,
  DownwardAPIVolumeFile: {
    oneOf: ['fieldRef', 'resourceFieldRef'],
    fields: { path: filePath, mode },
    check: ({ fieldRef, resourceFieldRef }) => [
      checked('fieldRef.fieldPath', fieldRef?.fieldPath, fileField),
      resourceFieldRef && !resourceFieldRef.containerName && required('resourceFieldRef.containerName'),
    ],
  },
  ProjectedVolumeSource: { ...files, check: (volume) => repeated('sources', projectedPaths(volume)) },
  VolumeProjection: {
    dropped: ['clusterTrustBundle', 'podCertificate'],
    check: (source) => Object.keys(source).length > 1 && sourceProblems(source, []),
  },
  ConfigMapProjection: { required: ['name'] },
  SecretProjection: { required: ['name'] },
  ServiceAccountTokenProjection: {
    defaults: { expirationSeconds: 3600 },
    fields: { expirationSeconds: between(600, 2 ** 32), path: filePath },
  },
  EphemeralVolumeSource: { required: ['volumeClaimTemplate'] },
  PersistentVolumeClaimTemplate: {
    check: ({ metadata = {} }) =>
      within(
        'metadata',
        Object.keys(metadata).map(
          (name) =>
            !['labels', 'annotations'].includes(name) &&
            forbidden(name, 'a template has only labels and annotations'),
        ),
      ),
  },
  CSIVolumeSource: {
    fields: { driver: driverName },
    check: ({ nodePublishSecretRef: secret }) =>
      secret && checked('nodePublishSecretRef.name', secret.name ?? '', subdomain),
  },
  NFSVolumeSource: { fields: { path: matching(/^\//, 'must be an absolute path') } },
  GitRepoVolumeSource: { fields: { directory: relativePath } },
  AWSElasticBlockStoreVolumeSource: { fields: { partition } },
  GCEPersistentDiskVolumeSource: { fields: { partition } },
  ISCSIVolumeSource: iscsi,
  ISCSIPersistentVolumeSource: iscsi,
  FCVolumeSource: { oneOf: ['targetWWNs', 'wwids'] },
  FlockerVolumeSource: { oneOf: ['datasetName', 'datasetUUID'] },
  StorageOSVolumeSource: { required: ['volumeName'] },
  StorageOSPersistentVolumeSource: { required: ['volumeName'] },
};
