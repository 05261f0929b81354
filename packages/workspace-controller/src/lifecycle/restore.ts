import { Annotation, type DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import type { Cache } from '@evenkeel/runtime';
import { idOf, workspacesById } from '../cluster/identity';
import { deployments } from '../cluster/views';
import type { Reconcile } from '../workspace/reconcile';

// A workspace that is restored from a backup or a saved manifest has a new uid and no status, and so a new id.

/** `namespace/name/id`, so that a copy under another name ignores it. Like an override, it only asks for the id. */
const STARTED_AS = 'evenkeel.dev/started-as';

function prefixOf({ metadata: { namespace = '', name } }: DevWorkspace): string {
  return `${namespace}/${name}/`;
}

/** What lets a workspace find its files again without its status. */
export function restoreAnnotations({ workspace, storage, id }: Reconcile): Record<string, string> {
  return storage?.claim ? { [STARTED_AS]: `${prefixOf(workspace)}${id}` } : {};
}

/** The id that the workspace had before it was restored, if that is free in its namespace. */
export function formerId(workspace: DevWorkspace, cache: Cache): string | undefined {
  const { namespace = '', annotations = {} } = workspace.metadata;
  if (workspace.status?.devworkspaceId || annotations[Annotation.idOverride]) return undefined;
  const [startedAs, prefix] = [annotations[STARTED_AS], prefixOf(workspace)];
  const id = startedAs?.startsWith(prefix)
    ? startedAs.slice(prefix.length)
    : idOfDeployment(workspace, cache);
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
