import { deploymentFor, planPod } from '@evenkeel/devfile';
import { restores } from '@evenkeel/devfile/internal';
import { Attribute, Finalizer } from '@evenkeel/devworkspace-api';
import { type PodSpec, stringAt } from '@evenkeel/runtime';
import { Review } from '../access/authorization';
import { checkEndpoints, checkPod, keptOffNodes } from '../access/privileges';
import { pullSecretsOf } from '../access/pull-secrets';
import { awaitExecGuard, checkCreator } from '../access/restricted-access';
import { revokeFormerSccs } from '../access/revoke';
import { grantRoles } from '../access/roles';
import { accountNameOf, provisionAccount } from '../access/service-account';
import { offerCredentials } from '../backup/credentials';
import { interruptBackup } from '../backup/job';
import { namespaces } from '../cluster/views';
import type { Pass } from '../workspace/scope';
import { awaitPredecessor, confirmHeir } from './predecessor';
import { Waiting } from '../status/outcome';
import { noteVolumes } from '../storage/deployed';
import { checkPlace, provisionPlace, storageFinalizers, storageInputs } from '../storage/place';
import { readAutomounts, syncAutomounts } from '../automount/automounts';
import { updateInventory } from './component-inventory';
import { provisionComponents } from './components';
import { applyDeployment } from './deployment';
import { applyMetadata, resolveDevfile } from '../imports/resolve';
import type { Rollout } from './provision';
import { applyRouting, awaitRouting } from './routing';
import { fingerprints } from './fingerprints';

/** Turns the devfile into objects. It ends at the first step that waits or fails, and can be repeated. */
export async function launch(pass: Pass, runningPod?: PodSpec): Promise<Rollout> {
  const { workspace, config, context, setup } = pass;

  checkCreator(pass);
  await awaitPredecessor(pass);
  await confirmHeir(pass);
  if (await interruptBackup(pass)) throw new Waiting('StorageReady', 'Waiting for the backup to end');
  noteVolumes(pass);
  const devfile = await resolveDevfile(pass);
  const review = await Review.ofStart(pass, devfile);
  const automounts = readAutomounts(pass, runningPod);
  const { apiServerHost } = setup;
  const pod = planPod(workspace, devfile, { config, automounts, apiServerHost, ...storageInputs(pass) });
  await checkPlace(pass, devfile.storageType, pod);
  const scc = stringAt(devfile.template.attributes, Attribute.scc);
  const serviceAccountName = accountNameOf(pass);
  const { mayRun } = await checkPod(pass, review, { devfile, pod, serviceAccountName });
  await checkEndpoints(pass, review, devfile);
  await updateInventory(pass, devfile.template);

  await context.addFinalizer(...storageFinalizers(devfile.storageType, pod.claim), Finalizer.rbac);
  await syncAutomounts(pass, automounts);
  await provisionPlace(pass, devfile.storageType, pod);
  await revokeFormerSccs(pass, scc);
  await grantRoles(pass, serviceAccountName, scc, review);
  const routing = awaitRouting(pass, await applyRouting(pass, pass.routingClass, devfile.endpoints));
  await applyMetadata(pass, devfile, routing);
  const account = await provisionAccount(pass, serviceAccountName, routing.podAdditions);
  const pullSecrets = pullSecretsOf(pass, account);
  const hasComponents = await provisionComponents(pass, devfile.template, review);
  awaitExecGuard(pass);
  if (restores(pod)) await offerCredentials(pass);

  const deployment = deploymentFor(workspace, devfile, pod, {
    ...{ config, serviceAccountName, pullSecrets },
    routing: routing.podAdditions,
    namespace: pass.cache.get(namespaces, { name: pass.namespace }),
  });
  const run = {
    ...fingerprints(pass),
    automounts: automounts.hash,
    scc,
    hasComponents,
    warnings: devfile.warnings,
  };
  await pass.saveRecord();
  return {
    deployment: await applyDeployment(pass, mayRun ? deployment : keptOffNodes(deployment), run),
    isUnchanged: false,
  };
}
