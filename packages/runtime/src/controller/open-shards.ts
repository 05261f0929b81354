import type { Subscription } from 'rxjs';
import type { Informer } from '../cache/informer';
import type { ShardKeeper } from '../shards/shard-keeper';
import { shardOf } from '../shards/shard-key';
import type { Tenure } from '../shards/tenure';

export interface OpenShardsListener {
  opened(isInside: (key: string) => boolean): void;
  closed(isInside: (key: string) => boolean): void;
}

/** The shards that one controller works on: those that the replica holds, once the controller's caches have caught up. */
export class OpenShards {
  private readonly tenures = new Map<number, Tenure>();

  constructor(
    private readonly keeper: ShardKeeper,
    /** All of the controller's: any of them may be behind what the shard's last holder acted on. */
    private readonly informers: readonly Informer[],
    private readonly listener: OpenShardsListener,
  ) {}

  follow(): Subscription {
    return this.keeper.acquired.subscribe((tenures) => void this.open(tenures));
  }

  /** Undefined while no reconcile of the key may start here. */
  tenureOf(key: string): Tenure | undefined {
    const tenure = this.tenures.get(shardOf(key, this.keeper.count));
    return tenure?.isOpen ? tenure : undefined;
  }

  private async open(acquired: readonly Tenure[]): Promise<void> {
    await Promise.all(this.informers.map((informer) => informer.relist()));
    const tenures = acquired.filter(({ isOpen }) => isOpen);
    for (const tenure of tenures) {
      this.tenures.set(tenure.shard, tenure);
      tenure.signal.addEventListener('abort', () => {
        this.tenures.delete(tenure.shard);
        this.listener.closed(this.inside([tenure]));
      });
    }
    this.listener.opened(this.inside(tenures));
  }

  private inside(tenures: readonly Tenure[]): (key: string) => boolean {
    const shards = new Set(tenures.map(({ shard }) => shard));
    return (key) => shards.has(shardOf(key, this.keeper.count));
  }
}
