import type { DefinedController } from '../definition/controller';
import type { Logger } from '../log/logger';
import { nameFromKey } from '../object/object';
import type { Priority } from '../queue/work-queue';
import type { Brakes } from './loops/brakes';
import { describeWakeup, ReadSet, type Wakeup } from './read-set';
import { StatusPlanner } from './status/planner';
import type { Strays } from './strays';

/** What one controller remembers of each key between two reconciles, and so what wakes it. */
export class KeyMemory {
  private readonly triggers = new Map<string, string>();
  private readonly readSets = new Map<string, ReadSet>();
  private readonly statusPlanners = new Map<
    string,
    { readonly uid: string; readonly planner: StatusPlanner }
  >();

  constructor(
    private readonly controller: DefinedController,
    readonly brakes: Brakes,
    /** Undefined without `own` views. */
    readonly strays: Strays | undefined,
    /** False if the key may not be queued. */
    private readonly queue: (key: string, priority: Priority) => boolean,
    private readonly log: Logger,
  ) {}

  enqueue(key: string, trigger: string, priority: Priority = 'fresh', cause?: Wakeup): void {
    if (!this.queue(key, priority)) return;
    this.brakes.woken(key, cause && { kind: cause.kind, ...cause.change });
    if (!this.triggers.has(key)) this.triggers.set(key, trigger);
  }

  /** Goes by the key's latest reconcile, which knows whether the change is its own doing. */
  wake(key: string, wakeup: Wakeup): void {
    const readSet = this.readSets.get(key);
    if (readSet) readSet.notify(wakeup);
    else this.enqueue(key, describeWakeup(wakeup), 'fresh', wakeup);
  }

  /** The first thing that made the key due since the last call. */
  takeTrigger(key: string): string {
    const trigger = this.triggers.get(key) ?? 'timer';
    this.triggers.delete(key);
    return trigger;
  }

  /** For a new reconcile. What the last one read wakes the key no more. */
  renewReadSet(key: string): ReadSet {
    this.readSets.get(key)?.cancel();
    const readSet = new ReadSet((wakeup) => this.enqueue(key, describeWakeup(wakeup), 'fresh', wakeup));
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
    return new Set([...this.readSets.keys(), ...this.triggers.keys()]);
  }

  /** Also tells the controller, if it has reconciled the key. */
  forget(key: string): void {
    this.brakes.forget(key);
    this.strays?.forget(key);
    this.triggers.delete(key);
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
