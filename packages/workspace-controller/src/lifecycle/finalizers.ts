import type { DevWorkspace } from '@evenkeel/devworkspace-api';
import { FinalizerName } from '@evenkeel/devworkspace-api/internal';
import type { CleanupResult, Finalizer } from '@evenkeel/runtime';
import { revokeLegacyScc, revokeRoles } from '../access/revoke';
import { cleanStorage } from '../cleanup/files';
import { isRejection } from '../cluster/apply';
import { idOf, lacksOwnId } from '../cluster/identity';
import { Failure, Waiting } from '../status/outcome';
import { terminatingStatus } from '../status/status';
import { Reconcile } from '../workspace/reconcile';
import type { Setup } from '../workspace/setup';

type Work = (reconcile: Reconcile) => Promise<void>;

/** What must happen before a workspace disappears. Garbage collection removes the objects that it owns. */
export function workspaceFinalizers(setup: Setup): Finalizer<DevWorkspace>[] {
  const finalizer = (name: string, work: Work): Finalizer<DevWorkspace> => ({
    name,
    onDemand: true,
    cleanup(workspace, context) {
      // A copy of a workspace's manifest has its finalizers and its id override, but none of its files.
      if (lacksOwnId(workspace, context.cache)) return {};
      return attempt(new Reconcile(workspace, idOf(workspace), context, setup), work);
    },
  });
  return [
    finalizer(FinalizerName.storage, unlessNamespaceIsGoing(cleanStorage)),
    finalizer(FinalizerName.rbac, unlessNamespaceIsGoing(revokeRoles)),
    finalizer(FinalizerName.serviceAccount, revokeLegacyScc),
  ];
}

/** A terminating namespace takes everything with it, and admits no Job. */
function unlessNamespaceIsGoing(work: Work): Work {
  return async (reconcile) => {
    if (!reconcile.namespaceObject()?.metadata.deletionTimestamp) await work(reconcile);
  };
}

async function attempt(reconcile: Reconcile, work: Work): Promise<CleanupResult<DevWorkspace>> {
  try {
    await work(reconcile);
    return { status: terminatingStatus(reconcile.status, {}, reconcile.now) };
  } catch (error) {
    if (error instanceof Waiting) {
      const status = terminatingStatus(reconcile.status, error.details, reconcile.now);
      return { status, pending: true, requeueAfter: error.details.retryAfter };
    }
    if (!(error instanceof Failure) && !isRejection(error)) throw error;
    const status = terminatingStatus(reconcile.status, { error: error.message }, reconcile.now);
    // Nothing in the cache says when a quota or a policy relents.
    return { status, pending: true, requeueAfter: error instanceof Failure ? undefined : '1m' };
  }
}
