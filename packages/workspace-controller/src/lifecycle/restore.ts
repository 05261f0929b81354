import { Annotation, type DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import type { Cache } from '@evenkeel/runtime';
import { idOf, STARTED_AS, STARTED_ON, startedAs, workspacesById } from '../cluster/identity';
import { deployments } from '../cluster/views';
import { hasFiles } from '../status/storage-record';
import type { Reconcile } from '../workspace/reconcile';

// A workspace that is restored from a backup or a saved manifest has a new uid and no status, and so a new id.

/** What lets a workspace find its files again without its status. */
export function restoreAnnotations({
  workspace,
  namespace,
  storage,
  id,
}: Reconcile): Record<string, string | null> {
  if (storage && !storage.claim) return { [STARTED_AS]: null, [STARTED_ON]: null };
  if (!storage?.claim || !hasFiles(storage)) return {};
  return { [STARTED_AS]: `${namespace}/${workspace.metadata.name}/${id}`, [STARTED_ON]: storage.claim.name };
}

/** The id that the workspace had before it was restored, if that is free in its namespace. */
export function formerId(workspace: DevWorkspace, cache: Cache): string | undefined {
  const { namespace = '', annotations = {} } = workspace.metadata;
  if (workspace.status?.devworkspaceId || annotations[Annotation.idOverride]) return undefined;
  const id = startedAs(workspace) ?? idOfDeployment(workspace, cache);
  if (!id || id === idOf(workspace)) return undefined;
  return cache.has(workspacesById, `${namespace}/${id}`, { namespace }) ? undefined : id;
}

/** Its finalizers say that it has been started, and the Deployment that was restored with it has no owner. */
function idOfDeployment(workspace: DevWorkspace, cache: Cache): string | undefined {
  const { name, namespace, finalizers = [] } = workspace.metadata;
  if (!finalizers.includes(FinalizerName.storage) && !finalizers.includes(FinalizerName.rbac))
    return undefined;
  const latest = cache
    .list(deployments, { namespace, labels: { [Label.name]: name } })
    .map(({ metadata }) => metadata)
    .filter((deployment) => deployment.name === deployment.labels?.[Label.id])
    .sort((a, b) => a.creationTimestamp.localeCompare(b.creationTimestamp))
    .at(-1);
  return latest?.ownerReferences?.length ? undefined : latest?.name;
}
