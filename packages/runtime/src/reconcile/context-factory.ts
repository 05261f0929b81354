import type { PermissionMonitor } from '../access/permission-monitor';
import type { Connection } from '../client/connection';
import { KubeClient } from '../client/kube-client';
import type { TaskContext } from '../definition/context';
import type { Declarations } from '../definition/declarations';
import { type Election, type Hold, refuseWrite } from '../election/election';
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
import { ControllerWritePolicy } from './write-policy';

/** What a reconcile has, and a task does not. */
interface Reconcile {
  readonly object: KubeObject;
  readonly hold: Hold;
  readonly readSet: ReadSet;
  readonly footprint: Footprint;
  readonly slot: Slot;
}

/** Puts together the cache, client and Event recorder that one controller's code is handed. */
export class ContextFactory {
  constructor(
    private readonly declarations: Declarations,
    private readonly views: DeclaredViews,
    private readonly permissions: PermissionMonitor,
    private readonly events: EventSink,
    private readonly connection: Connection,
  ) {}

  forReconcile(
    reconcile: Reconcile,
    { signal }: AbortScope,
    log: Logger,
  ): { context: ReconcileCall['context']; ownWrites: OwnWrites } {
    const { object, hold, readSet, footprint, slot } = reconcile;
    const fail = (error: unknown): void => log.error('A subscriber failed', { error });
    const cache = new CacheReader(this.views, signal, fail, reconcile);
    const ownWrites = new OwnWrites(this.views, cache, { readSet, footprint });
    const common = this.assemble(cache, ownWrites, { signal, hold: () => hold, owner: object }, log);
    return { context: { offload: (work) => slot.lend(work), ...common }, ownWrites };
  }

  /** A task may outlive a hold, and writes under whichever there is. `fail` gets what its subscribers throw. */
  forTask(election: Election, signal: AbortSignal, log: Logger, fail: (error: unknown) => void): TaskContext {
    const cache = new CacheReader(this.views, signal, fail);
    return this.assemble(
      cache,
      new OwnWrites(this.views, cache),
      { signal, hold: () => election.holds[0] },
      log,
    );
  }

  private assemble(
    cache: CacheReader,
    ownWrites: OwnWrites,
    writer: ControllerWritePolicy['writer'],
    log: Logger,
  ): TaskContext {
    const { declarations, views, connection } = this;
    const policy = new ControllerWritePolicy(declarations, views, this.permissions, writer);
    return {
      cache,
      client: new KubeClient(connection, declarations.controller, policy, ownWrites),
      events: this.events.recorderFor(declarations.controller, () =>
        (writer.hold() ?? refuseWrite()).assertValid(),
      ),
      log,
      clock: connection.env.clock,
      metrics: connection.env.metrics,
      watchedNamespaces: () => views.informers.watchedNamespaces,
      signal: writer.signal,
    };
  }
}
