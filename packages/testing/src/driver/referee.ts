import type { PassReport } from '@evenkeel/runtime/internal';
import { type AllowedErrors, failureFor, neverSettles } from './mistakes';

const MAX_PASSES_PER_OBJECT = 100;
const MAX_PASSES = 20_000;
const MAX_QUICK_RETRIES = 5;

/** Judges each pass: whether it fails the test, and whether to retry it without waiting for its backoff. */
export class Referee {
  allowedErrors: AllowedErrors = false;
  private failure: Error | undefined;
  /** Since time last moved or the test last acted. */
  private passes: PassReport[] = [];
  private readonly counts = new Map<string, { passes: number; retries: number }>();

  get hasFailure(): boolean {
    return this.failure !== undefined;
  }

  beginRound(): void {
    this.passes = [];
    this.counts.clear();
  }

  throwFailure(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
  }

  judgeError(source: string, error: unknown, isExcused = false): void {
    this.failure ??= failureFor(source, error, isExcused || this.allowedErrors);
  }

  /** True asks for a retry now. A pass is excused when a fault of the test's making may have failed it. */
  judgePass(
    pass: PassReport,
    { hitByFault, mayBeStale }: { hitByFault: boolean; mayBeStale: boolean },
  ): boolean {
    const { controller, key, outcome, terminal, error } = pass;
    const count = this.counts.get(`${controller} ${key}`) ?? { passes: 0, retries: 0 };
    this.counts.set(`${controller} ${key}`, count);
    this.passes.push(pass);
    if (++count.passes >= MAX_PASSES_PER_OBJECT)
      this.failure ??= neverSettles(
        `Controller "${controller}" reconciled ${key} ${count.passes} times`,
        this.passes,
      );
    if (this.passes.length >= MAX_PASSES)
      this.failure ??= neverSettles(`The controllers ran ${MAX_PASSES} reconciles`, this.passes);
    if (outcome !== 'error' && outcome !== 'requeue') return false;

    const isPassing = hitByFault || outcome === 'requeue';
    const retries = isPassing && !terminal && count.retries++ < MAX_QUICK_RETRIES;
    const isExcused = retries || hitByFault || (outcome === 'requeue' && mayBeStale);
    this.judgeError(`Controller "${controller}" failed to reconcile ${key}`, error, isExcused);
    return retries;
  }
}
