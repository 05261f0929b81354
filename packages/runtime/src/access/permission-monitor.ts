import type { View } from '../cache/view';
import type { Api } from '../client/api';
import type { Action } from '../client/client-scope';
import type { ForbiddenError } from '../client/errors';
import type { Logger } from '../log/logger';
import { Backoff } from '../time/backoff';
import { sleep } from '../time/clock';
import type { Declarations } from './declarations';
import {
  describePermission,
  describeResource,
  type Grant,
  type Permission,
  permissionFor,
  permissionsOf,
} from './grant';
import { findDenied, isAllowed } from './reviews';

/**
 * A 403 that an access review has confirmed, for access that was declared. It is the operator's
 * problem and not the object's, so it is deliberately no ForbiddenError.
 */
export class MissingPermissionError extends Error {
  override readonly name = 'MissingPermissionError';
}

export interface NeededPermission extends Permission {
  readonly grant: Grant;
}

export interface PermissionContext {
  readonly log: Logger;
  watchedNamespaces(): readonly string[] | undefined;
  isServed(view: View): boolean;
  onChange(): void;
}

/** Knows which of a controller's declared permissions are missing, and notices when they arrive. */
export class PermissionMonitor {
  /** False until the first check has ended, well or badly. */
  hasChecked = false;
  private denied: readonly NeededPermission[] = [];
  private reported = '';
  private needsFullCheck = true;
  private pause = new AbortController();

  constructor(
    private readonly api: Api,
    private readonly declarations: Declarations,
    private readonly context: PermissionContext,
  ) {
    const help = 'Permissions that a controller has declared and does not have.';
    const labelNames = ['controller', 'verb', 'resource', 'scope'];
    api.env.metrics.sampledGauge({ name: 'evenkeel_missing_permissions', help, labelNames }, (gauge) => {
      for (const permission of this.missing) {
        const { verb, namespace: scope = 'cluster-wide' } = permission;
        gauge.set(
          { controller: declarations.controller, verb, resource: describeResource(permission), scope },
          1,
        );
      }
    });
  }

  get missing(): NeededPermission[] {
    return this.denied.filter(
      ({ grant }) => !grant.onlyIfServed || this.context.isServed(grant.onlyIfServed),
    );
  }

  /** Reviews everything again, soon. */
  recheck(): void {
    this.needsFullCheck = true;
    this.pause.abort();
  }

  /** A quota or an admission rule answers 403 too. Only a review tells those from a missing permission. */
  async explain(action: Action, error: ForbiddenError, signal: AbortSignal): Promise<Error> {
    if (!this.declarations.access.covers(action)) return error;
    // Server-side apply is a patch that also needs `create` when the object is new.
    const verbs = action.verb === 'patch' ? (['patch', 'create'] as const) : [action.verb];
    for (const verb of verbs.filter((verb) => this.declarations.access.covers({ ...action, verb }))) {
      const permission = permissionFor({ ...action, verb });
      if (await isAllowed(this.api, permission, signal)) continue;
      this.recheck();
      const message = `controller "${this.declarations.controller}" lacks permission to ${describePermission(permission)}`;
      return new MissingPermissionError(message, { cause: error });
    }
    return error;
  }

  async run(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.pause.abort(), { once: true });
    const { env } = this.api;
    const backoff = new Backoff(env);
    const isStopped = (): boolean => signal.aborted;
    while (!isStopped()) {
      this.pause = new AbortController();
      let delay: number;
      try {
        await this.check(signal);
        delay = this.missing.length > 0 ? env.timing.recheckInterval : Infinity;
      } catch (error) {
        // Not knowing is no reason to stand still: a real refusal will show itself.
        if (!isStopped()) this.context.log.warn('Cannot review permissions; retrying', { error });
        this.needsFullCheck = true;
        delay = backoff.next();
      }
      this.hasChecked = true;
      this.context.onChange();
      await sleep(env.clock, delay, this.pause.signal);
    }
  }

  private async check(signal: AbortSignal): Promise<void> {
    const candidates = this.needsFullCheck ? this.needed() : this.denied;
    this.needsFullCheck = false;
    this.denied = await findDenied(this.api, candidates, signal);

    const missing = [...new Set(this.missing.map(describePermission))].join('; ');
    if (missing === this.reported) return;
    this.reported = missing;
    if (missing) this.context.log.error(`Missing permissions: ${missing}`);
    else this.context.log.info('All permissions are granted');
  }

  private needed(): NeededPermission[] {
    const watched = this.context.watchedNamespaces();
    return this.declarations.access.grants.flatMap((grant) =>
      permissionsOf(grant, watched).map((permission) => ({ ...permission, grant })),
    );
  }
}
