import { Annotation, DevWorkspaceRouting, Label } from '@evenkeel/devworkspace-api';
import { Deployment, isOwnedBy, type KubeObject, type Source } from '@evenkeel/runtime';
import { ownAccountName } from '../access/service-account';
import { configMaps, deployments, secrets, serviceAccounts } from '../cluster/views';
import { hasEnded, type WorkspacePod, workspacePods } from '../cluster/pods';
import { findRouting } from '../provisioning/routing';
import { RUN_ANNOTATION } from '../provisioning/fingerprints';
import { isStopped } from '../routing/network';
import { stoppedStatus } from '../status/status';
import { noteVolumes } from '../storage/deployed';
import type { Pass } from '../workspace/scope';

/** Ends the workspace's pod. Its files always stay. */
export async function stop(pass: Pass): Promise<void> {
  noteVolumes(pass);
  if (pass.storage) await pass.saveRecord();
  const podsRemain = pass.config.workspace.cleanupOnStop ? await removeObjects(pass) : await scaleDown(pass);
  await pass.edit({ [Annotation.startedAt]: null });
  await pass.save(stoppedStatus(pass.status, podsRemain, pass.now));
}

/** The pods of the workspace's Deployment that may still be writing, even while they are being deleted. */
export function livePods({ cache, selector }: Pass): WorkspacePod[] {
  return cache
    .list(workspacePods, selector)
    .filter((pod) => pod.metadata.labels?.[Label.name] !== undefined && !pod.job && !hasEnded(pod));
}

async function scaleDown(pass: Pass): Promise<boolean> {
  const { client } = pass;
  const deployment = pass.deployment();
  if (deployment && (deployment.spec?.replicas !== 0 || deployment.metadata.annotations?.[RUN_ANNOTATION])) {
    const patch = { metadata: { annotations: { [RUN_ANNOTATION]: null } }, spec: { replicas: 0 } };
    await client.patch(Deployment, deployment, patch);
  }
  const routing = findRouting(pass);
  if (routing && !isStopped(routing) && !pass.isOthers(routing)) {
    const annotations = { [Annotation.routingStarted]: 'false' };
    await client.patch(DevWorkspaceRouting, routing, { metadata: { annotations } });
  }
  return (deployment?.status?.replicas ?? 0) > 0;
}

async function removeObjects(pass: Pass): Promise<boolean> {
  const { cache, client, workspace, selector } = pass;
  // One of its objects must stay, to tell whether a deletion orphans them. As a rule its account does.
  const witness = cache.get(serviceAccounts, pass.named(ownAccountName(pass.id)))
    ? ''
    : `${pass.id}-metadata`;
  const ours = (source: Source): KubeObject[] =>
    cache
      .list(source, selector)
      .filter(({ metadata }) => metadata.name !== witness)
      .filter((object) => object.metadata.ownerReferences?.length === 1 && isOwnedBy(object, workspace));
  const sources = [
    ...[deployments, configMaps, secrets].map((view) => [view, view.kind] as const),
    [DevWorkspaceRouting, DevWorkspaceRouting] as const,
  ];
  for (const [source, kind] of sources) {
    for (const object of ours(source))
      if (!object.metadata.deletionTimestamp) await client.delete(kind, object);
  }
  // Whatever has a second owner stays, but it must not keep running.
  const isScalingDown = await scaleDown(pass);
  return isScalingDown || livePods(pass).length > 0 || sources.some(([source]) => ours(source).length > 0);
}
