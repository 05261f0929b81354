import {
  type DevWorkspace,
  type EffectiveConfig,
  Label,
  type NamespaceSettings,
} from '@evenkeel/devworkspace-api';
import { controllerReference, type Manifest, PersistentVolumeClaim, type Quantity } from '@evenkeel/runtime';
import { within } from '../failure';
import type { WithVolume } from '../template/components';
import { parseQuantity } from '../template/quantity';
import { idOf } from '../template/identity';
import type { StorageType } from './storage-type';

/** Early versions of Eclipse Che made this claim. Where it exists, it is the shared one. */
export const LEGACY_CLAIM_NAME = 'claim-che-workspace';

export interface ClaimInputs {
  readonly config: EffectiveConfig;
  readonly namespaceSettings?: NamespaceSettings;
  /** The shared claim that already has the workspace's files. It outranks the configuration. */
  readonly sharedClaimName?: string;
}

export function sizeOf({ name, volume: { size } }: WithVolume): Quantity | undefined {
  return size ? within(`failed to parse size for Volume ${name}`, () => parseQuantity(size)) : undefined;
}

/** The claim of all the namespace's workspaces, which has no owner and so outlives each, or one for this one alone. */
export function claimFor(
  workspace: DevWorkspace,
  volumes: readonly WithVolume[],
  inputs: ClaimInputs & { readonly type: StorageType },
): Manifest<PersistentVolumeClaim> {
  const { pvcName, defaultStorageSize, storageAccessMode, storageClassName } = inputs.config.workspace;
  const [isShared, labels] = [inputs.type === 'per-user', { [Label.pvcType]: inputs.type }];
  const metadata = isShared
    ? { name: inputs.sharedClaimName ?? pvcName, labels }
    : {
        name: `storage-${idOf(workspace)}`,
        labels: { [Label.id]: idOf(workspace), ...labels },
        ownerReferences: [controllerReference(workspace)],
      };
  const size = isShared
    ? parseQuantity(inputs.namespaceSettings?.commonPVCSize ?? defaultStorageSize.common)
    : ownSize(volumes, inputs);
  return PersistentVolumeClaim.manifest({
    metadata: { ...metadata, namespace: workspace.metadata.namespace },
    spec: {
      accessModes: storageAccessMode?.length ? storageAccessMode : ['ReadWriteOnce'],
      resources: { requests: { storage: size.toString() } },
      ...(storageClassName !== undefined && { storageClassName }),
    },
  });
}

/** As large as the volumes together if that is known, or else the default. */
function ownSize(volumes: readonly WithVolume[], { config, namespaceSettings }: ClaimInputs): Quantity {
  const sizes = volumes.flatMap((volume) => sizeOf(volume) ?? []);
  const sum = sizes.reduce((total, size) => total.add(size), parseQuantity(0));
  const standard = parseQuantity(config.workspace.defaultStorageSize.perWorkspace);
  const sumSuffices = (sizes.length === volumes.length && !sum.isZero()) || sum.compare(standard) > 0;
  return sumSuffices ? sum : parseQuantity(namespaceSettings?.perWorkspacePVCSize ?? standard.toString());
}
