import { controllerOf } from '@evenkeel/runtime';
import { deployments } from '../cluster/views';
import { Waiting } from '../status/outcome';
import { endCleanupJob } from '../storage/remove-directory';
import type { Pass } from './pass';

/** Waits for what another workspace of the same id has left: its cleanup would remove this one's files. */
export async function awaitPredecessor(pass: Pass): Promise<void> {
  const waitFor = (what: string): Waiting =>
    new Waiting('StorageReady', `Waiting for ${what}, which has the same ID`);
  if (await endCleanupJob(pass)) throw waitFor('the cleanup Job of a deleted workspace');
  const deployment = pass.cache.get(deployments, pass.named(pass.id));
  if (deployment && !pass.deployment())
    throw waitFor(`the Deployment of workspace ${controllerOf(deployment)?.name ?? ''}`);
}
