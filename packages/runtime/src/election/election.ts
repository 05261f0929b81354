import type { Observable } from 'rxjs';
import { InterruptedError } from '../errors';

/** One unbroken stretch in which this process may act on some keys. Work belongs to it, and ends with it. */
export interface Hold {
  /** Aborts when the hold ends. */
  readonly signal: AbortSignal;
  /** False once it is being handed over, when no new work may start. */
  readonly isOpen: boolean;
  /** Throws unless a write may start. The signal is too little: a frozen process runs callbacks before its timers. */
  assertValid(): void;
  /** A handover waits briefly for reconciles, and for the answer to every write. */
  track<T>(work: Promise<T>, sort: 'reconcile' | 'write'): Promise<T>;
}

/** A Lease, and who held it when it was last seen. */
export interface LeaseHolder {
  readonly name: string;
  readonly holder: string | undefined;
}

/** Who may act on a key. */
export interface Election {
  /** Undefined while the key is not this process's. */
  holdOn(key: string): Hold | undefined;
  /** The Lease that gives the key, where one does. */
  leaseOf?(key: string): LeaseHolder | undefined;
  readonly holds: readonly Hold[];
  /** Emits after holds were gained or lost. Those gained together come as one change. */
  readonly changes: Observable<void>;
}

/** The part of an election that talks to the cluster. */
export interface Campaign {
  start(): void;
  /** Resolves once what must be handed over before the work stops has been. */
  resign?(): Promise<void>;
  /** Releasing lets another replica take over at once, so it is only for when all work has ended. */
  stop(options: { readonly release: boolean }): Promise<void>;
  /** As a kill would. */
  abort(): Promise<void>;
  /** What it is doing, for `/readyz?verbose`. */
  describe(): string;
}

export function refuseWrite(): never {
  throw new InterruptedError('refusing to write without the lease');
}
