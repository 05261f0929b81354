import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { controllerOf } from '@evenkeel/runtime';
import { deployments } from '../cluster/views';
import { Waiting } from '../status/outcome';
import { endCleanupJob } from '../cleanup/directory';
import type { Pass } from '../workspace/scope';

/** Waits for what another workspace of the same id has left: its cleanup would remove this one's files. */
export async function awaitPredecessor(pass: Pass): Promise<void> {
  const waitFor = (what: string): Waiting =>
    new Waiting('StorageReady', `Waiting for ${what}, which has the same ID`);
  if (await endCleanupJob(pass)) throw waitFor('the cleanup Job of a deleted workspace');
  const deployment = pass.cache.get(deployments, pass.named(pass.id));
  if (deployment && !pass.deployment())
    throw waitFor(`the Deployment of workspace ${controllerOf(deployment)?.name ?? ''}`);
}

/**
 * A Deployment without an owner is an orphan to take over, unless it is this workspace's, whose deletion the
 * cache has yet to see. Owning it again would undo `--cascade=orphan`, and so delete the files.
 */
export async function confirmHeir(pass: Pass): Promise<void> {
  const deployment = pass.deployment();
  if (deployment && !controllerOf(deployment)) await confirmAlive(pass);
}

export async function confirmAlive(pass: Pass): Promise<void> {
  const live = await pass.client.get(DevWorkspace, pass.workspace);
  if (live?.metadata.uid !== pass.workspace.metadata.uid || live.metadata.deletionTimestamp)
    throw new Waiting('StorageReady', 'The workspace is being deleted');
}
