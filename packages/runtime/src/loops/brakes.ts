import type { Kind } from '../kind/kind';
import type { Clock } from '../time/clock';
import { AT_ONCE_MS, Brake, type Hold } from './brake';
import type { Lineage } from './lineage';
import { type Cause, Round } from './round';

/** The brakes of one controller's keys. A key that neither writes nor requeues at once has none. */
export class Brakes {
  private readonly byKey = new Map<string, Brake>();

  constructor(
    private readonly kind: Kind,
    private readonly clock: Clock,
    private readonly lineage: Lineage,
  ) {}

  /** Without a cause, it was a trigger. */
  woken(key: string, cause: Cause | undefined): void {
    this.byKey.get(key)?.woken(cause);
  }

  holdOn(key: string): Hold | undefined {
    return this.byKey.get(key)?.hold();
  }

  begin(key: string): Round {
    return this.byKey.get(key)?.begin() ?? new Round([], Infinity, 0, this.lineage);
  }

  /** True asks for another reconcile at once. */
  end(key: string, round: Round, requeueAfterMs = Infinity, deliver: () => void): boolean {
    const isOfInterest = round.rewrites.length > 0 || requeueAfterMs < AT_ONCE_MS;
    if (isOfInterest && !this.byKey.has(key))
      this.byKey.set(key, new Brake({ kind: this.kind, key }, this.clock, this.lineage));
    const brake = this.byKey.get(key);
    if (!brake) deliver();
    return brake?.end(round, requeueAfterMs, deliver) ?? false;
  }

  release(key: string): void {
    this.byKey.get(key)?.release();
  }

  forget(key: string): void {
    this.byKey.delete(key);
  }
}
