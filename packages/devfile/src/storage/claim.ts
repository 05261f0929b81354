import {
  type DevWorkspace,
  type EffectiveConfig,
  Label,
  type NamespaceSettings,
} from '@evenkeel/devworkspace-api';
import { controllerReference, type Manifest, PersistentVolumeClaim, type Quantity } from '@evenkeel/runtime';
import { within } from '../failure';
import { parseQuantity, type WithVolume } from '../template/components';
import { idOf } from '../template/identity';

/** Early versions of Eclipse Che made this claim. Where it exists, it is the shared one. */
export const LEGACY_CLAIM_NAME = 'claim-che-workspace';

export interface ClaimInputs {
  readonly config: EffectiveConfig;
  readonly namespaceSettings?: NamespaceSettings;
  /** The shared claim that already has the workspace's files. It outranks the configuration. */
  readonly sharedClaimName?: string;
}

type Claim = Manifest<PersistentVolumeClaim>;

export function sizeOf({ name, volume: { size } }: WithVolume): Quantity | undefined {
  return size ? within(`failed to parse size for Volume ${name}`, () => parseQuantity(size)) : undefined;
}

/** The claim of all the namespace's workspaces. It has no owner, so it outlives each of them. */
export function sharedClaim(workspace: DevWorkspace, inputs: ClaimInputs): Claim {
  const { config, namespaceSettings, sharedClaimName = config.workspace.pvcName } = inputs;
  const { defaultStorageSize } = config.workspace;
  return PersistentVolumeClaim.manifest({
    metadata: {
      name: sharedClaimName,
      namespace: workspace.metadata.namespace,
      labels: { [Label.pvcType]: 'per-user' },
    },
    spec: claimSpec(config, parseQuantity(namespaceSettings?.commonPVCSize ?? defaultStorageSize.common)),
  });
}

/** A claim for one workspace: as large as its volumes together if that is known, or else the default. */
export function ownClaim(
  workspace: DevWorkspace,
  volumes: readonly WithVolume[],
  { config, namespaceSettings }: ClaimInputs,
): Claim {
  const sizes = volumes.flatMap((volume) => sizeOf(volume) ?? []);
  const sum = sizes.reduce((total, size) => total.add(size), parseQuantity(0));
  const standard = parseQuantity(config.workspace.defaultStorageSize.perWorkspace);
  const sumSuffices = (sizes.length === volumes.length && !sum.isZero()) || sum.compare(standard) > 0;
  const id = idOf(workspace);
  return PersistentVolumeClaim.manifest({
    metadata: {
      name: `storage-${id}`,
      namespace: workspace.metadata.namespace,
      labels: { [Label.id]: id, [Label.pvcType]: 'per-workspace' },
      ownerReferences: [controllerReference(workspace)],
    },
    spec: claimSpec(
      config,
      sumSuffices ? sum : parseQuantity(namespaceSettings?.perWorkspacePVCSize ?? standard.toString()),
    ),
  });
}

function claimSpec(
  { workspace: { storageAccessMode, storageClassName } }: EffectiveConfig,
  size: Quantity,
): Claim['spec'] {
  return {
    accessModes: storageAccessMode?.length ? storageAccessMode : ['ReadWriteOnce'],
    resources: { requests: { storage: size.toString() } },
    ...(storageClassName !== undefined && { storageClassName }),
  };
}
