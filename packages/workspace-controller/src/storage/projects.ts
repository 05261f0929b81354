import { isValidId } from '../cluster/identity';
import type { ClaimRef } from '../status/storage-record';
import type { Reconcile } from '../workspace/reconcile';

export interface ProjectsPlace {
  readonly claim: ClaimRef;
  /** What holds `projects` on a shared claim. On the workspace's own, that is at the top. */
  readonly directory?: string;
}

/** Where the workspace's projects outlive its pod, if they do. */
export function projectsPlace(reconcile: Reconcile): ProjectsPlace | undefined {
  const [{ storage }, name] = [reconcile, `storage-${reconcile.id}`];
  // An earlier operator may have left no Deployment to take a record from.
  if (!storage) return reconcile.claim(name) && { claim: { name } };
  const { type, claim, directory, volumes } = storage;
  const isUnknown = volumes.length === 0 && (storage.isPresumed ?? !claim?.uid);
  if (!claim || !(isUnknown || volumes.includes('projects'))) return undefined;
  if (type === 'per-workspace') return { claim };
  // An empty directory would be everybody's files.
  return isValidId(directory) ? { claim, directory } : undefined;
}
