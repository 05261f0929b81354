import type { Informers } from '../cache/informers';
import type { Connection } from '../client/connection';
import type { DefinedController } from '../definition/controller';
import type { EventSink } from '../events/event-sink';
import type { WorkQueue } from '../queue/work-queue';
import type { ReconcileHook } from '../reconcile/hook';
import type { Lineage } from '../reconcile/loops/lineage';

/** One controller's queue, and the ways into it. */
export interface ScheduledQueue {
  readonly queue: Pick<WorkQueue, 'depth' | 'activeWorkers' | 'setPaused' | 'runNow'>;
  enqueue(key: string, trigger: string): void;
  enqueueAll(trigger: string): void;
  /** For the scheduler to set. True drops a key's turn, and keeps its causes for the next. */
  defers?: (key: string) => boolean;
}

/**
 * The test cluster's seam: it is given each queue before any key is, and decides when queued work starts.
 * So no brake does, or a loop that slowed down would seem to have settled.
 */
export type Scheduler = (controller: DefinedController, queue: ScheduledQueue) => void;

/** What the controllers of one manager are built from. Only their constructors see it. */
export interface SharedParts {
  readonly connection: Connection;
  readonly informers: Informers;
  readonly events: EventSink;
  readonly lineage: Lineage;
  readonly hooks: (controller: DefinedController) => readonly ReconcileHook[];
  readonly scheduler?: Scheduler | undefined;
}
