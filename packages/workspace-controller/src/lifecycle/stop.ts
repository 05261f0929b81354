import { Annotation, DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { Deployment, isOwnedBy, type KubeObject, type Source, type View } from '@evenkeel/runtime';
import { ownAccountName } from '../cluster/identity';
import { configMaps, deployments, routings, secrets, serviceAccounts } from '../cluster/views';
import { isStopped } from '../routing/network';
import { stoppedStatus } from '../status/status';
import { noteVolumes } from '../storage/deployed';
import type { Reconcile } from '../workspace/reconcile';
import { RUN_ANNOTATION } from '../workspace/run';
import { restoreAnnotations } from './restore';

/** Ends the workspace's pod. Its files always stay. */
export async function stop(reconcile: Reconcile): Promise<void> {
  noteVolumes(reconcile);
  if (reconcile.storage) await reconcile.saveRecord();
  const podsRemain = reconcile.config.workspace.cleanupOnStop
    ? await removeObjects(reconcile)
    : await scaleDown(reconcile);
  await reconcile.edit({ [Annotation.startedAt]: null, ...restoreAnnotations(reconcile) });
  await reconcile.save(stoppedStatus(reconcile.status, podsRemain, reconcile.now));
}

async function scaleDown(reconcile: Reconcile): Promise<boolean> {
  const { client } = reconcile;
  let deployment = reconcile.deployment();
  if (deployment && (deployment.spec?.replicas !== 0 || deployment.metadata.annotations?.[RUN_ANNOTATION])) {
    const patch = { metadata: { annotations: { [RUN_ANNOTATION]: null } }, spec: { replicas: 0 } };
    // The answer may count a pod that the cache has yet to hear of.
    deployment = await client.patch(Deployment, deployment, patch);
  }
  const routing = reconcile.routing();
  if (routing && !isStopped(routing) && !reconcile.isOthers(routing)) {
    const annotations = { [Annotation.routingStarted]: 'false' };
    await client.patch(DevWorkspaceRouting, routing, { metadata: { annotations } });
  }
  return (deployment?.status?.replicas ?? 0) > 0;
}

async function removeObjects(reconcile: Reconcile): Promise<boolean> {
  const { cache, client, workspace, selector } = reconcile;
  // One of its objects must stay, to tell whether a deletion orphans them. As a rule its account does.
  const witness = cache.get(serviceAccounts, reconcile.named(ownAccountName(reconcile.id)))
    ? ''
    : `${reconcile.id}-metadata`;
  const ours = (source: Source): KubeObject[] =>
    cache
      .list(source, selector)
      .filter(({ metadata }) => metadata.name !== witness)
      .filter((object) => object.metadata.ownerReferences?.length === 1 && isOwnedBy(object, workspace));
  const views: View[] = [deployments, configMaps, secrets, routings];
  for (const view of views)
    for (const object of ours(view))
      if (!object.metadata.deletionTimestamp) await client.delete(view.kind, object);
  // Whatever has a second owner stays, but it must not keep running.
  const isScalingDown = await scaleDown(reconcile);
  return isScalingDown || reconcile.livePods().length > 0 || views.some((view) => ours(view).length > 0);
}
