import { type DevWorkspace, Finalizer as Name } from '@evenkeel/devworkspace-api';
import type { CleanupResult, Finalizer } from '@evenkeel/runtime';
import { revokeLegacyScc, revokeRoles } from '../access/revoke';
import { isRejection } from '../cluster/apply';
import { namespaces } from '../cluster/views';
import type { Setup } from '../options';
import { Failure, Waiting } from '../status/outcome';
import { terminatingStatus } from '../status/status';
import { cleanStorage } from '../cleanup/files';
import { idOf, lacksOwnId } from '../cluster/identity';
import { Pass } from '../workspace/scope';

/** What must happen before a workspace disappears. Garbage collection removes the objects that it owns. */
export function workspaceFinalizers(setup: Setup): Finalizer<DevWorkspace>[] {
  const finalizer = (name: string, work: (pass: Pass) => Promise<void>): Finalizer<DevWorkspace> => ({
    name,
    onDemand: true,
    cleanup(workspace, context) {
      // A copy of a workspace's manifest has its finalizers and its id override, but none of its files.
      if (lacksOwnId(workspace, context.cache)) return {};
      return attempt(new Pass(workspace, idOf(workspace), context, setup), work);
    },
  });
  return [
    finalizer(Name.storage, unlessNamespaceIsGoing(cleanStorage)),
    finalizer(Name.rbac, unlessNamespaceIsGoing(revokeRoles)),
    finalizer(Name.serviceAccount, revokeLegacyScc),
  ];
}

/** A terminating namespace takes everything with it, and admits no Job. */
function unlessNamespaceIsGoing(work: (pass: Pass) => Promise<void>): (pass: Pass) => Promise<void> {
  return async (pass) => {
    if (!pass.cache.get(namespaces, { name: pass.namespace })?.metadata.deletionTimestamp) await work(pass);
  };
}

async function attempt(
  pass: Pass,
  work: (pass: Pass) => Promise<void>,
): Promise<CleanupResult<DevWorkspace>> {
  try {
    await work(pass);
    return { status: terminatingStatus(pass.status, {}, pass.now) };
  } catch (error) {
    if (error instanceof Waiting) {
      const status = terminatingStatus(pass.status, error.details, pass.now);
      return { status, pending: true, requeueAfter: error.details.retryAfter };
    }
    if (!(error instanceof Failure) && !isRejection(error)) throw error;
    const status = terminatingStatus(pass.status, { error: error.message }, pass.now);
    // Nothing in the cache says when a quota or a policy relents.
    return { status, pending: true, requeueAfter: error instanceof Failure ? undefined : '1m' };
  }
}
