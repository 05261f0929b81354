import type { DefinedController } from '../definition/controller';
import type { Logger } from '../log/logger';
import { nameFromKey } from '../object/object';
import type { Priority } from '../queue/work-queue';
import { type Cause, type Causes, PendingCauses } from './causes';
import type { Brakes } from './loops/brakes';
import { type Read, ReadSet, UNDERWAY_RECONCILES, type Wakeup } from './read-set';
import { StatusPlanner } from './status/planner';
import type { Strays } from './strays';

/** What one controller remembers of each key between two reconciles, and so what wakes it. */
export class KeyMemory {
  private readonly causes = new PendingCauses();
  private readonly readSets = new Map<string, ReadSet>();
  private readonly statusPlanners = new Map<
    string,
    { readonly uid: string; readonly planner: StatusPlanner }
  >();

  private readonly onWakeup = ({ key, sinceWrite }: ReadSet, wakeup: Wakeup): void =>
    this.enqueue(key, wakeup, sinceWrite < UNDERWAY_RECONCILES ? 'underway' : 'fresh');

  constructor(
    private readonly controller: DefinedController,
    readonly brakes: Brakes,
    /** Undefined without `own` views. */
    readonly strays: Strays | undefined,
    /** False if the key may not be queued. */
    private readonly queue: (key: string, priority: Priority) => boolean,
    private readonly log: Logger,
  ) {}

  enqueue(key: string, cause: Cause, priority: Priority = 'fresh'): void {
    if (!this.queue(key, priority)) return;
    this.brakes.woken(key, typeof cause === 'string' ? undefined : { kind: cause.kind, ...cause.change });
    this.causes.add(key, cause);
  }

  /** Goes by the key's latest reconcile, which knows whether the change is its own doing. */
  wake(key: string, wakeup: Wakeup): void {
    const readSet = this.readSets.get(key);
    if (readSet) readSet.notify(wakeup);
    else this.enqueue(key, wakeup);
  }

  /** What has made the key due since the last call. */
  takeCauses(key: string): Causes {
    return this.causes.take(key);
  }

  /** Those of its latest reconcile. Undefined if it has had none. */
  readsOf(key: string): readonly Read[] | undefined {
    return this.readSets.get(key)?.reads;
  }

  /** For a new reconcile. What the last one read wakes the key no more. */
  renewReadSet(key: string): ReadSet {
    const last = this.readSets.get(key);
    last?.cancel();
    const readSet = new ReadSet(key, this.onWakeup, last && last.sinceWrite + 1);
    this.readSets.set(key, readSet);
    return readSet;
  }

  statusPlannerOf(key: string, uid: string): StatusPlanner {
    const known = this.statusPlanners.get(key);
    if (known?.uid === uid) return known.planner;
    const planner = new StatusPlanner(this.controller.name, this.controller.declarations.primary.kind);
    this.statusPlanners.set(key, { uid, planner });
    return planner;
  }

  keys(): Set<string> {
    return new Set([...this.readSets.keys(), ...this.causes.keys()]);
  }

  /** Also tells the controller, if it has reconciled the key. */
  forget(key: string): void {
    this.brakes.forget(key);
    this.strays?.forget(key);
    this.causes.take(key);
    this.statusPlanners.delete(key);
    this.readSets.get(key)?.cancel();
    if (!this.readSets.delete(key)) return;
    try {
      this.controller.definition.forget?.(nameFromKey(key));
    } catch (error) {
      this.log.error('`forget` failed', { ...nameFromKey(key), error });
    }
  }
}
