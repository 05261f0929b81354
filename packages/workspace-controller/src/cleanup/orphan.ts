import { type DevWorkspace, DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import {
  type Client,
  ConfigMap,
  Deployment,
  type Kind,
  PersistentVolumeClaim,
  ServiceAccount,
} from '@evenkeel/runtime';
import { idOf, ownAccountName } from '../cluster/identity';
import { KEPT, keptDirectories } from '../storage/claim';
import type { Reconcile } from '../workspace/reconcile';

/**
 * Whether the workspace was deleted with `--cascade=orphan`. The garbage collector removes that finalizer
 * within moments, perhaps while no manager runs, but not before it has disowned the workspace's objects.
 */
export async function isOrphaning(client: Client, workspace: DevWorkspace): Promise<boolean> {
  const { namespace, finalizers = [] } = workspace.metadata;
  if (finalizers.includes('orphan')) return true;
  const id = idOf(workspace);
  const witnesses: [Kind, string][] = [
    [Deployment, id],
    [DevWorkspaceRouting, `routing-${id}`],
    [ConfigMap, `${id}-metadata`],
    [ServiceAccount, ownAccountName(id)],
  ];
  const found = await Promise.all(witnesses.map(([kind, name]) => client.get(kind, { namespace, name })));
  return found.some((object) => object && !object.metadata.ownerReferences?.length);
}

/** Says on the claim whether the workspace's directory outlives it, for the last workspace to read. */
export async function markKept(
  reconcile: Reconcile,
  claim: PersistentVolumeClaim,
  isKept: boolean,
): Promise<void> {
  if (keptDirectories(claim).includes(reconcile.id) === isKept) return;
  const annotations = { [`${KEPT}${reconcile.id}`]: isKept ? reconcile.workspace.metadata.name : null };
  await reconcile.client.patch(PersistentVolumeClaim, claim, { metadata: { annotations } });
}
