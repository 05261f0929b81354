import type { JsonRecord, KubeObject } from '@evenkeel/runtime';

/** A point in a write at which webhooks have their say. */
export interface Checkpoint {
  readonly type: 'mutating' | 'validating';
  readonly operation: 'CREATE' | 'UPDATE' | 'DELETE';
  readonly object?: KubeObject;
  readonly oldObject?: KubeObject;
}

/** A write that pauses at each checkpoint. It resumes with the mutated object, if a webhook changed it. */
export type Steps<Result> = Generator<Checkpoint, Result, JsonRecord | undefined>;

/** Runs a write to its end, at once and past every webhook. */
export function withoutAdmission<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next(undefined);
    if (step.done) return step.value;
  }
}
