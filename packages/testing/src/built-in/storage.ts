import {
  jsonEqual,
  type JsonRecord,
  type KubeObject,
  PersistentVolumeClaim,
  StorageClass,
} from '@evenkeel/runtime';
import type { Stored } from '../api/resource';
import { refused } from '../api/status-error';
import {
  among,
  compareQuantities,
  dnsLabel,
  entries,
  noBackstep,
  notEmpty,
  orEmpty,
  positiveQuantity,
  qualifiedName,
  subdomain,
} from '../rules/checks';
import { checked, forbidden, repeated, required, unchanged, wrong } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';
import { driverName, sourceProblems } from './volumes';

type Claim = Sent<'PersistentVolumeClaim'>;

const NOT_SOURCES = [
  ...['accessModes', 'capacity', 'claimRef', 'mountOptions', 'nodeAffinity', 'persistentVolumeReclaimPolicy'],
  ...['storageClassName', 'volumeAttributesClassName', 'volumeMode'],
];
const sizeOf = ({ spec }: Claim): string => spec?.resources?.requests?.storage ?? '0';
const isBound = ({ status }: Claim): boolean => status?.phase === 'Bound';

const modeProblems = (modes: readonly string[] = []): Problems =>
  modes.includes('ReadWriteOncePod') &&
  new Set(modes).size > 1 &&
  forbidden('accessModes', 'ReadWriteOncePod goes with no other mode');

function dataSourceProblems(path: string, source: Sent<'TypedLocalObjectReference'> | undefined): Problems {
  if (source?.apiGroup) return checked(`${path}.apiGroup`, source.apiGroup, subdomain);
  return checked(`${path}.kind`, source?.kind, among('PersistentVolumeClaim'));
}

function claimUpdateProblems(claim: Claim, old: Claim): Problems {
  const fixedPart = ({ spec = {} }: Claim): object => ({
    ...spec,
    ...(!old.spec?.volumeName && { volumeName: undefined }),
    ...(old.spec?.storageClassName === undefined && { storageClassName: undefined }),
    ...(isBound(old) && {
      volumeAttributesClassName: undefined,
      resources: { ...spec.resources, requests: { ...spec.resources?.requests, storage: undefined } },
    }),
  });
  const shrinks = compareQuantities(sizeOf(claim), sizeOf(old)) < 0;
  return [
    !jsonEqual(fixedPart(claim), fixedPart(old)) &&
      forbidden('spec', 'is immutable, but for the size of a bound claim'),
    shrinks &&
      compareQuantities(sizeOf(claim), old.status?.capacity?.storage ?? '0') <= 0 &&
      forbidden('spec.resources.requests.storage', 'cannot be less than status.capacity'),
  ];
}

/** Gives a new claim the default class, and lets a claim grow only if its class does. Returns a merge patch. */
export function admitClaim(claim: KubeObject, old: KubeObject | undefined, stored: Stored): JsonRecord {
  if (!PersistentVolumeClaim.is(claim)) return {};
  const classes = stored.list(StorageClass).filter((object) => StorageClass.is(object));
  const { storageClassName, dataSource, dataSourceRef } = claim.spec ?? {};
  const isKnown = ['/PersistentVolumeClaim', 'snapshot.storage.k8s.io/VolumeSnapshot'].includes(
    [dataSource?.apiGroup, dataSource?.kind].join('/'),
  );
  // Each of the two fields fills in the other.
  const source = dataSourceRef ?? (isKnown ? dataSource : null);
  const sources = { dataSourceRef: source, dataSource: dataSource && dataSourceRef ? dataSource : source };
  if (!old || !PersistentVolumeClaim.is(old)) {
    const [newest] = classes
      .filter(
        ({ metadata }) => metadata.annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true',
      )
      .sort((a, b) => b.metadata.creationTimestamp.localeCompare(a.metadata.creationTimestamp));
    return { spec: { ...sources, storageClassName: storageClassName ?? newest?.metadata.name } };
  }
  const own = classes.find(({ metadata }) => metadata.name === old.spec?.storageClassName);
  if (isBound(old) && compareQuantities(sizeOf(claim), sizeOf(old)) > 0 && !own?.allowVolumeExpansion)
    throw refused(
      PersistentVolumeClaim,
      claim.metadata.name,
      'a claim can grow only if its StorageClass exists and has allowVolumeExpansion',
    );
  return { spec: sources };
}

