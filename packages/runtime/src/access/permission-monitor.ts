import type { View } from '../cache/view';
import type { Action } from '../client/action';
import type { Connection } from '../client/connection';
import { describeMismatch } from '../client/discovery';
import type { ForbiddenError } from '../errors';
import type { Kind } from '../kind/kind';
import type { Logger } from '../log/logger';
import { jsonEqual } from '../object/json';
import { Backoff } from '../time/backoff';
import { sleep } from '../time/clock';
import type { DeclaredAccess } from './declared-access';
import {
  asServed,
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
    private readonly connection: Connection,
    private readonly access: DeclaredAccess,
    private readonly context: PermissionContext,
  ) {
    const help = 'Permissions that a controller has declared and does not have.';
    const labelNames = ['controller', 'verb', 'resource', 'scope'];
    connection.env.metrics.sampledGauge(
      { name: 'evenkeel_missing_permissions', help, labelNames },
      (gauge) => {
        for (const permission of this.missing) {
          const { verb, namespace: scope = 'cluster-wide' } = permission;
          gauge.set(
            { controller: access.holder.name, verb, resource: describeResource(permission), scope },
            1,
          );
        }
      },
    );
  }

  get missing(): (NeededPermission & { readonly description: string })[] {
    return this.denied
      .filter(({ grant }) => !grant.onlyIfServed || this.context.isServed(grant.onlyIfServed))
      .map((permission) => ({
        ...permission,
        description: this.describe(permission, permission.grant.kind),
      }));
  }

  /** Whether a `wherePermitted` view may not be filled from the whole cluster. */
  confines(view: View): boolean {
    return this.denied.some(({ grant, verb }) => grant.widens === view && verb !== 'get');
  }

  /** A missing permission, and the wrong declaration that kept it out of the generated RBAC. */
  private describe(permission: Permission, kind: Kind | undefined): string {
    const mismatch = kind && describeMismatch(kind, this.connection.discovery.known(kind));
    return `${describePermission(permission)}${mismatch ? ` (${mismatch})` : ''}`;
  }

  /** Reviews everything again, soon. */
  recheck(): void {
    this.needsFullCheck = true;
    this.pause.abort();
  }

  /** A quota or an admission rule answers 403 too. Only a review tells those from a missing permission. */
  async explain(action: Action, error: ForbiddenError, signal: AbortSignal): Promise<Error> {
    if (!this.access.covers(action)) return error;
    // Server-side apply is a patch that also needs `create` when the object is new.
    const verbs = action.verb === 'patch' ? (['patch', 'create'] as const) : [action.verb];
    for (const verb of verbs.filter((verb) => this.access.covers({ ...action, verb }))) {
      const permission = permissionFor({ ...action, verb });
      if (await isAllowed(this.connection.api, permission, signal)) continue;
      this.recheck();
      const lacking = this.describe(permission, this.access.findKind(action.kind));
      const message = `controller "${this.access.holder.name}" lacks permission to ${lacking}`;
      return new MissingPermissionError(message, { cause: error });
    }
    return error;
  }

  async run(signal: AbortSignal, onChecked: () => void): Promise<void> {
    signal.addEventListener('abort', () => this.pause.abort(), { once: true });
    // A CRD that comes later may show that a declaration guessed wrong.
    let grants = this.access.grants;
    const corrections = this.connection.discovery.changes.subscribe(() => {
      const before = grants;
      grants = this.servedGrants();
      if (!jsonEqual(before, grants)) this.recheck();
    });
    const { env } = this.connection;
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
      onChecked();
      await sleep(env.clock, delay, this.pause.signal);
    }
    corrections.unsubscribe();
  }

  private async check(signal: AbortSignal): Promise<void> {
    const isFull = this.needsFullCheck;
    this.needsFullCheck = false;
    const candidates = isFull ? await this.needed(signal) : this.denied;
    this.denied = await findDenied(this.connection.api, candidates, signal);

    const missing = [...new Set(this.missing.map(({ description }) => description))].join('; ');
    if (missing === this.reported) return;
    this.reported = missing;
    if (missing) this.context.log.error(`Missing permissions: ${missing}`);
    else this.context.log.info('All permissions are granted');
  }

  private async needed(signal: AbortSignal): Promise<NeededPermission[]> {
    const kinds = new Set(this.access.grants.flatMap(({ kind }) => kind ?? []));
    // One group that cannot be discovered must not keep the others from being reviewed.
    await Promise.allSettled([...kinds].map((kind) => this.connection.discovery.correct(kind, signal)));
    const watched = this.context.watchedNamespaces();
    return this.servedGrants().flatMap((grant) =>
      permissionsOf(grant, watched).map((permission) => ({ ...permission, grant })),
    );
  }

  private servedGrants(): Grant[] {
    return this.access.grants.map((grant) => {
      const served = grant.kind && this.connection.discovery.known(grant.kind);
      return served && served !== grant.kind ? asServed(grant, served) : grant;
    });
  }
}
