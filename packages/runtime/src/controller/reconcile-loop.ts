import type { Informer } from '../cache/informer';
import type { Connection } from '../client/connection';
import type { DefinedController } from '../definition/controller';
import type { Election, Hold } from '../election/election';
import { splitApiVersion } from '../kind/kind';
import type { Logger } from '../log/logger';
import { keyOf, type KubeObject, nameFromKey } from '../object/object';
import { queueMetrics } from '../queue/queue-metrics';
import { type Place, type Priority, type Verdict, WorkQueue } from '../queue/work-queue';
import type { Slot } from '../queue/worker-pool';
import type { ContextFactory } from '../reconcile/context-factory';
import type { DeclaredViews } from '../reconcile/declared-views';
import { KeyMemory } from '../reconcile/key-memory';
import { Brakes } from '../reconcile/loops/brakes';
import type { Suspicion } from '../reconcile/loops/suspicion';
import { ProblemReporter } from '../reconcile/problem-reporter';
import { Pruner } from '../reconcile/pruner';
import type { Read } from '../reconcile/read-set';
import { Reconciler } from '../reconcile/reconcile';
import { Strays } from '../reconcile/strays';
import { startWith, Subscription } from '../libraries/rx';
import { inSlices, type Steps } from '../time/slices';
import { removeSecretHashes } from './secret-hashes';
import type { SharedParts } from './shared-parts';
import { followTriggers } from './triggers';

/** How things stand with one key. */
export interface Standing {
  readonly place: Place | undefined;
  readonly failures: number;
  readonly loop: Suspicion | undefined;
  /** Undefined until it has been reconciled. */
  readonly reads: readonly Read[] | undefined;
}

/** Turns changes into queued keys, and hands each key that may run to the reconciler. */
export class ReconcileLoop {
  readonly queue: WorkQueue;
  defers?: (key: string) => boolean;
  /** Set while the loop is active. Its reconciles follow this signal. */
  private signal: AbortSignal | undefined;
  private listeners = new Subscription();
  private closedNamespaces: ReadonlySet<string> = new Set();
  private readonly memory: KeyMemory;
  private readonly problems: ProblemReporter;
  private readonly reconciler: Reconciler;
  private readonly connection: Connection;

  constructor(
    private readonly controller: DefinedController,
    private readonly views: DeclaredViews,
    private readonly election: Election,
    contexts: ContextFactory,
    private readonly log: Logger,
    { connection, events, lineage, hooks, scheduler }: SharedParts,
  ) {
    const { name, workers } = controller;
    const { clock, metrics } = connection.env;
    const brakes = new Brakes(views.primary.view.kind, clock, lineage, scheduler === undefined);
    const strays = views.declarations.labelledKinds.length > 0 ? new Strays(views) : undefined;
    this.memory = new KeyMemory(controller, brakes, strays, (key, priority) => this.add(key, priority), log);
    this.problems = new ProblemReporter(controller, election, events, connection, log);
    this.reconciler = new Reconciler(
      controller,
      views.primary,
      this.memory,
      contexts,
      new Pruner(views, connection),
      this.problems,
      hooks(controller),
      connection,
      log,
    );
    const observer = queueMetrics(metrics, name, workers, () => this.queue);
    this.queue = new WorkQueue({ workers, clock, observer, run: (key, slot) => this.run(key, slot) });
    this.connection = connection;
    scheduler?.(controller, this);
  }

  activate(signal: AbortSignal): void {
    const { declarations, definition } = this.controller;
    this.signal = signal;
    this.listeners = new Subscription();
    this.listeners.add(this.followPrimary(signal));
    for (const view of declarations.owned)
      this.listeners.add(this.followOwners(this.views.informerFor(view)));
    this.listeners.add(this.followHolds(signal));
    if (!definition.triggers) return;
    const triggers = followTriggers(definition.triggers, this.connection.env, this.log, signal);
    this.listeners.add(triggers.subscribe((ref) => this.enqueue(keyOf(ref), 'external trigger')));
  }

  /** Starts no further reconcile. Those under way go on until their signal aborts. */
  deactivate(): void {
    this.signal = undefined;
    this.listeners.unsubscribe();
    this.queue.clear();
    for (const key of this.memory.keys()) this.memory.forget(key);
  }

