import { Label } from '@evenkeel/devworkspace-api';
import { namespacePlacement, type Placement, restrictionOf } from '@evenkeel/devworkspace-api/internal';
import { type Affinity, type Container, isLabelValue, messageOf, type PodSpec } from '@evenkeel/runtime';
import { podsByClaim } from '../cluster/pods';
import { namespaces } from '../cluster/views';
import { Failure } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';

// What the Jobs that work on a workspace's files have in common.

const WORKSPACE_UID = 'evenkeel.dev/workspace-uid';
/** Those that let a Job read or remove files of other owners. */
const FILE_CAPABILITIES = /DAC_|FOWNER|^ALL$/;

export function jobLabels(reconcile: Reconcile): Record<string, string> {
  const { id, workspace } = reconcile;

  return {
    [Label.id]: id,
    [WORKSPACE_UID]: workspace.metadata.uid,
    ...(isLabelValue(workspace.metadata.name) && { [Label.name]: workspace.metadata.name }),
    [Label.creator]: workspace.metadata.labels?.[Label.creator] ?? '',
    ...restrictionOf(workspace),
  };
}

/** Runs as the workspace does, on a node that can mount the claim. */
export function jobPod(reconcile: Reconcile, claimName: string): Omit<PodSpec, 'containers'> {
  return {
    restartPolicy: 'Never',
    automountServiceAccountToken: false,
    securityContext: reconcile.config.workspace.podSecurityContext,
    ...placementOf(reconcile),
    affinity: besideClaim(reconcile, claimName),
  };
}

/**
 * The workspace's, less what Che adds for building containers. The API server refuses an unmasked `/proc`
 * outside a user namespace, and OpenShift refuses the rest to any account but the workspace's.
 */
export function jobSecurityContext({ config }: Reconcile): NonNullable<Container['securityContext']> {
  const { procMount: _procMount, ...context } = config.workspace.containerSecurityContext;
  if (context.privileged) return context;
  const { add, ...capabilities } = context.capabilities ?? {};
  const kept = add?.filter((name) => FILE_CAPABILITIES.test(name)) ?? [];
  return {
    ...context,
    ...(context.allowPrivilegeEscalation && { allowPrivilegeEscalation: false }),
    ...(add && { capabilities: { ...capabilities, ...(kept.length > 0 && { add: kept }) } }),
  };
}

function placementOf({ cache, namespace }: Reconcile): Placement {
  try {
    return namespacePlacement(cache.get(namespaces, { name: namespace }));
  } catch (error) {
    throw new Failure(messageOf(error));
  }
}

/** A ReadWriteOnce claim can be mounted again only on the node that has it. */
function besideClaim({ cache, namespace }: Reconcile, claimName: string): Affinity | undefined {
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
