import type { PermissionMonitor } from '../access/permission-monitor';
import type { Connection } from '../client/connection';
import { KubeClient } from '../client/kube-client';
import type { TaskContext } from '../definition/context';
import type { Election, Hold } from '../election/election';
import type { EventSink } from '../events/event-sink';
import type { Logger } from '../log/logger';
import type { KubeObject } from '../object/object';
import type { Slot } from '../queue/worker-pool';
import type { AbortScope } from '../time/scope';
import { CacheReader } from './cache-reader';
import type { DeclaredViews } from './declared-views';
import type { ReconcileCall } from './hook';
import type { Footprint } from './loops/footprint';
import { OwnWrites } from './own-writes';
import type { ReadSet } from './read-set';
import type { Strays } from './strays';
import { ControllerWritePolicy, type Writer } from './write-policy';

/** What a reconcile has, and a task does not. */
interface Reconcile {
  readonly object: KubeObject;
  readonly hold: Hold;
  readonly readSet: ReadSet;
  readonly footprint: Footprint;
  readonly slot: Slot;
  readonly strays: Strays | undefined;
}

/** Puts together the cache, client and Event recorder that one controller's code is handed. */
export class ContextFactory {
  constructor(
    private readonly views: DeclaredViews,
    private readonly permissions: PermissionMonitor,
    private readonly events: EventSink,
    private readonly connection: Connection,
  ) {}

  forReconcile(
    reconcile: Reconcile,
    scope: AbortScope,
    log: Logger,
  ): { context: ReconcileCall['context']; ownWrites: OwnWrites } {
    const { object, hold, slot, strays } = reconcile;
    const cache = new CacheReader(
      this.views,
      scope,
      (error) => log.error('A subscriber failed', { error }),
      reconcile,
    );
    const ownWrites = new OwnWrites(this.views, cache, reconcile);
    const common = this.assemble(cache, ownWrites, { scope, hold: () => hold, owner: object, strays }, log);
    const offload: Slot['lend'] = (work) => slot.lend(work);
    return { context: Object.assign(common, { offload }), ownWrites };
  }

  /** A task may outlive a hold, and writes under whichever there is. `fail` gets what its subscribers throw. */
  forTask(election: Election, scope: AbortScope, log: Logger, fail: (error: unknown) => void): TaskContext {
    const cache = new CacheReader(this.views, scope, fail);
    return this.assemble(
      cache,
      new OwnWrites(this.views, cache),
      { scope, hold: () => election.holds[0] },
      log,
    );
  }

  private assemble(cache: CacheReader, ownWrites: OwnWrites, writer: Writer, log: Logger): TaskContext {
    const { views, connection } = this;
    const { controller } = views.declarations;
    const policy = new ControllerWritePolicy(views, this.permissions, writer);
    return {
      cache,
      client: new KubeClient(connection, controller, policy, ownWrites),
      events: this.events.recorderFor(controller, () => policy.assertHeld()),
      log,
      clock: connection.env.clock,
      metrics: connection.env.metrics,
      watchedNamespaces: () => views.informers.watchedNamespaces,
      get signal() {
        return writer.scope.signal;
      },
    };
  }
}
