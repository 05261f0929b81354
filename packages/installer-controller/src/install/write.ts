import {
  AlreadyExistsError,
  type Client,
  ClusterRoleBinding,
  Deployment,
  ImmutableFieldError,
  InvalidError,
  jsonEqual,
  type Kind,
  type KubeObject,
  type Manifest,
  RoleBinding,
  Service,
} from '@evenkeel/runtime';
import { nameOf } from '../bundle/bundle';
import { findKind } from './known-kinds';

/** The same in every controller, so that one can carry on where another left off. */
const FIELD_MANAGER = 'evenkeel-installer';
/** Holds the labels and annotations that an object had before it became ours. */
const KEEPER = 'evenkeel-installer-kept';
/** The runtime's record of each field manager's last apply. */
const APPLIED = 'applied.evenkeel.dev/';

/** These hold no data, so one can be made anew when a field that cannot change must. */
export function isReplaceable(kind: Kind): boolean {
  return findKind([Service, Deployment, RoleBinding, ClusterRoleBinding], kind) !== undefined;
}

function without(
  map: Readonly<Record<string, string>> = {},
  drop: (key: string) => boolean,
): Record<string, string> {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !drop(key)));
}

function contentOf({ metadata, ...fields }: KubeObject): object {
  const annotations = without(metadata.annotations, (key) => key.startsWith(APPLIED));
  return { ...fields, status: null, labels: metadata.labels ?? {}, annotations };
}

/** Whether applying the manifest would leave the object as it is. Nothing is stored. */
export async function agrees(client: Client, manifest: Manifest, current: KubeObject): Promise<boolean> {
  try {
    const outcome = await client.apply(manifest, { fieldManager: FIELD_MANAGER, current, dryRun: true });
    return jsonEqual(contentOf(outcome), contentOf(current));
  } catch (error) {
    if (error instanceof InvalidError) return false;
    throw error;
  }
}

/** Taking an object over removes whatever the manifest lacks, unless another field manager has applied it. */
async function keepMetadata(client: Client, manifest: Manifest, current: KubeObject): Promise<void> {
  const [labels, annotations] = (['labels', 'annotations'] as const).map((field) =>
    without(
      current.metadata[field],
      (key) => Object.hasOwn(manifest.metadata[field] ?? {}, key) || key.startsWith(APPLIED),
    ),
  );
  if (Object.keys({ ...labels, ...annotations }).length === 0) return;
  const { apiVersion, kind } = manifest;
  const metadata = { ...nameOf(manifest), labels, annotations };
  await client.apply({ apiVersion, kind, metadata }, { fieldManager: KEEPER, current });
}

/** The server validates a new object before it looks whether the name is taken. */
async function assertCreatable(client: Client, manifest: Manifest): Promise<void> {
  await client.create(manifest, { dryRun: true }).catch((error: unknown) => {
    if (!(error instanceof AlreadyExistsError)) throw error;
  });
}

/** Sets the manifest's fields and leaves the others. It sends nothing if `current` agrees. */
export function writeFields(client: Client, manifest: Manifest, current?: KubeObject): Promise<KubeObject> {
  return client.apply(manifest, { fieldManager: FIELD_MANAGER, current });
}

/** The same, but an object that was not ours also loses the fields that the manifest lacks. */
export async function writeWhole(
  client: Client,
  kind: Kind,
  manifest: Manifest,
  current: KubeObject,
): Promise<KubeObject> {
  if (!current.metadata.managedFields?.some(({ manager }) => manager === FIELD_MANAGER))
    await keepMetadata(client, manifest, current);
  try {
    return await client.apply(manifest, { fieldManager: FIELD_MANAGER, current, takeOver: true });
  } catch (error) {
    if (!(error instanceof ImmutableFieldError) || !isReplaceable(kind)) throw error;
    await assertCreatable(client, manifest);
    await client.delete(kind, current);
    return writeFields(client, manifest);
  }
}
