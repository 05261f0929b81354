import { Label } from '@evenkeel/devworkspace-api';
import { type AccessRule, controllerReference, RoleBinding, ServiceAccount } from '@evenkeel/runtime';
import type { Reconcile } from '../workspace/reconcile';

const IMAGE_BUILDER = 'system:image-builder';

export const BIND_IMAGE_BUILDER: AccessRule = {
  apiGroups: [RoleBinding.group],
  resources: ['clusterroles'],
  resourceNames: [IMAGE_BUILDER],
  verbs: ['bind'],
};

/** Makes an account that may push to the namespace's part of OpenShift's own registry, and returns its name. */
export async function provisionPusher(reconcile: Reconcile): Promise<string> {
  const { client, id, workspace } = reconcile;
  const owned = { labels: { [Label.id]: id }, ownerReferences: [controllerReference(workspace)] };
  const name = reconcile.named(`devworkspace-job-runner-${id}`);
  const account = ServiceAccount.manifest({ metadata: { ...name, ...owned } });
  const binding = RoleBinding.manifest({
    metadata: { ...reconcile.named(`devworkspace-image-builder-${id}`), ...owned },
    roleRef: { apiGroup: RoleBinding.group, kind: 'ClusterRole', name: IMAGE_BUILDER },
    subjects: [{ kind: 'ServiceAccount', ...name }],
  });
  await client.modify(ServiceAccount, account, (current) => (current ? undefined : account));
  await client.modify(RoleBinding, binding, (current) => (current ? undefined : binding));
  return name.name;
}