export const STORAGE: Rulebook = {
  PersistentVolumeClaim: { unchecked: ['metadata', 'status'], checkUpdate: claimUpdateProblems },
  PersistentVolumeClaimSpec: {
    defaults: { volumeMode: 'Filesystem' },
    required: ['accessModes'],
    fields: { storageClassName: orEmpty(subdomain), volumeAttributesClassName: orEmpty(subdomain) },
    check: ({ accessModes, resources, dataSource, dataSourceRef }) => [
      modeProblems(accessModes),
      resources?.requests?.storage
        ? checked('resources[storage]', resources.requests.storage, positiveQuantity)
        : required('resources[storage]'),
      dataSourceProblems('dataSource', dataSource),
      dataSourceProblems('dataSourceRef', dataSourceRef),
      dataSource &&
        dataSourceRef &&
        !jsonEqual(dataSource, dataSourceRef) &&
        wrong('dataSource', dataSource, 'must match dataSourceRef'),
    ],
  },
  PersistentVolumeClaimStatus: { defaults: { phase: 'Pending' } },
  TypedObjectReference: { dropped: ['namespace'] },

  PersistentVolume: {
    complete: ({ spec }) => ({
      spec: { persistentVolumeReclaimPolicy: 'Retain', volumeMode: 'Filesystem', ...spec },
    }),
    check: ({ spec }) => !spec?.capacity && required('spec.capacity'),
    checkUpdate: (volume, old) => {
      const sources = Object.keys({ ...volume.spec, ...old.spec }).filter(
        (name) => !NOT_SOURCES.includes(name),
      );
      const fixed = [...sources, 'volumeMode', ...(old.spec?.nodeAffinity ? ['nodeAffinity'] : [])];
      const withoutSecret = (its: typeof old): unknown =>
        old.spec?.csi?.controllerExpandSecretRef
          ? its
          : { spec: { ...its.spec, csi: { ...its.spec?.csi, controllerExpandSecretRef: undefined } } };
      return unchanged(
        withoutSecret(volume),
        withoutSecret(old),
        fixed.map((name) => `spec.${name}`),
      );
    },
  },
  PersistentVolumeSpec: {
    required: ['accessModes'],
    fields: {
      capacity: entries(among('storage'), positiveQuantity),
      storageClassName: subdomain,
      volumeAttributesClassName: subdomain,
    },
    check: (spec) => [
      sourceProblems(spec, NOT_SOURCES),
      modeProblems(spec.accessModes),
      spec.local && !spec.nodeAffinity && required('nodeAffinity', 'the volume is local'),
      spec.volumeAttributesClassName && !spec.csi && required('csi', 'there is a volumeAttributesClassName'),
    ],
  },
  PersistentVolumeStatus: { defaults: { phase: 'Pending' } },
  VolumeNodeAffinity: { required: ['required'] },
  LocalVolumeSource: { fields: { path: noBackstep } },
  CSIPersistentVolumeSource: {
    unchecked: ['nodeStageSecretRef'],
    fields: { driver: driverName },
    check: (csi) =>
      (
        [
          'controllerExpandSecretRef',
          'controllerPublishSecretRef',
          'nodeExpandSecretRef',
          'nodePublishSecretRef',
        ] as const
      ).map(
        (name) =>
          csi[name] && [
            checked(`${name}.name`, csi[name].name ?? '', subdomain),
            checked(`${name}.namespace`, csi[name].namespace ?? '', dnsLabel),
          ],
      ),
  },

  StorageClass: {
    defaults: { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
    fields: {
      provisioner: (name) => qualifiedName(String(name).toLowerCase()),
      reclaimPolicy: orEmpty(among('Delete', 'Retain')),
      parameters: entries(notEmpty),
    },
    check: ({ allowedTopologies }) =>
      repeated(
        'allowedTopologies',
        allowedTopologies?.map((term) => JSON.stringify(term)),
      ),
    immutable: ['parameters', 'provisioner', 'reclaimPolicy', 'volumeBindingMode'],
  },
  TopologySelectorTerm: { required: ['matchLabelExpressions'], unique: { matchLabelExpressions: 'key' } },
  TopologySelectorLabelRequirement: {
    fields: { key: qualifiedName },
    check: ({ values }) => repeated('values', values),
  },

  VolumeAttachment: { immutable: ['spec'] },
  VolumeAttachmentSpec: { fields: { attacher: driverName, nodeName: subdomain } },
  VolumeAttachmentSource: {
    oneOf: ['persistentVolumeName', 'inlineVolumeSpec'],
    fields: { persistentVolumeName: subdomain },
  },
};
