import type { PermissionMonitor } from '../access/permission-monitor';
import type { Action } from '../client/action';
import type { Access, WritePolicy } from '../client/write-policy';
import { type Hold, refuseWrite } from '../election/election';
import { type ForbiddenError, InterruptedError } from '../errors';
import type { AbortScope } from '../time/scope';
import type { Children } from './children';
import type { DeclaredViews } from './declared-views';

/** A reconcile or a task. */
export interface Writer {
  readonly scope: AbortScope;
  hold(): Hold | undefined;
  /** Those of the object being reconciled. */
  readonly children?: Children;
}

/** A controller may write what it has declared, while it has the right to act. */
export class ControllerWritePolicy implements WritePolicy {
  readonly access: Access;
  readonly children: Children | undefined;

  constructor(
    private readonly views: DeclaredViews,
    private readonly permissions: PermissionMonitor,
    private readonly writer: Writer,
  ) {
    this.access = views.declarations.access;
    this.children = writer.children;
  }

  get signal(): AbortSignal {
    return this.writer.scope.signal;
  }

  permit(): void {
    const owner = this.children?.owner;
    this.signal.throwIfAborted();
    this.assertHeld();
    // The cache has dropped that namespace, so the reconcile may have taken its objects for deleted.
    if (owner && !this.views.primary.statusIn(owner.metadata.namespace))
      throw new InterruptedError('refusing to write, since the namespace is no longer watched');
  }

  assertHeld(): void {
    (this.writer.hold() ?? refuseWrite()).assertValid();
  }

  track<T>(write: Promise<T>): Promise<T> {
    return this.writer.hold()?.track(write, 'write') ?? write;
  }

  explainRefusal(action: Action, error: ForbiddenError): Promise<Error> {
    return this.permissions.explain(action, error, this.signal);
  }
}
