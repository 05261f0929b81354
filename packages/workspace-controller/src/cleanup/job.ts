import { controllerReference, Job, jsonHash, type Manifest, type PodSpec } from '@evenkeel/runtime';
import { jobLabels, jobPod, jobSecurityContext } from '../storage/job-pod';
import type { Reconcile } from '../workspace/reconcile';

const MOUNT_PATH = '/tmp/devworkspaces/';
/**
 * Only root can empty a read-only directory, such as those of Go's module cache. BusyBox's `chmod -R` stops at
 * the kubelet's own directories, and the smallest images with GNU's have no `find`.
 */
const UNLOCK = 'find "$1" -type d ! -perm -700 -exec chmod u+rwx {} \\; || chmod -R u+rwX -- "$1"';
const REMOVE = `rm -rf -- "$1" 2>/dev/null || { ${UNLOCK}; rm -rf -- "$1"; }`;
export const POD_HASH = 'evenkeel.dev/pod-hash';

export function cleanupJobName(id: string): string {
  return `cleanup-${id}`;
}

/** The Job that removes the workspace's directory, and nothing else, from the shared claim. */
export function cleanupJobFor(reconcile: Reconcile, claimName: string): Manifest<Job> {
  const { id, workspace } = reconcile;
  const name = cleanupJobName(id);
  const labels = jobLabels(reconcile);
  const pod: PodSpec = {
    ...jobPod(reconcile, claimName),
    volumes: [{ name: claimName, persistentVolumeClaim: { claimName } }],
    containers: [
      {
        name,
        image: reconcile.setup.cleanupImage,
        command: ['/bin/sh'],
        args: ['-c', REMOVE, 'cleanup', `${MOUNT_PATH}${id}`],
        securityContext: jobSecurityContext(reconcile),
        resources: { requests: { memory: '32Mi', cpu: '5m' }, limits: { memory: '100Mi', cpu: '50m' } },
        volumeMounts: [{ name: claimName, mountPath: MOUNT_PATH }],
      },
    ],
  };
  return Job.manifest({
    metadata: {
      ...reconcile.named(name),
      labels,
      annotations: { [POD_HASH]: jsonHash(pod) },
      ownerReferences: [controllerReference(workspace)],
    },
    spec: { completions: 1, backoffLimit: 3, template: { metadata: { labels }, spec: pod } },
  });
}
