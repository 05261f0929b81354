import type { Client } from '../client/client';
import type { Environment } from '../environment';
import { Lease } from '../kind/built-in';
import { sleep } from '../time/clock';
import { formatDuration } from '../value/duration';
import type { LeaseSettings } from './lease-settings';

/**
 * A replica that cannot do all of its work must not take keys from those that can. This resolves once it is fit,
 * or once nobody else seems to be there, since a part of the work is better than none.
 */
export async function holdBack(
  isFit: () => boolean,
  { lease, leaseMs, retryMs }: LeaseSettings,
  client: Client,
  { clock, log }: Environment,
  signal: AbortSignal,
): Promise<void> {
  // Time for the Lease to expire, and then for another replica to start and take it.
  const patienceMs = 2 * leaseMs;
  let seen: string | undefined;
  let seenAt = clock.monotonic();
  while (!signal.aborted && !isFit() && clock.monotonic() - seenAt < patienceMs) {
    // A failure counts as no change. If it lasts, the campaign names it.
    const version = await client.get(Lease, lease, { signal }).then(
      (live) => live?.metadata.resourceVersion,
      () => seen ?? '',
    );
    if (version === undefined) return;
    if (seen === undefined) {
      const patience = formatDuration(patienceMs);
      log.warn(`Lacking a right or a CRD; leaving the lease to others unless it goes unused for ${patience}`);
    }
    if (version !== seen) [seen, seenAt] = [version, clock.monotonic()];
    await sleep(clock, retryMs / 2, signal);
  }
}
