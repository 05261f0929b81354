import { resourceName } from '../kind/kind';
import type { Workplace } from './workplace';

/** What a controller waits for. With a namespace, only that namespace's objects wait. */
export interface Obstacle {
  readonly message: string;
  readonly namespace?: string;
  readonly isAbsentKind?: boolean;
  /** A first list that is under way, and has not failed. */
  readonly isSyncing?: boolean;
}

/** Everything that keeps a controller from acting: a cache that is incomplete, a kind that is not served, a permission. */
export class Gate {
  private lackedKind = false;
  private pendingLooks = 0;

  constructor(
    private readonly workplace: Workplace,
    private readonly onChange: () => void,
  ) {}

  obstacles(): Obstacle[] {
    const obstacles = obstaclesOf(this.workplace);
    const lacksKind = obstacles.some(({ isAbsentKind }) => isAbsentKind);
    if (this.lackedKind && !lacksKind) this.lookAgain();
    this.lackedKind = lacksKind;
    return this.pendingLooks > 0
      ? [...obstacles, { message: 'another look for its optional kinds' }]
      : obstacles;
  }

  /** CRDs come in sets, and an optional one that came first must not read as empty because it is polled later. */
  private lookAgain(): void {
    for (const informer of this.workplace.views.distinctInformers()) {
      if (!informer.statuses().some(([, { phase }]) => phase === 'absent')) continue;
      this.pendingLooks++;
      void informer.relist().then(() => {
        this.pendingLooks--;
        this.onChange();
      });
    }
  }
}

function obstaclesOf({ declarations, views, permissions }: Workplace): Obstacle[] {
  const isNamespaced = views.informerFor(declarations.primary).kind.scope === 'Namespaced';
  const obstacle = (message: string, namespace: string | undefined, followsManager: boolean): Obstacle =>
    namespace && isNamespaced && followsManager ? { message, namespace } : { message };

  const caches = views.entries().flatMap(([view, informer]) =>
    informer.statuses().flatMap(([namespace, { phase, failure }]): Obstacle | [] => {
      if (phase === 'synced' || (phase === 'absent' && view.optional)) return [];
      if (failure?.forbidden && view.wherePermitted) return [];
      if (phase === 'absent')
        return {
          message: `${resourceName(view.kind)} ${view.kind.version} to be served; install its CRD`,
          isAbsentKind: true,
        };
      if (failure?.isUnwatchable) return { message: `a correction: ${failure.message}` };
      const message = `the cache of ${view.toString()}${namespace && ` in namespace ${namespace}`}`;
      return { ...obstacle(message, namespace, !view.namespaces), isSyncing: !failure };
    }),
  );
  const grants = permissions.missing
    .filter(({ grant }) => !grant.advisory)
    .map((missing) =>
      obstacle(
        `permission to ${permissions.describe(missing, missing.grant.kind)}`,
        missing.namespace,
        missing.grant.where === 'watched',
      ),
    );
  return [...(permissions.hasChecked ? grants : [{ message: 'the check of its permissions' }]), ...caches];
}
