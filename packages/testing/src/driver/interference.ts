import type { ReconcileHook } from '@evenkeel/runtime/internal';
import type { RequestSummary } from '../history/request-pattern';

/** One call in which the controllers run. A `step` leaves the queues paused. */
export type Round = 'settle' | 'advance' | 'step';

/** Names the reconciles of one key by one controller. */
export interface Work {
  readonly controller: string;
  readonly key: string;
}

/** What the driver asks of something that changes the order of events. An ordinary test has none. */
export interface Interference {
  /** Whether a killed manager is yet to be replaced. */
  readonly keepsManagerDown: boolean;
  /** Whether reconciles may fail for now. */
  readonly forgivesErrors: boolean;
  /** Whether it keeps a request of this reconcile waiting or, with none given, any request. */
  holds(work?: Work): boolean;
  /** True drops the key's turn. It is for the interference to queue the key again. */
  defers(work: Work): boolean;
  readonly aroundReconcile: ReconcileHook;
  /** Around each request but for Events. */
  carry(request: RequestSummary, isWrite: boolean, serve: () => Promise<object>): Promise<object>;
  /** True if the failure may be its doing. */
  forgivesTask(): boolean;
  beginRound(round: Round): void;
  /** Called when nothing moves. True if it has set something going. */
  resume(): boolean;
  endRound(): void;
}
