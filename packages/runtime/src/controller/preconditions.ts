import type { Grant } from '../access/grant';
import type { SyncStatus } from '../cache/sync-status';
import type { View } from '../cache/view';
import { resourceName } from '../kind/kind';

/** What a controller's start depends on, at one moment. */
export interface Circumstances {
  readonly isPrimaryNamespaced: boolean;
  /** One for each watch of each view. The namespace is empty for the whole cluster. */
  readonly caches: readonly {
    readonly view: View;
    readonly namespace: string;
    readonly status: SyncStatus;
  }[];
  /** Undefined until they have been reviewed. */
  readonly missingPermissions:
    | readonly { readonly description: string; readonly namespace?: string; readonly grant: Grant }[]
    | undefined;
}

/** What a controller waits for. With a namespace, only that namespace's objects wait. */
export interface Obstacle {
  readonly message: string;
  readonly namespace?: string;
  /** The namespace that the message names. */
  readonly about?: string;
  /** The resource that is not served. */
  readonly absentResource?: string;
  /** A first list that is under way, and has not failed. */
  readonly isSyncing?: boolean;
}

/** Everything that keeps a controller from acting: a permission, a kind that is not served, an incomplete cache. */
export function obstaclesIn({ isPrimaryNamespaced, caches, missingPermissions }: Circumstances): Obstacle[] {
  const obstacle = (message: string, namespace: string | undefined, followsManager: boolean): Obstacle => ({
    message,
    ...(namespace && { about: namespace }),
    ...(namespace && isPrimaryNamespaced && followsManager && { namespace }),
  });

  const permissions = missingPermissions
    ?.filter(({ grant }) => !grant.advisory)
    .map(({ description, namespace, grant }) =>
      obstacle(`permission to ${description}`, namespace, grant.where === 'watched'),
    );
  const incomplete = caches.flatMap(({ view, namespace, status: { phase, failure } }): Obstacle | [] => {
    if (phase === 'synced' || (phase === 'absent' && view.optional)) return [];
    if (failure?.forbidden && view.wherePermitted) return [];
    if (phase === 'absent') {
      const absentResource = resourceName(view.kind);
      return {
        message: `${absentResource} ${view.kind.version} to be served; install its CRD`,
        absentResource,
      };
    }
    if (failure?.isUnwatchable) return { message: `a correction: ${failure.message}` };
    const message = `the cache of ${view.toString()}${namespace && ` in namespace ${namespace}`}`;
    return { ...obstacle(message, namespace, !view.namespaces), isSyncing: !failure };
  });
  return [...(permissions ?? [{ message: 'the check of its permissions' }]), ...incomplete];
}

/**
 * The obstacle that holds up the whole controller, if one does. Before it starts it waits for every namespace,
 * or a task or a read across them would see a part for the whole.
 */
export function blockerAmong(obstacles: readonly Obstacle[], hasStarted: boolean): Obstacle | undefined {
  return obstacles.find(({ namespace, isSyncing }) => namespace === undefined || (isSyncing && !hasStarted));
}
