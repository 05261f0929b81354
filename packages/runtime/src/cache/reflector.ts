import type { Counter } from 'prom-client';
import type { Connection } from '../client/connection';
import { describeMismatch } from '../client/discovery';
import { ApiError, ConnectionError, ForbiddenError, hasCode, TimeoutError } from '../client/errors';
import { InterruptedError } from '../controller/errors';
import type { Environment } from '../environment';
import { resourceName } from '../kind/kind';
import { messageOf } from '../log/error-message';
import type { Logger } from '../log/logger';
import { stringAt } from '../object/json';
import type { KubeObject } from '../object/object';
import { compareVersions } from '../object/resource-version';
import { Backoff } from '../time/backoff';
import { sleep } from '../time/clock';
import { AbortScope } from '../time/scope';
import { ListWatch, type ParseJson, type WatchEvent, type WatchOptions } from './list-watch';
import type { Mirror, Sighting } from './mirror';
import type { View } from './view';

export interface SyncStatus {
  /** `synced` stays through later failures: the cache is then complete, but may be behind. */
  readonly phase: 'loading' | 'synced' | 'absent';
  /** Set while listing or watching fails. `since` is on the monotonic clock. */
  readonly failure?: {
    readonly message: string;
    readonly since: number;
    readonly forbidden: boolean;
    /** The server offers no watch for the kind. */
    readonly isUnwatchable?: boolean;
  };
}

export interface ReflectorTarget {
  readonly view: View;
  readonly namespace: string;
  readonly mirror: Mirror;
  readonly parse: ParseJson;
  /** Undefined for an item that is no object; the informer has reported it. */
  decode(item: unknown): Sighting | undefined;
  onStatus(): void;
}

/** A watch that ends sooner has failed, whatever it delivered. */
const MIN_WATCH_MS = 1000;
/** Limits on a streaming list, since a server may never send the bookmark that ends it. */
const STREAM_SILENCE_MS = 10_000;
const STREAM_DEADLINE_MS = 120_000;
/** After this many watches in a row have opened and failed on their first event, a list gets past it. */
const MAX_STALLS = 3;
/** How often discovery is asked about an absent kind whose path still answers 404. */
const REDISCOVER_MS = 300_000;
/** After work that took this long, the event loop gets a turn. */
const LONG_STEP_MS = 10;

/** Lists, then watches, for ever. Nothing but its signal ends it. */
export class Reflector {
  status: SyncStatus = { phase: 'loading' };
  /** Where the next watch resumes. Undefined means that a list comes first. */
  private resumeFrom: string | undefined;
  private canStream = true;
  private discoveredAt = -Infinity;
  private stalls = 0;
  /** Since a watch last opened. */
  private failedAttempts = 0;
  private failingSince: number | undefined;
  private pause = new AbortController();
  /** The list or watch under way. Undefined once stopped. */
  private attempt: AbortScope | undefined;
  private readonly awaitingList: (() => void)[] = [];
  private readonly env: Environment;
  private readonly log: Logger;
  private readonly source: ListWatch;
  private readonly backoff: Backoff;
  private readonly restarts: Counter;

  constructor(
    private readonly connection: Connection,
    private readonly target: ReflectorTarget,
  ) {
    const { view, namespace } = target;
    this.env = connection.env;
    this.log = this.env.log.child({ view: view.toString(), ...(namespace && { namespace }) });
    this.source = new ListWatch(connection, view, namespace, target.parse);
    this.backoff = new Backoff(this.env);
    this.restarts = this.env.metrics.counter({
      name: 'evenkeel_watch_restarts_total',
      help: 'Lists and watches that ended, by why: closed, idle, expired or error.',
      labelNames: ['resource', 'reason'],
    });
  }

