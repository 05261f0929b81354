import type { Connection } from '../client/connection';
import { KubeClient } from '../client/kube-client';
import { hashRemovalFor } from '../client/server-side-apply/manifest-hash';
import type { Election } from '../election/election';
import { NotFoundError } from '../errors';
import { Secret } from '../kind/built-in';
import type { Logger } from '../log/logger';
import { keyOf, nameOf } from '../object/object';
import type { DeclaredViews } from '../reconcile/declared-views';

/**
 * The first release put a hash of its manifest on each Secret that it applied, against which whoever reads metadata
 * could test guesses. An apply removes it, but may never come. So this goes once through those that a controller
 * caches and may write.
 */
export async function removeSecretHashes(
  views: DeclaredViews,
  election: Election,
  connection: Connection,
  log: Logger,
  signal: AbortSignal,
): Promise<void> {
  const { access, controller } = views.declarations;
  for (const { store } of views.ofKind(Secret)) {
    for (const key of store.keys()) {
      const secret = store.get(key);
      const annotations = secret && hashRemovalFor(secret);
      const hold = annotations && election.holdOn(key);
      if (!hold || !access.allows({ kind: Secret, verb: 'patch', ...nameOf(secret) })) continue;
      const client = new KubeClient(connection, controller, {
        signal,
        access,
        permit: () => hold.assertValid(),
      });
      await client.patch(Secret, secret, { metadata: { annotations } }).catch((error: unknown) => {
        if (!signal.aborted && !(error instanceof NotFoundError))
          log.warn('Cannot remove the hash from a Secret', { secret: keyOf(secret), error });
      });
    }
  }
}
