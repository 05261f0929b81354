import type { Clock } from '../time/clock';
import { SLICE_MS } from '../time/slices';

/** One run's hold on a worker. */
export interface Slot {
  /** Lends the worker to other keys until `work` ends. This key still counts as running. */
  lend<T>(work: Promise<T>): Promise<T>;
}

/** Decides when the next run may start. */
export class WorkerPool {
  busy = 0;
  /** Runs that lent their worker and want one back. They go first. */
  private readonly returning: (() => void)[] = [];
  private isWaking = false;
  private sliceStartedAt: number | undefined;

  constructor(
    private readonly size: number,
    private readonly clock: Clock,
    /** Starts a run, which calls `take`. False when nothing is waiting. */
    private readonly startNext: () => boolean,
  ) {}

  /** Fills the free workers, though never within the caller's own stack. */
  wake(): void {
    if (this.isWaking) return;
    this.isWaking = true;
    const now = this.clock.monotonic();
    // Runs that do no I/O would otherwise follow each other without ever freeing the event loop.
    if (now - (this.sliceStartedAt ?? now) < SLICE_MS) {
      void Promise.resolve().then(() => this.fill());
      return;
    }
    this.sliceStartedAt = undefined;
    this.clock.setTimer(0, () => this.fill());
  }

  take(): Slot & { release(): void } {
    let state: 'held' | 'lent' | 'released' = 'held';
    const become = (next: typeof state): void => {
      if (state === 'released' || state === next) return;
      this.busy += Number(next === 'held') - Number(state === 'held');
      state = next;
      this.wake();
    };
    const regain = (): Promise<void> =>
      new Promise((resolve) => {
        this.returning.push(() => {
          become('held');
          resolve();
        });
        this.wake();
      });
    this.busy++;
    return {
      lend(work) {
        become('lent');
        return work.finally(() => (state === 'lent' ? regain() : undefined));
      },
      release: () => become('released'),
    };
  }

  private fill(): void {
    this.isWaking = false;
    this.sliceStartedAt ??= this.clock.monotonic();
    while (this.busy < this.size) {
      const resume = this.returning.shift();
      if (resume) resume();
      else if (!this.startNext()) break;
    }
    if (this.busy === 0) this.sliceStartedAt = undefined;
  }
}
