import { Deployment } from '@evenkeel/runtime';
import { interruptBackup } from '../backup/job';
import { isValidId } from '../cluster/identity';
import { Failure } from '../status/outcome';
import { type ClaimRef, sharedClaimsOf } from '../status/storage-record';
import { keptDirectories } from '../storage/claim';
import { adoptStorage } from '../storage/deployed';
import type { Reconcile } from '../workspace/reconcile';
import { releaseClaim } from './claim';
import { cleaningUp, endCleanupJob, removeDirectory } from './directory';
import { isOrphaning, markKept } from './orphan';

/** Removes a deleted workspace's files from each shared claim in its record, unless they are to be orphaned. */
export async function cleanStorage(reconcile: Reconcile): Promise<void> {
  await adoptStorage(reconcile);
  if (await isOrphaning(reconcile.client, reconcile.workspace)) {
    const claims = sharedClaimsOf(reconcile.storage).flatMap(({ name }) => reconcile.claim(name) ?? []);
    for (const claim of claims) await markKept(reconcile, claim, true);
  } else await removeFiles(reconcile);
  if (await endCleanupJob(reconcile)) throw cleaningUp({ waitingFor: "the cleanup Job's pod to end" });
}

async function removeFiles(reconcile: Reconcile): Promise<void> {
  const [{ storage, id }, deployment] = [reconcile, reconcile.deployment()];
  if (deployment && !deployment.metadata.deletionTimestamp)
    await reconcile.client.delete(Deployment, deployment);
  if (reconcile.livePods().length > 0) throw cleaningUp({ waitingFor: "the workspace's pod to end" });
  if (await interruptBackup(reconcile)) throw cleaningUp({ waitingFor: "the backup's pod to end" });
  if (!storage) return;
  // An empty directory, or `..`, would be everybody's files, and only the id is known to be exclusive.
  if (!isValidId(id) || storage.directory !== id) {
    const [directory, owner] = [JSON.stringify(storage.directory), JSON.stringify(id)];
    throw new Failure(`refusing to remove directory ${directory} for workspace ID ${owner}`);
  }
  const claims = sharedClaimsOf(storage);
  for (const [index, claim] of claims.entries()) {
    await leaveClaim(reconcile, claim);
    // Its Job is about to go, so from here on only the record knows that this one is done.
    reconcile.record({ ...storage, claim: undefined, volumes: [], formerClaims: claims.slice(index + 1) });
    await reconcile.saveRecord();
  }
}

/** The claim goes with its last user. Where it stays, only the workspace's directory goes. */
async function leaveClaim(reconcile: Reconcile, recorded: ClaimRef): Promise<void> {
  const claim = reconcile.claim(recorded.name);
  if (!claim || claim.metadata.deletionTimestamp) return;
  // An earlier workspace of this id left them, and this one has never had them.
  if (!recorded.uid && keptDirectories(claim).includes(reconcile.id)) return;
  if (await releaseClaim(reconcile, recorded)) return;
  await removeDirectory(reconcile, claim);
  await markKept(reconcile, claim, false);
}
