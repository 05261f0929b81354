import {
  type Controller,
  defineController,
  defineView,
  type Manifest,
  PersistentVolume,
  PersistentVolumeClaim,
  Quantity,
  StorageClass,
} from '@evenkeel/runtime';

const PROVISIONER = 'evenkeel.dev/simulated';
const PROVISIONED_BY = 'pv.kubernetes.io/provisioned-by';
/** The controller manager sets this when it is time for a volume, so both binding modes work. */
const ASKS_FOR = 'volume.kubernetes.io/storage-provisioner';

export const defaultStorageClass = StorageClass.manifest({
  metadata: { name: 'simulated', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
  provisioner: PROVISIONER,
  allowVolumeExpansion: true,
});

const ourVolumes = defineView(PersistentVolume, {
  where: ({ metadata }) => metadata.annotations?.[PROVISIONED_BY] === PROVISIONER,
});

function volumeFor(claim: PersistentVolumeClaim, reclaimPolicy = 'Delete'): Manifest<PersistentVolume> {
  const { name, namespace, uid } = claim.metadata;
  return PersistentVolume.manifest({
    metadata: { name: `pvc-${uid}`, annotations: { [PROVISIONED_BY]: PROVISIONER } },
    spec: {
      claimRef: { apiVersion: 'v1', kind: claim.kind, name, namespace, uid },
      capacity: { storage: claim.spec?.resources?.requests?.storage ?? '1Gi' },
      accessModes: claim.spec?.accessModes,
      volumeMode: claim.spec?.volumeMode,
      storageClassName: claim.spec?.storageClassName,
      persistentVolumeReclaimPolicy: reclaimPolicy,
      hostPath: { path: `/simulated/${uid}` },
    },
  });
}

/** A provisioner whose volumes hold nothing. The real controller manager does the binding. */
export function volumeControllers(): Controller[] {
  return [
    defineController({
      name: 'simulated-provisioner',
      for: PersistentVolumeClaim,
      reads: [StorageClass],
      writes: [ourVolumes],
      async reconcile(claim, { cache, client }) {
        const { annotations, deletionTimestamp } = claim.metadata;
        const { storageClassName: name, volumeName } = claim.spec ?? {};
        if (annotations?.[ASKS_FOR] !== PROVISIONER || deletionTimestamp || volumeName || !name) return;
        await client.apply(volumeFor(claim, cache.get(StorageClass, { name })?.reclaimPolicy));
      },
    }),
    defineController({
      name: 'simulated-resizer',
      for: PersistentVolumeClaim,
      writes: [ourVolumes],
      async reconcile(claim, { cache, client }) {
        const storage = claim.spec?.resources?.requests?.storage;
        const [name, size] = [claim.spec?.volumeName, claim.status?.capacity?.storage];
        if (!storage || !size || !name || Quantity.parse(storage).compare(Quantity.parse(size)) <= 0) return;
        if (!cache.get(ourVolumes, { name })) return;
        const capacity = { storage };
        await client.patch(PersistentVolume, { name }, { spec: { capacity } });
        await client.patch(PersistentVolumeClaim, claim, { status: { capacity } }, { subresource: 'status' });
      },
    }),
    defineController({
      name: 'simulated-reclaimer',
      for: ourVolumes,
      writes: [ourVolumes],
      async reconcile(volume, { client }) {
        const isDue = volume.status?.phase === 'Released' && !volume.metadata.deletionTimestamp;
        if (isDue && volume.spec?.persistentVolumeReclaimPolicy === 'Delete')
          await client.delete(PersistentVolume, volume);
      },
    }),
  ];
}
