import type { Lineage } from './lineage';
import type { Rewrite, Transition } from './transition';

/** What woke a key. `version` is unknown for a deletion. */
export interface Cause extends Transition {
  readonly version?: string | undefined;
}

/** What one reconcile heard and wrote. */
export class Footprint {
  readonly rewrites: Rewrite[] = [];
  /** How many reconciles have led to this one's writes, each woken by the one before. */
  chainLength = 0;

  constructor(
    readonly causes: readonly (Cause | undefined)[],
    readonly gapMs: number,
    readonly startedAt: number,
    private readonly lineage: Lineage,
  ) {}

  wrote(rewrite: Rewrite, version: string | undefined): void {
    // Not sooner, since the watch may report a write before its answer has come.
    if (this.rewrites.push(rewrite) === 1 && this.causes.length > 0)
      this.chainLength = Math.min(...this.causes.map((cause) => this.lineage.chainLengthAt(cause)));
    if (version) this.lineage.wrote(rewrite.kind, version, this.chainLength + 1);
  }
}
