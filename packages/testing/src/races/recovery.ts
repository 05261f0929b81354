import type { ReconcileReport } from '@evenkeel/runtime/internal';
import type { Driver } from '../driver/driver';
import type { Work } from '../driver/interference';
import type { Script } from './script';

/** How often a failing key is tried again while a deviation is still felt. A real backoff starts at 5 ms. */
const MAX_QUICK_RETRIES = 2;
const MAX_PASSES = 5;

export function idOf({ controller, key }: Work): string {
  return `${controller} ${key}`;
}

/**
 * No time passes in a round, so a key that a deviation has made fail, or ask for a later look, would never get
 * that look. This gives it, and forgives failures until then.
 */
export class Recovery {
  /** From a deviation until the controllers have had their chance to make up for it. */
  isUnderWay = false;
  /** The keys whose latest reconcile failed. */
  readonly failing = new Set<string>();
  private readonly owed = new Map<string, Work>();
  private passes = 0;
  private hasProgressed = false;

  constructor(
    private readonly driver: Driver,
    private readonly script: Script,
  ) {}

  begin(): void {
    this.isUnderWay = true;
    this.passes = 0;
  }

  noteProgress(): void {
    this.hasProgressed = true;
  }

  noteEnd(work: Work, { outcome, terminal }: ReconcileReport, earlierFailures: number): void {
    const id = idOf(work);
    const hasFailed = (outcome === 'error' || outcome === 'requeue') && !terminal;
    this.failing[hasFailed ? 'add' : 'delete'](id);
    this.owed.delete(id);
    // More tries of what fails anyway would only lengthen its backoff.
    if (!this.isUnderWay || (hasFailed && this.script.usualEnd?.failing.has(id))) return;
    if (hasFailed || outcome === 'requeue_after') this.owed.set(id, work);
    if (hasFailed && earlierFailures < MAX_QUICK_RETRIES) this.enqueue(work);
  }

  /** For when no delay is left. False if there is nothing more to try. */
  resume(): boolean {
    if (!this.isUnderWay) return false;
    const isWorthIt = this.passes === 0 || (this.hasProgressed && this.passes < MAX_PASSES);
    this.isUnderWay = this.owed.size > 0 && isWorthIt;
    // What still fails is tried a last time, and then fails the run.
    const due = [...this.owed].filter(([id]) => this.isUnderWay || this.failing.has(id));
    this.owed.clear();
    this.passes++;
    this.hasProgressed = false;
    for (const [, work] of due) this.enqueue(work);
    return due.length > 0;
  }

  private enqueue({ controller, key }: Work): void {
    this.driver.life?.queues.get(controller)?.enqueue(key, 'retry');
  }
}
