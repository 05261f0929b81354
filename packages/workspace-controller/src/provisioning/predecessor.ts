import { controllerOf } from '@evenkeel/runtime';
import { endCleanupJob } from '../cleanup/directory';
import { deployments } from '../cluster/views';
import { Waiting } from '../status/outcome';
import { confirmAlive } from '../storage/claim';
import type { Reconcile } from '../workspace/reconcile';

/** Waits for what another workspace of the same id has left: its cleanup would remove this one's files. */
export async function awaitPredecessor(reconcile: Reconcile): Promise<void> {
  const waitFor = (what: string): Waiting =>
    new Waiting('StorageReady', `Waiting for ${what}, which has the same ID`);
  if (await endCleanupJob(reconcile)) throw waitFor('the cleanup Job of a deleted workspace');
  const deployment = reconcile.cache.get(deployments, reconcile.named(reconcile.id));
  if (deployment && !reconcile.deployment())
    throw waitFor(`the Deployment of workspace ${controllerOf(deployment)?.name ?? ''}`);
}

/**
 * A Deployment without an owner is an orphan to take over, unless it is this workspace's, whose deletion the
 * cache has yet to see. Owning it again would undo `--cascade=orphan`, and so delete the files.
 */
export async function confirmHeir(reconcile: Reconcile): Promise<void> {
  const deployment = reconcile.deployment();
  if (deployment && !controllerOf(deployment)) await confirmAlive(reconcile);
}
