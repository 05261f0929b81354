import type { Connection } from '../client/connection';
import { ForbiddenError } from '../errors';
import type { Kind } from '../kind/kind';
import type { ListWatch } from './list-watch';

/** How often discovery is asked about an absent kind whose path still answers 404. */
const REDISCOVER_MS = 300_000;

/** Finds out whether one watch's kind is served, as cheaply as is safe. */
export class KindProbe {
  private discoveredAt = -Infinity;

  constructor(
    private readonly connection: Connection,
    private readonly kind: Kind,
    private readonly source: ListWatch,
  ) {}

  /** A CRD that changes ends its watches, so before each is the time to learn how its kind is served now. */
  async isServed(wasAbsent: boolean, isUrgent: boolean, signal: AbortSignal): Promise<boolean> {
    if (this.kind.builtIn && !wasAbsent) return true;
    const isStale = this.connection.env.clock.monotonic() - this.discoveredAt > REDISCOVER_MS;
    // Under a guessed name it could come unnoticed.
    const isDue = isUrgent || isStale || this.kind.isGuessed === true;
    if (wasAbsent && !isDue && !(await this.source.answers(signal))) return false;
    try {
      return await this.discover(signal);
    } catch (error) {
      if (error instanceof ForbiddenError) return true;
      throw error;
    }
  }

  async discover(signal: AbortSignal): Promise<boolean> {
    const served = await this.connection.discovery.find(this.kind, signal);
    signal.throwIfAborted();
    this.discoveredAt = this.connection.env.clock.monotonic();
    return served !== undefined;
  }
}
