import {
  Attribute,
  type DevWorkspace,
  type EffectiveConfig,
  Label,
  type NamespaceSettings,
  type Template,
} from '@evenkeel/devworkspace-api';
import { controllerReference, type Manifest, PersistentVolumeClaim, type Quantity } from '@evenkeel/runtime';
import { step, within } from '../failure';
import { textAttribute } from '../template/attributes';
import {
  containersOf,
  mountsSources,
  parseQuantity,
  PROJECTS_VOLUME,
  volumesOf,
  type WithVolume,
} from '../template/components';
import { idOf } from '../template/identity';

/**
 * Where a workspace's files are kept: on its namespace's shared claim, on a claim of its own, or only in
 * its pod.
 */
export type StorageType = 'per-user' | 'per-workspace' | 'ephemeral';

/** The storage strategy that a template's attribute selects. */
export function storageTypeOf(template: Template): StorageType {
  return step('Error provisioning storage', 'BadRequest', () => {
    const type = textAttribute(template, Attribute.storageType) ?? '';
    if (type === '' || type === 'common') return 'per-user';
    if (type === 'per-user' || type === 'per-workspace' || type === 'ephemeral') return type;
    throw new Error(
      `configured storage type not supported: ${JSON.stringify(type)}; use per-user, per-workspace or ephemeral`,
    );
  });
}

/** The declared volumes, and `projects` if it is used without being declared. */
export function volumesInUse(template: Template): WithVolume[] {
  const declared = volumesOf(template);
  const isImplied =
    containersOf(template).some(mountsSources) && !declared.some(({ name }) => name === PROJECTS_VOLUME);
  return isImplied ? [...declared, { name: PROJECTS_VOLUME, volume: {} }] : declared;
}

export function persistentVolumes(template: Template, type: StorageType): WithVolume[] {
  return type === 'ephemeral' ? [] : volumesInUse(template).filter(({ volume }) => !volume.ephemeral);
}

/** The volumes, other than ephemeral ones, that a container mounts. */
export function mountedVolumes(template: Template): string[] {
  const mounted = containersOf(template).flatMap((component) => [
    ...(component.container.volumeMounts ?? []).map(({ name }) => name),
    ...(mountsSources(component) ? [PROJECTS_VOLUME] : []),
  ]);
  return persistentVolumes(template, 'per-user').flatMap(({ name }) => (mounted.includes(name) ? name : []));
}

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
