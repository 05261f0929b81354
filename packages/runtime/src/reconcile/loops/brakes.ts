import type { Kind } from '../../kind/kind';
import type { Clock } from '../../time/clock';
import { AT_ONCE_MS, Brake, type Wait } from './brake';
import type { Lineage } from './lineage';
import { type Cause, Footprint } from './footprint';
import type { Suspicion } from './suspicion';

/** The brakes of one controller's keys. A key that neither writes nor requeues at once has none. */
export class Brakes {
  private readonly byKey = new Map<string, Brake>();

  constructor(
    private readonly kind: Kind,
    private readonly clock: Clock,
    private readonly lineage: Lineage,
    private readonly makesKeysWait = true,
  ) {}

  /** Without a cause, it was a trigger. */
  woken(key: string, cause: Cause | undefined): void {
    this.byKey.get(key)?.woken(cause);
  }

  waitOf(key: string): Wait | undefined {
    return this.makesKeysWait ? this.byKey.get(key)?.wait() : undefined;
  }

  /** The loop for which the key has to wait just now, if it does. */
  loopOf(key: string): Suspicion | undefined {
    const brake = this.byKey.get(key);
    return this.makesKeysWait && brake?.isOn ? brake.loop : undefined;
  }

  begin(key: string): Footprint {
    return this.byKey.get(key)?.begin() ?? new Footprint([], Infinity, 0, this.lineage);
  }

  /** True asks for another reconcile at once. */
  end(key: string, footprint: Footprint, requeueAfterMs = Infinity, deliver: () => void): boolean {
    const isOfInterest = footprint.rewrites.length > 0 || requeueAfterMs < AT_ONCE_MS;
    if (isOfInterest && !this.byKey.has(key))
      this.byKey.set(key, new Brake({ kind: this.kind, key }, this.clock, this.lineage));
    const brake = this.byKey.get(key);
    if (!brake) deliver();
    return brake?.end(footprint, requeueAfterMs, deliver) ?? false;
  }

  forget(key: string): void {
    this.byKey.delete(key);
  }
}
