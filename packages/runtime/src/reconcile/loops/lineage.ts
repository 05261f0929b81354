import { LRUCache } from 'lru-cache';
import { type Kind, kindId } from '../../kind/kind';

/** Remembers which versions one manager's reconciles wrote, to find loops that run through several objects. */
export class Lineage {
  private readonly chainLengths = new LRUCache<string, number>({ max: 2048 });

  wrote(kind: Kind, version: string, chainLength: number): void {
    this.chainLengths.set(`${kindId(kind)}@${version}`, chainLength);
  }

  /** Zero for what came from outside. */
  chainLengthAt(change: { readonly kind: Kind; readonly version?: string | undefined } | undefined): number {
    return (change && this.chainLengths.get(`${kindId(change.kind)}@${change.version ?? ''}`)) ?? 0;
  }
}
