import type { Observable } from 'rxjs';
import { type AccessDeclarations, Declarations } from './declarations';
import { type Source, viewOf } from '../cache/view';
import type { KubeObject, ObjectName, ObjectRef } from '../object/object';
import type { StatusUpdate } from './status-update';
import { positiveDuration } from '../time/timing';
import { isDnsLabel } from '../value/dns-label';
import type { Returns } from '../value/returns';
import type { Duration } from '../value/duration';
import type { CleanupResult, ReconcileContext, ReconcileResult, StatusOf, TaskContext } from './context';

/** Work that must be done before an object may disappear. */
export interface Finalizer<T> {
  /** Qualified by a domain: `example.dev/cleanup`. */
  readonly name: string;
  /** By default it is added before the first reconcile. With this, only by `addFinalizer`. */
  readonly onDemand?: boolean;
  /** Runs in place of `reconcile` once the object is being deleted. The finalizer goes when it returns, unless `pending`. */
  readonly cleanup: (object: T, context: ReconcileContext<T>) => Returns<CleanupResult<T>>;
}

/** Background work. It starts once the caches are ready, and again after it throws. */
export interface Task {
  readonly name: string;
  /** False runs it on standbys too, where it cannot write. Default: true. */
  readonly leaderOnly?: boolean;
  /** Must end when the context's signal aborts. */
  readonly run: (context: TaskContext) => Promise<void>;
}

/** What a controller reconciles, how, and what else it may read and write. */
export interface ControllerDefinition<T extends KubeObject> extends AccessDeclarations {
  /** A DNS label. It names the controller in logs and metrics, and is its field manager, so keep it stable. */
  readonly name: string;
  /** The objects to reconcile. */
  readonly for: Source<T>;
  /** Makes the world match one object. If it throws, the error is logged and it runs again after a growing delay. */
  readonly reconcile: (
    object: NoInfer<T>,
    context: ReconcileContext<NoInfer<T>>,
  ) => Returns<ReconcileResult<NoInfer<T>>>;
  /** They run in this order, each once those before it are done. */
  readonly finalizers?: readonly Finalizer<NoInfer<T>>[];
  /** Also calls `reconcile` for an object that is being deleted and has none of these finalizers. Default: false. */
  readonly reconcileDeleted?: boolean;
  /** The status to save when `reconcile` or a cleanup throws. The error is still retried. */
  readonly statusOnError?: (
    object: NoInfer<T>,
    error: unknown,
    context: ReconcileContext<NoInfer<T>>,
  ) => StatusUpdate<StatusOf<NoInfer<T>>> | undefined;
  /** Called when an object has left the view or the controller stops, to drop what is kept about it in memory. */
  readonly forget?: (name: ObjectName) => void;
  /** Objects to reconcile because of something outside the cluster. */
  readonly triggers?: Observable<ObjectRef>;
  readonly tasks?: readonly Task[];
  /**
   * Lets a sharded manager spread its objects over replicas, by namespace. Say so only if reconciles of different
   * namespaces need nothing from each other's memory. Its leader-only tasks stay on one replica. Default: false.
   */
  readonly shardable?: boolean;
  /** How many objects are reconciled at once. Default: 4. */
  readonly workers?: number;
  /** When a reconcile's signal aborts. Default: 5 minutes. */
  readonly timeout?: Duration;
}

/** Give it to `createManager`. It holds no state, so it can run in several managers. */
export interface Controller {
  readonly name: string;
}

/** Controllers, or groups of them that work together. */
export type Controllers = readonly (Controller | Controllers)[];

/** A definition that has been checked, with its defaults filled in and its object type erased. */
export class DefinedController implements Controller {
  readonly name: string;
  readonly declarations: Declarations;
  readonly workers: number;
  readonly timeoutMs: number;
  readonly finalizerNames: readonly string[];

  constructor(
    readonly definition: ControllerDefinition<KubeObject>,
    readonly tasks: readonly Task[] = definition.tasks ?? [],
  ) {
    const { name, workers = 4, timeout = '5m', shardable } = definition;
    if (!isDnsLabel(name)) {
      throw new TypeError(
        `A controller's name is up to 63 lower-case letters, digits and dashes, not ${JSON.stringify(name)}`,
      );
    }
    if (!Number.isInteger(workers) || workers < 1) {
      throw new RangeError(`Controller "${name}" needs a whole number of workers above zero, not ${workers}`);
    }
    this.name = name;
    this.workers = workers;
    this.finalizerNames = definition.finalizers?.map((finalizer) => finalizer.name) ?? [];
    this.declarations = new Declarations(name, viewOf(definition.for), definition);
    const local = this.declarations.views.find(({ shardLocal }) => shardLocal);
    if (local && !shardable) {
      throw new TypeError(
        `Controller "${name}" has a \`shardLocal\` view of ${local.kind.kind}, but is not \`shardable\``,
      );
    }
    this.timeoutMs = positiveDuration('timeout', timeout);
  }
}

/** Declares a controller, for `createManager` or a test cluster to run. It starts nothing. */
export function defineController<T extends KubeObject>(definition: ControllerDefinition<T>): Controller;
export function defineController(definition: ControllerDefinition<KubeObject>): Controller {
  return new DefinedController(definition);
}

export function flattenControllers(controllers: Controllers): DefinedController[] {
  return controllers.flatMap((entry) => {
    if (entry instanceof DefinedController) return entry;
    if (Symbol.iterator in entry) return flattenControllers(entry);
    throw new TypeError(
      `"${entry.name}" is not a controller; make one with defineController, or call the function that does`,
    );
  });
}
