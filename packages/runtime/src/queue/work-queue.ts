import type { Clock } from '../time/clock';
import { doublingDelay } from '../time/backoff';
import { type Slot, WorkerPool } from './worker-pool';

/**
 * Highest first. Work that is `underway` goes before new work, so that a burst finishes one object after another and
 * not all at its end. `backlog` is for the objects found at start, which should not delay what users do now.
 */
const PRIORITIES = ['underway', 'fresh', 'backlog'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** What to do with a key after a run. */
export type Verdict = { readonly retry: true } | { readonly retry?: false; readonly afterMs?: number };

/** Where a key is in the queue. Its times are the clock's monotonic ones. */
export type Place =
  | { readonly state: 'running' | 'queued'; readonly since: number }
  | { readonly state: 'planned'; readonly dueAt: number };

export interface QueueObserver {
  added(): void;
  started(waitedMs: number): void;
  retried(): void;
}

export interface WorkQueueOptions {
  readonly workers: number;
  readonly clock: Clock;
  /** Must not reject. */
  run(key: string, slot: Slot): Promise<Verdict>;
  readonly observer?: QueueObserver;
}

const FIRST_RETRY_MS = 5;
const MAX_RETRY_MS = 1_000_000;
/**
 * A priority leaves one run in so many to those below it, which therefore cannot starve. An object may need half a
 * dozen runs, so a greater share for new ones would start them faster than they finish.
 */
const LOWER_SHARE: Readonly<Record<Priority, number>> = { underway: 8, fresh: 4, backlog: 1 };

/** The waiting keys of one priority. */
class Lane {
  /** When each key became due. A Map keeps the order of arrival. */
  readonly dueSince = new Map<string, number>();
  /** Kept, since a new iterator would first step over every deleted entry. Each key that it gives is deleted. */
  readonly head = this.dueSince.keys();
  /** How often in a row it has gone before a lower one. */
  turns = 0;

  constructor(readonly priority: Priority) {}
}

function isAbove(a: Priority, b: Priority | undefined): boolean {
  return b === undefined || PRIORITIES.indexOf(a) < PRIORITIES.indexOf(b);
}

/** Holds keys. Duplicates collapse, a key never runs twice at once, and one added while it runs runs once more. */
export class WorkQueue {
  private readonly lanes = PRIORITIES.map((priority) => new Lane(priority));
  private readonly running = new Map<string, { startedAt: number; again?: Priority; ended: Promise<void> }>();
  private readonly timers = new Map<string, { readonly dueAt: number; readonly cancel: () => void }>();
  private readonly failures = new Map<string, number>();
  private readonly workers: WorkerPool;
  private paused = false;
  /** Changes on `clear`, after which the verdicts of earlier runs are void. */
  private epoch = 0;

  constructor(private readonly options: WorkQueueOptions) {
    this.workers = new WorkerPool(options.workers, options.clock, () => this.startNext());
  }

  get depth(): number {
    return this.lanes.reduce((sum, { dueSince }) => sum + dueSince.size, 0);
  }

  get activeWorkers(): number {
    return this.workers.busy;
  }

  /** For how long each running key has run. */
  runTimes(): Map<string, number> {
    const now = this.options.clock.monotonic();
    return new Map([...this.running].map(([key, { startedAt }]) => [key, now - startedAt]));
  }

  /** How often in a row the key has failed. */
  failuresOf(key: string): number {
    return this.failures.get(key) ?? 0;
  }

  placeOf(key: string): Place | undefined {
    const run = this.running.get(key);
    if (run) return { state: 'running', since: run.startedAt };
    const since = this.laneOf(key)?.dueSince.get(key);
    if (since !== undefined) return { state: 'queued', since };
    const timer = this.timers.get(key);
    return timer && { state: 'planned', dueAt: timer.dueAt };
  }

  /** Makes the key due now, in place of any later time. It keeps its place and the higher priority. */
  add(key: string, priority: Priority = 'fresh'): void {
    const run = this.running.get(key);
    if (run) {
      if (isAbove(priority, run.again)) run.again = priority;
      return;
    }
    const from = this.laneOf(key);
    if (!isAbove(priority, from?.priority)) return;
    this.cancelTimer(key);
    if (!from) this.options.observer?.added();
    const since = from?.dueSince.get(key) ?? this.options.clock.monotonic();
    this.lanes[PRIORITIES.indexOf(priority)]?.dueSince.set(key, since);
    from?.dueSince.delete(key);
    this.workers.wake();
  }

  /** While paused, keys wait and running ones finish. */
  setPaused(paused: boolean): void {
    this.paused = paused;
    this.workers.wake();
  }

  /** Forgets all that is waiting or planned. */
  clear(): void {
    this.epoch++;
    for (const key of [...this.timers.keys()]) this.cancelTimer(key);
    for (const run of this.running.values()) run.again = undefined;
    for (const { dueSince } of this.lanes) dueSince.clear();
    this.failures.clear();
  }

  /** Resolves when the runs that are under way have ended. */
  async drained(): Promise<void> {
    await Promise.all([...this.running.values()].map(({ ended }) => ended));
  }

  /** Runs one key out of turn, even while paused. */
  async runNow(key: string): Promise<void> {
    for (let run = this.running.get(key); run; run = this.running.get(key)) await run.ended;
    this.cancelTimer(key);
    await this.start(key, this.laneOf(key));
  }

  private cancelTimer(key: string): void {
    this.timers.get(key)?.cancel();
    this.timers.delete(key);
  }

  private laneOf(key: string): Lane | undefined {
    return this.lanes.find(({ dueSince }) => dueSince.has(key));
  }

  private startNext(): boolean {
    if (this.paused) return false;
    const waiting = this.lanes.filter(({ dueSince }) => dueSince.size > 0);
    for (const lane of waiting) {
      const isLast = lane === waiting.at(-1);
      lane.turns = isLast ? 0 : (lane.turns + 1) % LOWER_SHARE[lane.priority];
      if (!isLast && lane.turns === 0) continue;
      void this.start(lane.head.next().value ?? '', lane);
      return true;
    }
    return false;
  }

  private start(key: string, lane: Lane | undefined): Promise<void> {
    const { clock, observer } = this.options;
    const startedAt = clock.monotonic();
    observer?.started(startedAt - (lane?.dueSince.get(key) ?? startedAt));
    lane?.dueSince.delete(key);
    // A retry or a timer is not the next step of anything.
    const priority = lane?.priority === 'backlog' ? 'backlog' : 'fresh';

    const { epoch } = this;
    const worker = this.workers.take();
    const ended = Promise.resolve()
      .then(() => this.options.run(key, worker))
      .then((verdict) => {
        const again = this.running.get(key)?.again;
        this.running.delete(key);
        worker.release();
        if (epoch === this.epoch) this.plan(key, priority, verdict);
        if (again) this.add(key, again);
      });
    this.running.set(key, { startedAt, ended });
    return ended;
  }

  private plan(key: string, priority: Priority, verdict: Verdict): void {
    const failures = this.failuresOf(key);
    if (verdict.retry) {
      this.failures.set(key, failures + 1);
      this.options.observer?.retried();
    } else {
      this.failures.delete(key);
    }
    const delay = verdict.retry ? doublingDelay(failures, FIRST_RETRY_MS, MAX_RETRY_MS) : verdict.afterMs;
    if (delay === undefined) return;
    const { clock } = this.options;
    const add = (): void => this.add(key, priority);
    if (delay <= 0) add();
    else this.timers.set(key, { dueAt: clock.monotonic() + delay, cancel: clock.setTimer(delay, add) });
  }
}
