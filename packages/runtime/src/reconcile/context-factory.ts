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
import { Children } from './children';
import type { DeclaredViews } from './declared-views';
import type { ReconcileCall } from './hook';
import { LazySignal } from './lazy-signal';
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

/** What the runtime keeps of a reconcile's tools. Hooks may wrap those of the context. */
export interface ReconcileTools {
  readonly context: ReconcileCall['context'];
  readonly ownWrites: OwnWrites;
  readonly cache: CacheReader;
  readonly children: Children;
}

/** Puts together the cache, client and Event recorder that one controller's code is handed. */
export class ContextFactory {
  constructor(
    private readonly views: DeclaredViews,
    private readonly permissions: PermissionMonitor,
    private readonly events: EventSink,
    private readonly connection: Connection,
  ) {}

  forReconcile(reconcile: Reconcile, scope: AbortScope, log: Logger): ReconcileTools {
    const { object, hold, slot, strays } = reconcile;
    const cache = new CacheReader(
      this.views,
      scope,
      (error) => log.error('A subscriber failed', { error }),
      reconcile,
    );
    const ownWrites = new OwnWrites(this.views, cache, reconcile);
    const children = new Children(object, this.views, strays, () => policy.permit());
    const writer: Writer = { scope, hold: () => hold, children };
    const policy: ControllerWritePolicy = new ControllerWritePolicy(this.views, this.permissions, writer);
    const common = this.assemble(cache, ownWrites, policy, log);
    const offload: Slot['lend'] = (work) => slot.lend(work);
    return { context: Object.assign(common, { offload }), ownWrites, cache, children };
  }

  /** A task may outlive a hold, and writes under whichever there is. `fail` gets what its subscribers throw. */
  forTask(election: Election, scope: AbortScope, log: Logger, fail: (error: unknown) => void): TaskContext {
    const cache = new CacheReader(this.views, scope, fail);
    const writer: Writer = { scope, hold: () => election.holds[0] };
    const policy = new ControllerWritePolicy(this.views, this.permissions, writer);
    return this.assemble(cache, new OwnWrites(this.views, cache), policy, log);
  }

  private assemble(
    cache: CacheReader,
    ownWrites: OwnWrites,
    policy: ControllerWritePolicy,
    log: Logger,
  ): TaskContext {
    const { views, connection } = this;
    const { controller } = views.declarations;
    const tools = {
      cache,
      client: new KubeClient(connection, controller, policy, ownWrites),
      events: this.events.recorderFor(controller, () => policy.assertHeld()),
      log,
      clock: connection.env.clock,
      metrics: connection.env.metrics,
      watchedNamespaces: () => views.informers.watchedNamespaces,
    };
    return Object.assign(new LazySignal(policy), tools);
  }
}
