import type { Counter } from 'prom-client';
import type { Connection } from '../client/connection';
import { type Kind, kindId, resourceName, type Scope } from '../kind/kind';
import { filter, firstValueFrom, merge, startWith } from '../libraries/rx';
import { ALL_NAMESPACES, Informer } from './informer';
import { SingleWatches } from './single-watches';
import type { View } from './view';

/** All informers of one manager. Identical views get the same one. */
export class Informers {
  /** Undefined for all. */
  watchedNamespaces: readonly string[] | undefined;
  readonly all: Informer[] = [];
  readonly singleWatches: SingleWatches;
  private readonly skippedWrites: Counter;
  private readonly byKind = new Map<string, Informer[]>();
  /** The scope by which each one is watching. */
  private readonly scopes = new Map<Informer, Scope>();
  /** Those that would read every namespace, and may not. */
  private readonly confined = new Set<Informer>();

  constructor(private readonly connection: Connection) {
    this.singleWatches = new SingleWatches(connection);
    this.skippedWrites = connection.env.metrics.counter({
      name: 'evenkeel_writes_skipped_total',
      help: 'Writes that were not sent because the cluster already agreed.',
      labelNames: ['controller', 'resource'],
    });
    const options = {
      name: 'evenkeel_cache_objects',
      help: 'Objects in the cache.',
      labelNames: ['resource'],
    };
    connection.discovery.changes.subscribe(() => this.followScopes());
    connection.env.metrics.sampledGauge(options, (gauge) => {
      for (const { view, store } of this.all) gauge.inc({ resource: resourceName(view.kind) }, store.size);
    });
  }

  /** For use before `start`. */
  informerFor(view: View): Informer {
    return this.ofKind(view.kind).find((other) => other.view.isIdenticalTo(view)) ?? this.add(view);
  }

  ofKind(kind: Kind): readonly Informer[] {
    return this.byKind.get(kindId(kind)) ?? [];
  }

  /** Starts the informers, or moves them to other namespaces. */
  watch(namespaces: readonly string[] | undefined): void {
    this.watchedNamespaces = namespaces;
    for (const informer of this.all) this.place(informer);
  }

  /** Moves the informer of a `wherePermitted` view to the watched namespaces, or back to the whole cluster. */
  confine(informer: Informer, isConfined: boolean): void {
    if (this.confined.has(informer) === isConfined || !this.scopes.has(informer)) return;
    this.confined[isConfined ? 'add' : 'delete'](informer);
    this.place(informer);
  }

  /**
   * Resolves once each watch has synced, found its kind absent or failed, or the informers have stopped.
   * `skipLong` does not wait for a list of several pages.
   */
  async firstOutcomes(informers: readonly Informer[] = this.all, { skipLong = false } = {}): Promise<void> {
    const hasOutcomes = (informer: Informer): boolean => {
      // Whether an optional kind is served decides which rights are needed, and only its list shows that.
      const maySkip = skipLong && !informer.view.optional;
      return informer
        .statuses()
        .every(([, { phase, failure, isLong }]) => phase !== 'loading' || (failure ?? (maySkip && isLong)));
    };
    const haveOutcomes = (): boolean => informers.every(hasOutcomes);
    const changes = merge(...informers.map((informer) => informer.statusChanges));
    await firstValueFrom(changes.pipe(startWith(undefined), filter(haveOutcomes)), {
      defaultValue: undefined,
    });
  }

  /** Looks again at once for kinds that were absent or forbidden. */
  retryNow(): void {
    for (const informer of this.all) informer.retryNow();
  }

  countSkippedWrite(controller: string, kind: Kind): void {
    this.skippedWrites.inc({ controller, resource: resourceName(kind) });
  }

  async stop(): Promise<void> {
    this.scopes.clear();
    await Promise.all(this.all.map((informer) => informer.stop()));
  }

  private place(informer: Informer): void {
    const { scope } = informer.kind;
    this.scopes.set(informer, scope);
    const isEverywhere = informer.view.wherePermitted && !this.confined.has(informer);
    const namespaces = isEverywhere ? undefined : (informer.view.namespaces ?? this.watchedNamespaces);
    informer.watch((scope === 'Namespaced' ? namespaces : undefined) ?? [ALL_NAMESPACES]);
  }

  /** A declared scope is a guess until discovery has seen the kind. */
  private followScopes(): void {
    for (const [informer, scope] of this.scopes) if (informer.kind.scope !== scope) this.place(informer);
  }

  private add(view: View): Informer {
    const informer = new Informer(view, this.connection);
    this.byKind.set(kindId(view.kind), [...this.ofKind(view.kind), informer]);
    this.all.push(informer);
    return informer;
  }
}
