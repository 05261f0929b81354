import { Deployment } from '@evenkeel/runtime';
import { interruptBackup } from '../backup/job';
import { isValidId } from '../cluster/identity';
import type { Pass } from '../workspace/scope';
import { livePods } from '../lifecycle/stop';
import { Failure } from '../status/outcome';
import { findClaim } from '../storage/claim';
import { adoptStorage } from '../storage/deployed';
import { isOrphaning, keptDirectories, markKept } from './orphan';
import { type ClaimRef, sharedClaimsOf } from '../status/storage-record';
import { releaseClaim } from './claim';
import { cleaningUp, endCleanupJob, removeDirectory } from './directory';

/** Removes a deleted workspace's files from each shared claim in its record, unless they are to be orphaned. */
export async function cleanStorage(pass: Pass): Promise<void> {
  await adoptStorage(pass);
  if (await isOrphaning(pass.client, pass.workspace)) await keepFiles(pass);
  else await removeFiles(pass);
  if (await endCleanupJob(pass)) throw cleaningUp({ waitingFor: "the cleanup Job's pod to end" });
}

async function keepFiles(pass: Pass): Promise<void> {
  for (const { name } of sharedClaimsOf(pass.storage)) {
    const claim = findClaim(pass, name);
    if (claim) await markKept(pass, claim, true);
  }
}

async function removeFiles(pass: Pass): Promise<void> {
  const [{ storage, id }, deployment] = [pass, pass.deployment()];
  if (deployment && !deployment.metadata.deletionTimestamp) await pass.client.delete(Deployment, deployment);
  if (livePods(pass).length > 0) throw cleaningUp({ waitingFor: "the workspace's pod to end" });
  if (await interruptBackup(pass)) throw cleaningUp({ waitingFor: "the backup's pod to end" });
  if (!storage) return;
  // An empty directory, or `..`, would be everybody's files, and only the id is known to be exclusive.
  if (!isValidId(id) || storage.directory !== id) {
    const [directory, owner] = [JSON.stringify(storage.directory), JSON.stringify(id)];
    throw new Failure(`refusing to remove directory ${directory} for workspace ID ${owner}`);
  }
  const claims = sharedClaimsOf(storage);
  for (const [index, claim] of claims.entries()) {
    await leaveClaim(pass, claim);
    // Its Job is about to go, so from here on only the record knows that this one is done.
    pass.record({ ...storage, claim: undefined, volumes: [], formerClaims: claims.slice(index + 1) });
    await pass.saveRecord();
  }
}

/** The claim goes with its last user. Where it stays, only the workspace's directory goes. */
async function leaveClaim(pass: Pass, recorded: ClaimRef): Promise<void> {
  const claim = findClaim(pass, recorded.name);
  if (!claim || claim.metadata.deletionTimestamp) return;
  // An earlier workspace of this id left them, and this one has never had them.
  if (!recorded.uid && keptDirectories(claim).includes(pass.id)) return;
  if (await releaseClaim(pass, recorded)) return;
  await removeDirectory(pass, claim);
  await markKept(pass, claim, false);
}
