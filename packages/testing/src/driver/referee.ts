import { types } from 'node:util';
import type { Explanation } from '@evenkeel/runtime';
import type { EndedReconcile } from './incarnation';
import { type AllowedErrors, failureFor, neverPauses, neverSettles } from './mistakes';

const MAX_RECONCILES_PER_OBJECT = 100;
const MAX_RECONCILES = 20_000;
const MAX_QUICK_RETRIES = 5;
const MAX_REPEATS = 2000;

/** No fault throws these, so they come from the code that handles it. */
function isBug(error: unknown): boolean {
  return types.isNativeError(error) && ['TypeError', 'ReferenceError'].includes(error.name);
}

/** Judges each reconcile: whether it fails the test, and whether to retry it without waiting for its backoff. */
export class Referee {
  allowedErrors: AllowedErrors = false;
  private failure: Error | undefined;
  /** How many reconciles since time last moved or the test last acted. */
  private round = 0;
  private readonly countsInRound = new Map<string, number>();
  /** How often each request was sent since a reconcile last ended. */
  private readonly repeats = new Map<string, number>();
  /** How many reconciles in a row have ended as the latest did. */
  private readonly streaks = new Map<string, { readonly outcome: string; readonly length: number }>();

  constructor(private readonly explain: (reconcile: EndedReconcile) => Explanation | undefined) {}

  get hasFailure(): boolean {
    return this.failure !== undefined;
  }

  beginRound(): void {
    this.round = 0;
    this.countsInRound.clear();
    this.repeats.clear();
  }

  throwFailure(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
  }

  judgeError(source: string, error: unknown, isExcused = false): void {
    this.failure ??= failureFor(source, error, isExcused || this.allowedErrors);
  }

  /** False for a request from a busy loop, which would starve even the test's own timeout. */
  admits(request: string): boolean {
    const times = (this.repeats.get(request) ?? 0) + 1;
    this.repeats.set(request, times);
    if (times >= MAX_REPEATS) this.failure ??= neverPauses(request, times);
    return times < MAX_REPEATS;
  }

  /** True asks for a retry now. A fault or a stale cache is the test's doing, and no failure of the controller. */
  judgeReconcile(
    reconcile: EndedReconcile,
    { hitByFault, mayBeStale, isForgiven }: Record<'hitByFault' | 'mayBeStale' | 'isForgiven', boolean>,
  ): boolean {
    const { controller, key, outcome, terminal, error } = reconcile;
    this.repeats.clear();
    this.count(reconcile);
    const streak = this.extendStreak(reconcile);
    if (outcome !== 'error' && outcome !== 'requeue') return false;

    const isConflict = outcome === 'requeue';
    const retries = (hitByFault || isConflict) && !terminal && streak <= MAX_QUICK_RETRIES;
    const isExcused = retries || hitByFault || (isConflict && mayBeStale);
    this.judgeError(
      `Controller "${controller}" failed to reconcile ${key}`,
      error,
      isForgiven || (isExcused && !isBug(error)),
    );
    return retries;
  }

  private count(reconcile: EndedReconcile): void {
    const { controller, key } = reconcile;
    const count = (this.countsInRound.get(`${controller} ${key}`) ?? 0) + 1;
    this.countsInRound.set(`${controller} ${key}`, count);
    this.round++;
    if (count >= MAX_RECONCILES_PER_OBJECT)
      this.failure ??= neverSettles(
        `Controller "${controller}" reconciled ${key} ${count} times`,
        this.explain(reconcile),
      );
    if (this.round >= MAX_RECONCILES)
      this.failure ??= neverSettles(
        `The controllers ran ${MAX_RECONCILES} reconciles`,
        this.explain(reconcile),
      );
  }

  private extendStreak({ controller, key, outcome }: EndedReconcile): number {
    const earlier = this.streaks.get(`${controller} ${key}`);
    const length = earlier?.outcome === outcome ? earlier.length + 1 : 1;
    this.streaks.set(`${controller} ${key}`, { outcome, length });
    return length;
  }
}