  async run(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.retryNow(), { once: true });
    const isStopped = (): boolean => signal.aborted;
    while (!isStopped()) {
      this.pause = new AbortController();
      const attempt = new AbortScope(signal);
      this.attempt = attempt;
      if (this.awaitingList.length > 0) this.resumeFrom = undefined;
      const delay = await this.listAndWatch(attempt.signal).catch((error: unknown) =>
        attempt.signal.aborted ? 0 : this.recover(error, attempt.signal),
      );
      attempt.close();
      if (delay > 0 && !isStopped()) await sleep(this.env.clock, delay, this.pause.signal);
    }
    this.attempt = undefined;
    this.endWaitsForList();
  }

  /** Resolves when a list that began after the call is in the store, or the status is no longer `synced`. */
  relist(): Promise<void> {
    if (!this.attempt) return Promise.resolve();
    this.attempt.abort(new InterruptedError('a fresh list is wanted'));
    this.retryNow();
    return new Promise((resolve) => this.awaitingList.push(resolve));
  }

  /** Ends the wait before the next attempt, when there is reason to think that it will now succeed. */
  retryNow(): void {
    this.pause.abort();
  }

  /** Returns the delay before the next call. */
  private async listAndWatch(signal: AbortSignal): Promise<number> {
    if (!(await this.isServed(signal))) return this.markAbsent();
    if (this.resumeFrom !== undefined && !(await this.canResume(this.resumeFrom, signal))) this.expire();
    if (this.resumeFrom === undefined && !this.canStream) await this.list(signal);
    const { clock } = this.env;
    const progress: { openedAt?: number } = {};
    const hasLasted = (): boolean => clock.monotonic() - (progress.openedAt ?? Infinity) >= MIN_WATCH_MS;
    try {
      await this.watch(signal, () => (progress.openedAt = clock.monotonic()));
      if (this.resumeFrom === undefined) throw new TimeoutError('the stream ended before its end bookmark');
      if (!hasLasted()) throw new Error('the server closed the watch at once');
      this.countRestart('closed');
    } catch (error) {
      if (this.resumeFrom === undefined && this.streamingFailed(error)) {
        this.log.debug('Streaming lists do not work here; using paged ones', { error });
        this.canStream = false;
        return 0;
      }
      const isStall =
        progress.openedAt !== undefined &&
        (error instanceof RangeError || (error instanceof ApiError && error.code !== 429));
      if (isStall && ++this.stalls >= MAX_STALLS) this.resumeFrom = undefined;
      // A quiet watch and a half-open connection look the same, and reconnecting suits both.
      if (!(error instanceof TimeoutError) || progress.openedAt === undefined) throw error;
      this.countRestart('idle');
    }
    this.failingSince = undefined;
    return 0;
  }

  /** A CRD that changes ends its watches, so before each is the time to learn how its kind is served now. */
  private async isServed(signal: AbortSignal): Promise<boolean> {
    const { kind } = this.target.view;
    const isAbsent = this.status.phase === 'absent';
    if (kind.builtIn && !isAbsent) return true;
    // Under a guessed name it could come unnoticed, and whoever awaits a list is owed a fresh answer.
    const now = this.env.clock.monotonic();
    const isDue =
      kind.isGuessed === true || this.awaitingList.length > 0 || now - this.discoveredAt > REDISCOVER_MS;
    if (isAbsent && !isDue && !(await this.source.answers(signal))) return false;
    try {
      return await this.discover(signal);
    } catch (error) {
      if (error instanceof ForbiddenError) return true;
      throw error;
    }
  }

  /** A watch from a version that a restored etcd has yet to reach is accepted, and stays silent. */
  private async canResume(resumeFrom: string, signal: AbortSignal): Promise<boolean> {
    // During an outage the revision may have gone back, and then passed ours again.
    if (this.failedAttempts > 1) return false;
    const current = await this.source.currentVersion(signal).catch((error: unknown) => {
      // Rights may be limited to what the view selects.
      if (error instanceof ForbiddenError) return undefined;
      throw error;
    });
    if (current === undefined) return false;
    if ((compareVersions(current, resumeFrom) ?? 0) >= 0) return true;
    const message = "The server's revision has gone back, as after a restore of etcd; listing again";
    this.log[this.connection.isNews(message) ? 'warn' : 'debug'](message, { from: resumeFrom, to: current });
    return false;
  }

  private expire(): void {
    this.countRestart('expired');
    this.resumeFrom = undefined;
    this.target.mirror.forgetVersions();
  }

  private streamingFailed(error: unknown): boolean {
    // These would fail a paged list too, or pass by themselves.
    return (
      error instanceof TimeoutError ||
      (error instanceof ApiError && !hasCode(error, 401, 403, 404, 405, 410, 429, 503, 504))
    );
  }

  private async list(signal: AbortSignal): Promise<void> {
    const finish = this.target.mirror.beginList();
    const { items, version } = await this.source.list(signal, (item) => {
      const { key = '', object } = this.target.decode(item) ?? {};
      return object && ([key, object] as const);
    });
    signal.throwIfAborted();
    const listed = await this.thenYield(() => new Map(items), signal);
    await this.takeList(() => finish(listed, version), version, signal);
  }

  private async watch(signal: AbortSignal, onOpen: () => void): Promise<void> {
    const { clock, timing } = this.env;
    const handleInitial = this.resumeFrom === undefined ? this.streamingList(signal) : undefined;
    const deadline = clock.monotonic() + STREAM_DEADLINE_MS;
    await this.source.watch({
      from: this.resumeFrom,
      signal,
      idleLimit: () =>
        this.resumeFrom === undefined
          ? Math.min(STREAM_SILENCE_MS, timing.watchIdleTimeout, deadline - clock.monotonic())
          : timing.watchIdleTimeout,
      onOpen: () => {
        onOpen();
        this.failedAttempts = 0;
        if (this.resumeFrom !== undefined) this.setStatus({ phase: 'synced' });
      },
      onEvent: (event) => (this.resumeFrom === undefined ? handleInitial?.(event) : this.handle(event)),
    });
  }

  /** Initial events are not in version order, so none counts until the bookmark that ends them. */
  private streamingList(signal: AbortSignal): WatchOptions['onEvent'] {
    const finish = this.target.mirror.beginList();
    const objects = new Map<string, KubeObject>();
    return ({ type, object }) => {
      if (type !== 'BOOKMARK') {
        const sighting = this.target.decode(object);
        if (sighting?.object && type !== 'DELETED') objects.set(sighting.key, sighting.object);
        else if (sighting) objects.delete(sighting.key);
      } else if (stringAt(object, 'metadata', 'annotations', 'k8s.io/initial-events-end') === 'true') {
        const version = stringAt(object, 'metadata', 'resourceVersion') ?? '';
        return this.takeList(() => finish(objects, version), version, signal).then(() => objects.clear());
      }
      return undefined;
    };
  }

  /** Steps that grow with the list get a turn of the event loop each, so that their stalls do not add up. */
  private async thenYield<T>(step: () => T, signal: AbortSignal): Promise<T> {
    const { clock } = this.env;
    const startedAt = clock.monotonic();
    const result = step();
    if (clock.monotonic() - startedAt > LONG_STEP_MS) await sleep(clock, 1, signal);
    signal.throwIfAborted();
    return result;
  }

  private async takeList(store: () => void, version: string, signal: AbortSignal): Promise<void> {
    await this.thenYield(store, signal);

    this.resumeFrom = version;
    this.stalls = 0;
    this.setStatus({ phase: 'synced' });
    this.endWaitsForList();
  }

  private endWaitsForList(): void {
    // What an interrupted attempt still delivers is older than the call that interrupted it.
    if (this.attempt?.signal.aborted) return;
    for (const resolve of this.awaitingList.splice(0)) resolve();
  }

  private handle({ type, object }: WatchEvent): void {
    const version = stringAt(object, 'metadata', 'resourceVersion');
    const sighting = type === 'BOOKMARK' ? undefined : this.target.decode(object);
    if (sighting)
      this.target.mirror.observe(type === 'DELETED' ? { ...sighting, object: undefined } : sighting);
    else if (version) this.target.mirror.advance(version);
    if (version) this.resumeFrom = version;
    this.stalls = 0;
    this.failingSince = undefined;
  }

  /** Returns the delay before the next attempt. */
  private async recover(error: unknown, signal: AbortSignal): Promise<number> {
    // RBAC refuses a kind that does not exist too, and a proxy may 404 one that does. Discovery knows.
    if (hasCode(error, 403, 404) && !(await this.discover(signal).catch(() => true)))
      return this.markAbsent();
    if (signal.aborted) return 0;
    const isAhead =
      hasCode(error, 504) && error.causes.some(({ reason }) => reason === 'ResourceVersionTooLarge');
    if (isAhead || hasCode(error, 410)) {
      this.log.debug('The watch has expired; listing again', { error });
      this.expire();
      return this.backoff.next();
    }

    this.countRestart('error');
    if (!hasCode(error, 429)) this.failedAttempts++;
    const forbidden = error instanceof ForbiddenError;
    const isUnwatchable = hasCode(error, 405) && error.reason === 'MethodNotAllowed';
    const message = isUnwatchable ? this.unwatchable() : this.explain(error);
    // An outage fails every watch with the same cause, over and over.
    const cause = error instanceof ConnectionError ? messageOf(error.cause ?? error.name) : message;
    const level = !this.connection.isNews(cause) ? 'debug' : isUnwatchable ? 'error' : 'warn';
    this.log[level](isUnwatchable ? message : 'Cannot list or watch; retrying', { error });
    this.failingSince ??= this.env.clock.monotonic();
    // One namespace that cannot be listed must not hold up every shard, so it waits alone.
    const { view, namespace } = this.target;
    const endsWaits =
      this.awaitingList.length > 0 && (forbidden || isUnwatchable || (namespace !== '' && !view.namespaces));
    const isIncomplete = endsWaits || isUnwatchable || (forbidden && this.status.phase === 'absent');
    const phase = isIncomplete ? 'loading' : this.status.phase;
    this.setStatus({ phase, failure: { message, since: this.failingSince, forbidden, isUnwatchable } });
    if (endsWaits) this.endWaitsForList();
    return forbidden ? this.env.timing.recheckInterval : this.backoff.next();
  }

  private unwatchable(): string {
    const { kind } = this.target.view.kind;
    return `${kind} cannot be watched, so it can have no view: declare it in \`access\`, and read it with the client`;
  }

  private explain(error: unknown): string {
    const { kind } = this.target.view;
    const mismatch =
      error instanceof ForbiddenError && describeMismatch(kind, this.connection.discovery.known(kind));
    return mismatch ? `${messageOf(error)}. ${mismatch}` : messageOf(error);
  }

  private async discover(signal: AbortSignal): Promise<boolean> {
    const served = await this.connection.discovery.find(this.target.view.kind, signal);
    signal.throwIfAborted();
    this.discoveredAt = this.env.clock.monotonic();
    return served !== undefined;
  }

  /** Returns the delay before the next look. */
  private markAbsent(): number {
    this.resumeFrom = undefined;
    this.failingSince = undefined;
    if (this.status.phase !== 'absent') this.target.mirror.clear();
    this.setStatus({ phase: 'absent' });
    this.endWaitsForList();
    return this.env.timing.recheckInterval;
  }

  private countRestart(reason: 'closed' | 'idle' | 'expired' | 'error'): void {
    this.restarts.inc({ resource: resourceName(this.target.view.kind), reason });
  }

  private setStatus(status: SyncStatus): void {
    const before = this.status;
    this.status = status;
    if (before.failure && !status.failure) this.log.info('Watching again');
    if (before.phase !== status.phase || before.failure !== status.failure) this.target.onStatus();
  }
}
