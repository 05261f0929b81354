import type { PermissionMonitor } from '../access/permission-monitor';
import type { Action } from '../client/action';
import type { Access, ChildRules, WritePolicy } from '../client/write-policy';
import type { Declarations } from '../definition/declarations';
import { type Hold, refuseWrite } from '../election/election';
import { type ForbiddenError, InterruptedError } from '../errors';
import type { KubeObject } from '../object/object';
import { Children } from './children';
import type { DeclaredViews } from './declared-views';

/** A reconcile or a task. */
interface Writer {
  readonly signal: AbortSignal;
  hold(): Hold | undefined;
  /** The object being reconciled. */
  readonly owner?: KubeObject;
}

/** A controller may write what it has declared, while it has the right to act. */
export class ControllerWritePolicy implements WritePolicy {
  readonly access: Access;

  constructor(
    private readonly declarations: Declarations,
    private readonly views: DeclaredViews,
    private readonly permissions: PermissionMonitor,
    readonly writer: Writer,
  ) {
    this.access = declarations.access;
  }

  get signal(): AbortSignal {
    return this.writer.signal;
  }

  get children(): ChildRules | undefined {
    const { owner } = this.writer;
    return owner && new Children(owner, this.declarations, this.views, () => this.permit());
  }

  permit(): void {
    const { owner } = this.writer;
    this.signal.throwIfAborted();
    (this.writer.hold() ?? refuseWrite()).assertValid();
    // The cache has dropped that namespace, so the reconcile may have taken its objects for deleted.
    if (owner && !this.views.primary.statusIn(owner.metadata.namespace))
      throw new InterruptedError('refusing to write, since the namespace is no longer watched');
  }

  track<T>(write: Promise<T>): Promise<T> {
    return this.writer.hold()?.track(write, 'write') ?? write;
  }

  explainRefusal(action: Action, error: ForbiddenError): Promise<Error> {
    return this.permissions.explain(action, error, this.signal);
  }
}
