import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { namespacePlacement, type Placement } from '@evenkeel/devworkspace-api/internal';
import {
  type Affinity,
  controllerReference,
  isLabelValue,
  Job,
  jsonHash,
  type Manifest,
  messageOf,
  type PodSpec,
} from '@evenkeel/runtime';
import { namespaces } from '../cluster/views';
import { podsByClaim } from '../diagnosis/pods';
import type { Pass } from '../lifecycle/pass';
import { Failure } from '../status/outcome';

const MOUNT_PATH = '/tmp/devworkspaces/';
const POD_HASH = 'evenkeel.dev/pod-hash';
const WORKSPACE_UID = 'evenkeel.dev/workspace-uid';

export function cleanupJobName(id: string): string {
  return `cleanup-${id}`;
}

/** The Job that removes the workspace's directory, and nothing else, from the shared claim. */
export function cleanupJobFor(pass: Pass, claimName: string): Manifest<Job> {
  const { id, workspace, config } = pass;
  const name = cleanupJobName(id);
  const restricted = pass.annotation(Annotation.restrictedAccess);
  const labels = {
    [Label.id]: id,
    [WORKSPACE_UID]: workspace.metadata.uid,
    ...(isLabelValue(workspace.metadata.name) && { [Label.name]: workspace.metadata.name }),
    [Label.creator]: workspace.metadata.labels?.[Label.creator] ?? '',
    ...(restricted && { [Annotation.restrictedAccess]: restricted }),
  };
  const pod: PodSpec = {
    restartPolicy: 'Never',
    automountServiceAccountToken: false,
    securityContext: config.workspace.podSecurityContext,
    ...placementOf(pass),
    affinity: besideClaim(pass, claimName),
    volumes: [{ name: claimName, persistentVolumeClaim: { claimName } }],
    containers: [
      {
        name,
        image: pass.setup.cleanupImage,
        command: ['/bin/sh'],
        args: ['-c', 'rm -rf -- "$1"', 'cleanup', `${MOUNT_PATH}${id}`],
        securityContext: config.workspace.containerSecurityContext,
        resources: { requests: { memory: '32Mi', cpu: '5m' }, limits: { memory: '100Mi', cpu: '50m' } },
        volumeMounts: [{ name: claimName, mountPath: MOUNT_PATH }],
      },
    ],
  };
  return Job.manifest({
    metadata: {
      ...pass.named(name),
      labels,
      annotations: { [POD_HASH]: jsonHash(pod) },
      ownerReferences: [controllerReference(workspace)],
    },
    spec: {
      completions: 1,
      backoffLimit: 3,
      template: { metadata: { labels }, spec: pod },
    },
  });
}

export function isSameJob(a: Manifest<Job>, b: Manifest<Job>): boolean {
  return a.metadata.annotations?.[POD_HASH] === b.metadata.annotations?.[POD_HASH];
}

function placementOf({ cache, namespace }: Pass): Placement {
  try {
    return namespacePlacement(cache.get(namespaces, { name: namespace }));
  } catch (error) {
    throw new Failure(messageOf(error));
  }
}

/** A ReadWriteOnce claim can be mounted again only on the node that has it. */
function besideClaim({ cache, namespace }: Pass, claimName: string): Affinity | undefined {
  const users = cache.lookup(podsByClaim, `${namespace}/${claimName}`, { namespace });
  const node = users.find(({ phase, job }) => phase === 'Running' && !job)?.nodeName;
  if (!node) return undefined;
  // Either will do: on some clouds a node's hostname label is not its name.
  const nodeSelectorTerms = [
    { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: [node] }] },
    { matchFields: [{ key: 'metadata.name', operator: 'In', values: [node] }] },
  ];
  return { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
}