  /** Objects in these namespaces wait. Those in a namespace that opens are all reconciled. */
  closeNamespaces(namespaces: ReadonlySet<string>): void {
    const opened = [...this.closedNamespaces].filter((namespace) => !namespaces.has(namespace));
    this.closedNamespaces = namespaces;
    for (const namespace of opened) this.enqueueAll('namespace ready', namespace);
  }

  enqueue(key: string, trigger: string, priority?: Priority): void {
    this.memory.enqueue(key, trigger, priority);
  }

  enqueueAll(trigger: string, namespace?: string): void {
    this.enqueueEach(this.views.primary.store.keys(namespace), trigger);
  }

  standingOf(key: string): Standing {
    const { queue, memory } = this;
    const [place, failures] = [queue.placeOf(key), queue.failuresOf(key)];
    return { place, failures, loop: memory.brakes.loopOf(key), reads: memory.readsOf(key) };
  }

  private followPrimary(signal: AbortSignal): Subscription {
    const { primary } = this.views;
    const { view } = primary;
    return primary.changes.subscribe((change) => {
      const { key, before, after } = change;
      if (change.initial) this.enqueue(key, 'initial list', 'backlog');
      else this.memory.wake(key, { kind: view.kind, change });
      if (!before || after || !view.isSelective) return;
      // Keys or a namespace that are given up leave the store too.
      if (primary.statusIn(before.metadata.namespace) && this.election.holdOn(key))
        void this.problems.left(before, signal);
    });
  }

  private followOwners(informer: Informer): Subscription {
    const { primary } = this.views;
    const owner = primary.view.kind;
    const ownerKeys = (object: KubeObject | undefined): string[] => {
      const namespace = primary.kind.scope === 'Namespaced' ? object?.metadata.namespace : undefined;
      return (object?.metadata.ownerReferences ?? [])
        .filter(
          ({ kind, apiVersion }) => kind === owner.kind && splitApiVersion(apiVersion).group === owner.group,
        )
        .map(({ name }) => keyOf({ name, namespace }));
    };
    return informer.changes.subscribe((change) => {
      for (const key of new Set([...ownerKeys(change.before), ...ownerKeys(change.after)])) {
        if (!primary.store.get(key)) continue;
        if (!change.after && change.before && this.election.holdOn(key))
          this.memory.strays?.noteLeft(key, informer.view.kind, change.before);
        this.memory.wake(key, { kind: informer.view.kind, change });
      }
    });
  }

  /** Nothing was queued for a key while it was not held, so each is reconciled once when it is gained. */
  private followHolds(signal: AbortSignal): Subscription {
    const { election, memory, views } = this;
    let known: readonly Hold[] = [];
    return election.changes.pipe(startWith(undefined)).subscribe(() => {
      const trigger = known.length === 0 ? 'initial list' : 'handover';
      const gained = new Set<Hold | undefined>(election.holds.filter((hold) => !known.includes(hold)));
      if (known.some((hold) => hold.signal.aborted))
        for (const key of memory.keys()) if (!election.holdOn(key)) memory.forget(key);
      known = election.holds;
      if (gained.size === 0) return;
      this.enqueueEach(views.primary.store.keys(), trigger, (key) => gained.has(election.holdOn(key)));
      void removeSecretHashes(views, election, this.connection, this.log, signal);
    });
  }

  private enqueueEach(keys: readonly string[], trigger: string, accepts?: (key: string) => boolean): void {
    const { signal, memory } = this;
    function* steps(): Steps {
      for (const key of keys) {
        if (accepts?.(key) ?? true) memory.enqueue(key, trigger, 'backlog');
        yield;
      }
    }
    if (signal) void inSlices(steps(), this.connection.env.clock, signal);
  }

  private add(key: string, priority: Priority): boolean {
    if (!this.signal || !this.election.holdOn(key)?.isOpen) return false;
    this.queue.add(key, priority);
    return true;
  }

  private async run(key: string, slot: Slot): Promise<Verdict> {
    if (this.defers?.(key)) return {};
    const { signal, closedNamespaces } = this;
    const hold = this.election.holdOn(key);
    if (signal && hold?.isOpen && !closedNamespaces.has(nameFromKey(key).namespace ?? ''))
      return this.reconciler.reconcile(key, { hold, signal, slot, failures: this.queue.failuresOf(key) });
    if (this.views.primary.store.get(key)) this.memory.takeCauses(key);
    else this.memory.forget(key);
    return {};
  }
}
