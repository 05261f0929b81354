import type { ReconcileReport } from '@evenkeel/runtime/internal';
import type { Work } from '../driver/interference';
import type { Change } from '../storage/store';

/** One reconcile, as far as a story needs it. */
export interface Reconcile extends Work {
  /** The name of its kind. */
  readonly primary: string;
  /** What the caches had yet to hear of when it began. */
  readonly undelivered: readonly Change[];
  /** Filled in at its end, if anything was undelivered. */
  reads?: ReconcileReport['reads'];
  hasEnded?: boolean;
  error?: unknown;
  /** Whether a deviation hit one of its requests. */
  isDeviant?: boolean;
}

export type Author = Reconcile | 'A task' | 'The test' | 'The garbage collector';

export type Step =
  | { readonly type: 'note'; readonly text: string }
  | { readonly type: 'lag'; readonly change: Change }
  | {
      readonly type: 'change';
      readonly change: Change;
      readonly author: Author;
      readonly isDisturbed: boolean;
    }
  | { readonly type: 'end'; readonly reconcile: Reconcile };

const OUTLIVED: Step = { type: 'note', text: 'The test went on, having read nothing' };

/** What happened in one run. It is put into words only if the run fails. */
export class Journal {
  readonly steps: Step[] = [];

  note(text: string): void {
    this.steps.push({ type: 'note', text });
  }

  noteLag(change: Change): void {
    this.steps.push({ type: 'lag', change });
  }

  /** Said once, though it may happen in several rounds. */
  noteOutlived(): void {
    if (!this.steps.includes(OUTLIVED)) this.steps.push(OUTLIVED);
  }
}

export function describeWork({ controller, key }: Work): string {
  return `\`${controller}\` (${key})`;
}
