import type { Counter } from 'prom-client';
import type { Connection } from '../client/connection';
import {
  ApiError,
  ConnectionError,
  ForbiddenError,
  hasCode,
  InterruptedError,
  TimeoutError,
} from '../errors';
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
import { inSlices, type Steps } from '../time/slices';
import { KindProbe } from './kind-probe';
import { ListWatch, type WatchEvent, type WatchOptions } from './list-watch';
import type { Mirror, Sighting } from './mirror';
import { failureOf, type SyncStatus } from './sync-status';
import type { View } from './view';

export interface ReflectorTarget {
  readonly view: View;
  readonly namespace: string;
  readonly mirror: Mirror;
  /** Undefined for an item that is no object; the informer has reported it. */
  decode(item: unknown): Sighting | undefined;
  onStatus(): void;
}

/** What comes next. */
type State =
  /** Looks for a kind that is not served. */
  | { readonly name: 'absent' }
  | { readonly name: 'listing' }
  /** `stalls` counts the watches in a row that have opened at `version` and failed on their first event. */
  | { readonly name: 'watching'; readonly version: string; readonly stalls: number };

/** How a list comes. Pages always work, and are the fallback of the others. */
type Transfer = 'stream' | 'whole' | 'pages';

const LISTING: State = { name: 'listing' };
/** A watch that ends sooner has failed, whatever it delivered. */
const MIN_WATCH_MS = 1000;
/** Limits on a streaming list, since a server may never send the bookmark that ends it. */
const STREAM_SILENCE_MS = 10_000;
const STREAM_DEADLINE_MS = 120_000;
/** After this many, a list gets past the event. */
const MAX_STALLS = 3;

/** Lists, then watches, for ever. Nothing but its signal ends it. */
export class Reflector {
  status: SyncStatus = { phase: 'loading' };
  private state: State = LISTING;
  /** Undefined until the first list. */
  private transfer: Transfer | undefined;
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
  private readonly probe: KindProbe;
  private readonly backoff: Backoff;
  private readonly restarts: Counter;

  constructor(
    private readonly connection: Connection,
    private readonly target: ReflectorTarget,
  ) {
    const { view, namespace } = target;
    this.env = connection.env;
    this.log = this.env.log.child({ view: view.toString(), ...(namespace && { namespace }) });
    this.source = new ListWatch(connection, view, namespace);
    this.probe = new KindProbe(connection, view.kind, this.source);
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
    // Whoever awaits a list is owed fresh answers.
    const isListWanted = this.awaitingList.length > 0;
    const wasAbsent = this.state.name === 'absent';
    if (isListWanted && !wasAbsent) this.state = LISTING;
    if (!(await this.probe.isServed(wasAbsent, isListWanted, signal))) return this.markAbsent();
    if (wasAbsent) this.state = LISTING;
    if (this.state.name === 'watching' && !(await this.canResume(this.state.version, signal))) this.expire();
    this.transfer ??= await this.chooseTransfer(signal);
    if (this.isListing() && this.transfer !== 'stream') await this.list(signal);
    const { clock } = this.env;
    const progress: { openedAt?: number } = {};
    const hasLasted = (): boolean => clock.monotonic() - (progress.openedAt ?? Infinity) >= MIN_WATCH_MS;
    try {
      await this.watch(signal, () => (progress.openedAt = clock.monotonic()));
      if (this.isListing()) throw new TimeoutError('the stream ended before its end bookmark');
      if (!hasLasted()) throw new Error('the server closed the watch at once');
      this.countRestart('closed');
    } catch (error) {
      if (this.isListing() && this.streamingFailed(error)) {
        this.log.debug('Cannot stream the list; using pages', { error });
        this.transfer = 'pages';
        return 0;
      }
      const isStall =
        progress.openedAt !== undefined &&
        (error instanceof RangeError || (error instanceof ApiError && error.code !== 429));
      if (isStall && this.state.name === 'watching') {
        const stalls = this.state.stalls + 1;
        this.state = stalls < MAX_STALLS ? { ...this.state, stalls } : LISTING;
      }
      // A quiet watch and a half-open connection look the same, and reconnecting suits both.
      if (!(error instanceof TimeoutError) || progress.openedAt === undefined) throw error;
      this.countRestart('idle');
    }
    this.failingSince = undefined;
    return 0;
  }

  /** A stream is never compressed, and costs the server twice as much as a list, and us three times. */
  private async chooseTransfer(signal: AbortSignal): Promise<Transfer> {
    if (!(await this.source.isLong(signal))) return 'stream';
    const isWhole = await this.source.servesWholeLists(signal);
    signal.throwIfAborted();
    this.setStatus({ ...this.status, isLong: true });
    return isWhole ? 'whole' : 'pages';
  }

