import { deploymentFor, planPod } from '@evenkeel/devfile';
import { restores } from '@evenkeel/devfile/internal';
import { Attribute } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import { type PodSpec, stringAt } from '@evenkeel/runtime';
import { Review } from '../access/authorization';
import { checkEndpoints, checkPod, keptOffNodes } from '../access/privileges';
import { awaitExecGuard, checkCreator } from '../access/restricted-access';
import { revokeFormerSccs } from '../access/revoke';
import { grantRoles } from '../access/roles';
import { pullSecretsOf } from '../access/pull-secrets';
import { accountNameOf, provisionAccount } from '../access/service-account';
import { readAutomounts, syncAutomounts } from '../automount/automounts';
import { offerCredentials } from '../backup/credentials';
import { interruptBackup } from '../backup/job';
import { applyMetadata, resolveDevfile } from '../imports/resolve';
import { Waiting } from '../status/outcome';
import { noteVolumes } from '../storage/deployed';
import { checkPlace, provisionPlace, storageFinalizers, storageInputs } from '../storage/place';
import type { Reconcile } from '../workspace/reconcile';
import { updateInventory } from './component-inventory';
import { provisionComponents } from './components';
import { applyDeployment, type Rollout } from './deployment';
import { fingerprints } from './fingerprints';
import { awaitPredecessor, confirmHeir } from './predecessor';
import { applyRouting, awaitRouting } from './routing';

/** Turns the devfile into objects. It ends at the first step that waits or fails, and can be repeated. */
export async function launch(reconcile: Reconcile, runningPod?: PodSpec): Promise<Rollout> {
  const { workspace, config, context, setup } = reconcile;

  checkCreator(reconcile);
  await awaitPredecessor(reconcile);
  await confirmHeir(reconcile);
  if (await interruptBackup(reconcile)) throw new Waiting('StorageReady', 'Waiting for the backup to end');
  noteVolumes(reconcile);
  const devfile = await resolveDevfile(reconcile);
  const review = await Review.ofStart(reconcile, devfile);
  const automounts = readAutomounts(reconcile, runningPod);
  const { apiServerHost } = setup;
  const pod = planPod(workspace, devfile, { config, automounts, apiServerHost, ...storageInputs(reconcile) });
  await checkPlace(reconcile, devfile, pod);
  const scc = stringAt(devfile.template.attributes, Attribute.scc);
  const serviceAccountName = accountNameOf(reconcile);
  const { mayRun } = await checkPod(reconcile, review, devfile, pod);
  await checkEndpoints(review, devfile);
  await updateInventory(reconcile, devfile.template);

  await context.addFinalizer(...storageFinalizers(devfile.storageType, pod.claim), FinalizerName.rbac);
  await syncAutomounts(reconcile, automounts);
  await provisionPlace(reconcile, devfile, pod);
  await revokeFormerSccs(reconcile, scc);
  await grantRoles(reconcile, serviceAccountName, scc, review);
  const routing = awaitRouting(reconcile, await applyRouting(reconcile, devfile));
  await applyMetadata(reconcile, devfile, routing);
  const account = await provisionAccount(reconcile, serviceAccountName, routing.podAdditions);
  const pullSecrets = pullSecretsOf(reconcile, account);
  const hasComponents = await provisionComponents(reconcile, devfile.template, review);
  awaitExecGuard(reconcile);
  if (restores(pod)) await offerCredentials(reconcile);

  const deployment = deploymentFor(workspace, devfile, pod, {
    ...{ config, serviceAccountName, pullSecrets },
    routing: routing.podAdditions,
    namespace: reconcile.namespaceObject(),
  });
  const { warnings } = devfile;
  const run = { ...fingerprints(reconcile), automounts: automounts.hash, scc, hasComponents, warnings };
  await reconcile.saveRecord();
  return {
    deployment: await applyDeployment(reconcile, mayRun ? deployment : keptOffNodes(deployment), run),
    isUnchanged: false,
  };
}
