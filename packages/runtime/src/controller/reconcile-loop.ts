import { Subject, Subscription } from 'rxjs';
import type { Informer } from '../cache/informer';
import { splitApiVersion } from '../kind/kind';
import { Brakes } from '../loops/brakes';
import { keyOf, type KubeObject, nameFromKey } from '../object/object';
import { type Priority, type Verdict, WorkQueue } from '../queue/work-queue';
import type { Slot } from '../queue/worker-pool';
import { StatusPlanner } from '../status/planner';
import { Announcer } from './announcer';
import type { DefinedController } from './controller';
import { type ControllerMetrics, controllerMetrics } from './controller-metrics';
import { Dependencies, describeWakeup, type Wakeup } from './dependencies';
import { OpenShards } from './open-shards';
import { type PassReport, runPass } from './pass';
import type { Workplace } from './workplace';

/** Turns changes into queued keys, and queued keys into passes. */
export class ReconcileLoop {
  readonly queue: WorkQueue;
  readonly passes = new Subject<PassReport>();
  readonly brakes: Brakes;
  /** Only for a shardable controller in a sharded manager. */
  readonly shards: OpenShards | undefined;
  /** Set while the loop is active. Its passes follow this signal. */
  private signal: AbortSignal | undefined;
  private listeners = new Subscription();
  private closedNamespaces: ReadonlySet<string> = new Set();
  private readonly dependencies = new Map<string, Dependencies>();
  private readonly triggers = new Map<string, string>();
  private readonly statusPlanners = new Map<
    string,
    { readonly uid: string; readonly planner: StatusPlanner }
  >();
  private readonly announcer: Announcer;
  private readonly primary: Informer;
  private readonly metrics: ControllerMetrics;

  constructor(
    private readonly controller: DefinedController,
    private readonly workplace: Workplace,
  ) {
    const { clock, metrics } = workplace.connection.env;
    const { workers, shardable } = controller.settings;
    this.primary = workplace.views.informerFor(controller.declarations.primary);
    this.metrics = controllerMetrics(metrics, controller.name, workers, () => this.queue);
    this.brakes = new Brakes(this.primary.view.kind, clock, workplace.lineage);
    this.announcer = new Announcer(workplace, this.metrics, (key) =>
      this.shards ? this.shards.tenureOf(key) : workplace.leadership,
    );
    this.queue = new WorkQueue({
      workers,
      clock,
      observer: this.metrics,
      run: (key, slot) => this.process(key, slot),
    });
    if (!shardable || !workplace.shards) return;
    this.shards = new OpenShards(workplace.shards, workplace.views.distinctInformers(), {
      opened: (isInside) => {
        for (const key of this.primary.store.keys().filter(isInside))
          this.enqueue(key, 'shard acquired', 'backlog');
      },
      closed: (isInside) => {
        for (const key of [...this.dependencies.keys()].filter(isInside)) this.forget(key);
      },
    });
  }

  /** Nothing is queued while inactive, so every object is reconciled once now. */
  activate(signal: AbortSignal): void {
    this.signal = signal;
    this.listeners = new Subscription();
    const { kind } = this.primary.view;
    this.listeners.add(
      this.primary.changes.subscribe((change) => {
        if (change.initial) this.enqueue(change.key, 'initial list', 'backlog');
        else this.wake(change.key, { kind, change });
        if (change.before && !change.after) this.noticeDeparture(change.before, signal);
      }),
    );
    for (const view of this.controller.declarations.owned)
      this.followOwners(this.workplace.views.informerFor(view));
    this.enqueueAll('initial list');
  }

  /** Starts no further pass. Those under way go on until their signal aborts. */
  deactivate(): void {
    this.signal = undefined;
    this.listeners.unsubscribe();
    this.queue.clear();
    this.triggers.clear();
    for (const key of [...this.dependencies.keys()]) this.forget(key);
  }

  /** Objects in these namespaces wait. Those in a namespace that opens are all reconciled. */
  closeNamespaces(namespaces: ReadonlySet<string>): void {
    const opened = [...this.closedNamespaces].filter((namespace) => !namespaces.has(namespace));
    this.closedNamespaces = namespaces;
    for (const namespace of opened) this.enqueueAll('namespace ready', namespace);
  }

  enqueueAll(trigger: string, namespace?: string): void {
    for (const key of this.primary.store.keys(namespace)) this.enqueue(key, trigger, 'backlog');
  }

  enqueue(key: string, trigger: string, priority: Priority = 'fresh', cause?: Wakeup): void {
    if (!this.signal || (this.shards && !this.shards.tenureOf(key))) return;
    this.brakes.woken(key, cause && { kind: cause.kind, ...cause.change });
    if (!this.triggers.has(key)) this.triggers.set(key, trigger);
    this.queue.add(key, priority);
  }