  /** A watch from a version that a restored etcd has yet to reach is accepted, and stays silent. */
  private async canResume(version: string, signal: AbortSignal): Promise<boolean> {
    // During an outage the revision may have gone back, and then passed ours again.
    if (this.failedAttempts > 1) return false;
    const current = await this.source.currentVersion(signal).catch((error: unknown) => {
      // Rights may be limited to what the view selects.
      if (error instanceof ForbiddenError) return undefined;
      throw error;
    });
    if (current === undefined) return false;
    if ((compareVersions(current, version) ?? 0) >= 0) return true;
    const message = "The server's revision has gone back, as after a restore of etcd; listing again";
    this.log[this.connection.isNews(message) ? 'warn' : 'debug'](message, { from: version, to: current });
    return false;
  }

  private isListing(): boolean {
    return this.state.name === 'listing';
  }

  private expire(): void {
    this.countRestart('expired');
    this.state = LISTING;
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
    const { items, version } = await this.source.list(signal, this.transfer === 'pages', (item) => {
      const { key = '', object } = this.target.decode(item) ?? {};
      return object && ([key, object] as const);
    });
    const listed = new Map<string, KubeObject>();
    function* steps(): Steps {
      for (const [key, object] of items) yield void listed.set(key, object);
      yield* finish(listed, version);
    }
    await this.takeList(steps(), version, signal);
  }

  private async watch(signal: AbortSignal, onOpen: () => void): Promise<void> {
    const { clock, timing } = this.env;
    const handleInitial = this.isListing() ? this.streamingList(signal) : undefined;
    const deadline = clock.monotonic() + STREAM_DEADLINE_MS;
    await this.source.watch({
      from: this.state.name === 'watching' ? this.state.version : undefined,
      signal,
      idleLimit: () =>
        this.isListing()
          ? Math.min(STREAM_SILENCE_MS, timing.watchIdleTimeout, deadline - clock.monotonic())
          : timing.watchIdleTimeout,
      onOpen: () => {
        onOpen();
        this.failedAttempts = 0;
        if (!this.isListing()) this.setStatus({ phase: 'synced' });
      },
      onEvent: (event) => (this.isListing() ? handleInitial?.(event) : this.handle(event)),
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
        return this.takeList(finish(objects, version), version, signal).then(() => objects.clear());
      }
      return undefined;
    };
  }

  private async takeList(steps: Steps, version: string, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { phase, failure } = this.status;
    // Controllers do not wait for a view that is absent or forbidden, and would see a part of it.
    if (phase === 'absent' || (phase === 'loading' && failure?.forbidden)) Array.from(steps);
    else await inSlices(steps, this.env.clock, signal);
    signal.throwIfAborted();
    this.state = { name: 'watching', version, stalls: 0 };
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
    if (version) this.state = { name: 'watching', version, stalls: 0 };
    this.failingSince = undefined;
  }

  /** Returns the delay before the next attempt. */
  private async recover(error: unknown, signal: AbortSignal): Promise<number> {
    // RBAC refuses a kind that does not exist too, and a proxy may 404 one that does. Discovery knows.
    if (hasCode(error, 403, 404) && !(await this.probe.discover(signal).catch(() => true)))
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
    // The server ends any one request after a minute, which may be too soon for the whole.
    if (this.transfer === 'whole' && this.isListing()) this.transfer = 'pages';
    if (!hasCode(error, 429)) this.failedAttempts++;
    const { view, namespace } = this.target;
    this.failingSince ??= this.env.clock.monotonic();
    const failure = failureOf(
      error,
      view.kind,
      this.connection.discovery.known(view.kind),
      this.failingSince,
    );
    const { message, forbidden, isUnwatchable } = failure;
    // An outage fails every watch with the same cause, over and over.
    const cause = error instanceof ConnectionError ? messageOf(error.cause ?? error.name) : message;
    const level = !this.connection.isNews(cause) ? 'debug' : isUnwatchable ? 'error' : 'warn';
    this.log[level](isUnwatchable ? message : 'Cannot list or watch; retrying', { error });
    // One namespace that cannot be listed must not hold up a handover, so it waits alone.
    const endsWaits =
      this.awaitingList.length > 0 && (forbidden || isUnwatchable || (namespace !== '' && !view.namespaces));
    const isIncomplete = endsWaits || isUnwatchable || (forbidden && this.status.phase === 'absent');
    const phase = isIncomplete ? 'loading' : this.status.phase;
    this.setStatus({ phase, failure });
    if (endsWaits) this.endWaitsForList();
    return forbidden ? this.env.timing.recheckInterval : this.backoff.next();
  }

  /** Returns the delay before the next look. */
  private markAbsent(): number {
    this.state = { name: 'absent' };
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
    if (before.phase !== status.phase || before.failure !== status.failure || status.isLong)
      this.target.onStatus();
  }
}