  /** Goes by the key's latest pass, which knows whether the change is its own doing. */
  private wake(key: string, wakeup: Wakeup): void {
    const dependencies = this.dependencies.get(key);
    if (dependencies) dependencies.notify(wakeup);
    else this.enqueue(key, describeWakeup(wakeup), 'fresh', wakeup);
  }

  /** A shard or a namespace that is given up takes its objects out of the store too. */
  private noticeDeparture(last: KubeObject, signal: AbortSignal): void {
    const { primary, controller } = this;
    const isOurs =
      primary.statusIn(last.metadata.namespace) && (!this.shards || this.shards.tenureOf(keyOf(last)));
    if (isOurs && primary.view.isSelective)
      void this.announcer.left(last, primary.view, controller.settings.finalizers, signal);
  }

  private followOwners(informer: Informer): void {
    const owner = this.primary.view.kind;
    const ownerKeys = (object: KubeObject | undefined): string[] =>
      (object?.metadata.ownerReferences ?? [])
        .filter(
          ({ kind, apiVersion }) => kind === owner.kind && splitApiVersion(apiVersion).group === owner.group,
        )
        .map(({ name }) =>
          keyOf({
            name,
            namespace: this.primary.kind.scope === 'Namespaced' ? object?.metadata.namespace : undefined,
          }),
        );
    this.listeners.add(
      informer.changes.subscribe((change) => {
        for (const key of new Set([...ownerKeys(change.before), ...ownerKeys(change.after)])) {
          if (this.primary.store.get(key)) this.wake(key, { kind: informer.view.kind, change });
        }
      }),
    );
  }

  private async process(key: string, slot: Slot): Promise<Verdict> {
    const object = this.primary.store.get(key);
    const hold = object && this.brakes.holdOn(key);
    if (hold) {
      if (hold.isNews) this.announcer.looping(object, hold.loop);
      return { afterMs: hold.waitMs };
    }
    const trigger = this.triggers.get(key) ?? 'timer';
    this.triggers.delete(key);
    const { signal } = this;
    if (!object) this.forget(key);
    if (!object || !signal || this.closedNamespaces.has(object.metadata.namespace ?? '')) return {};
    const tenure = this.shards?.tenureOf(key);
    if (this.shards && !tenure) return {};

    this.dependencies.get(key)?.cancel();
    const dependencies = new Dependencies((wakeup) =>
      this.enqueue(key, describeWakeup(wakeup), 'fresh', wakeup),
    );
    this.dependencies.set(key, dependencies);
    const round = this.brakes.begin(key);
    const pass = runPass(this.controller, this.workplace, {
      object,
      trigger,
      dependencies,
      slot,
      signal,
      tenure,
      round,
      statusPlanner: () => this.statusPlannerFor(key, object),
      onDeadline: () => this.announcer.overdue(object, this.controller.settings.timeoutMs),
    });
    const report = await (tenure?.trackPass(pass) ?? pass);
    const isInDoubt = this.brakes.end(key, round, report.requeueAfterMs, () => dependencies.endPass());
    this.metrics.passEnded(report);
    this.passes.next(report);

    const now = this.primary.store.get(key);
    if (!now) {
      this.forget(key);
      return {};
    }
    // Its own write wakes nobody, but a pass that deleted its object has yet to clean up.
    if (now.metadata.deletionTimestamp && !object.metadata.deletionTimestamp) this.enqueue(key, 'deletion');
    const failed = report.outcome === 'error' || report.outcome === 'requeue';
    if (failed) this.announcer.failed(now, report, this.queue.failuresOf(key) + 1);
    return failed && !report.terminal ? { retry: true } : { afterMs: isInDoubt ? 0 : report.requeueAfterMs };
  }

  private statusPlannerFor(key: string, { metadata: { uid } }: KubeObject): StatusPlanner {
    const known = this.statusPlanners.get(key);
    if (known?.uid === uid) return known.planner;
    const planner = new StatusPlanner(this.controller.name, this.primary.view.kind);
    this.statusPlanners.set(key, { uid, planner });
    return planner;
  }

  private forget(key: string): void {
    this.brakes.forget(key);
    this.statusPlanners.delete(key);
    this.dependencies.get(key)?.cancel();
    if (!this.dependencies.delete(key)) return;
    try {
      this.controller.settings.forget?.(nameFromKey(key));
    } catch (error) {
      this.workplace.log.error('`forget` failed', { ...nameFromKey(key), error });
    }
  }
}
