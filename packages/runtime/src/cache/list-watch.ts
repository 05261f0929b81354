import type { Api } from '../client/api';
import type { Connection } from '../client/connection';
import type { Discovery } from '../client/discovery';
import { errorFromStatus } from '../client/classify-error';
import { ConnectionError, hasCode } from '../errors';
import { listAll, type Listing, metadataOnly, PAGE_SIZE, withType } from '../client/list-pages';
import { resourcePath } from '../client/paths';
import { stringAt, valueAt } from '../object/json';
import { AbortScope } from '../time/scope';
import { InterningParser } from '../codec/json/interning-parser';
import { ANY_STEP, type PathPattern } from '../codec/json/path-memory';
import { LineSplitter } from '../codec/line-splitter';
import type { View } from './view';

export interface WatchEvent {
  /** `ADDED`, `MODIFIED`, `DELETED` or `BOOKMARK`; undefined for a line that is not an event. */
  readonly type: string | undefined;
  readonly object: unknown;
}

export interface WatchOptions {
  /** Where to resume. Without it, the watch first streams the current state. */
  readonly from?: string;
  readonly signal: AbortSignal;
  readonly idleLimit: () => number;
  onOpen(): void;
  /** The next event waits for a promise that it returns. */
  readonly onEvent: (event: WatchEvent) => Promise<void> | void;
}

const MIN_WATCH_SECONDS = 300;
/** These are half of an object's text, and are seldom read. `FieldOwners` parses them when they are. */
const FIELD_SETS: PathPattern = ['metadata', 'managedFields', ANY_STEP, 'fieldsV1', ANY_STEP];

/** The list and watch requests for one view in one namespace. */
export class ListWatch {
  private readonly api: Api;
  private readonly discovery: Discovery;
  private eventParser: InterningParser | undefined;

  constructor(
    { api, discovery }: Connection,
    private readonly view: View,
    private readonly namespace: string,
  ) {
    this.api = api;
    this.discovery = discovery;
  }

  private get path(): string {
    return resourcePath(this.discovery.known(this.view.kind), { namespace: this.namespace });
  }

  /** Whether anything but a 404 answers a watch: the cheapest sign that an absent kind may have come. */
  async answers(signal: AbortSignal): Promise<boolean> {
    const { anyVersion, group } = this.view.kind;
    const scope = new AbortScope(signal);
    try {
      const request = {
        method: 'GET',
        // A kind of any version has no path yet, but its group has.
        ...(anyVersion ? { path: `/apis/${group}` } : { path: this.path, query: { watch: true } }),
        signal: scope.signal,
      } as const;
      return await this.api.stream(request, () => {
        scope.abort(new Error('only its status was wanted'));
        return Promise.resolve(true);
      });
    } catch (error) {
      return !hasCode(error, 404);
    } finally {
      scope.close();
    }
  }

  /** The server's revision. */
  async currentVersion(signal: AbortSignal): Promise<string> {
    return stringAt(await this.glance(signal), 'resourceVersion') ?? '';
  }

  /** Whether a list is known to be longer than a page. The server counts only where there is no selector. */
  async isLong(signal: AbortSignal): Promise<boolean> {
    const { labelSelector, fieldSelector } = this.view.query;
    if (labelSelector || fieldSelector || !this.api.transport.isRemote) return false;
    return Number(valueAt(await this.glance(signal), 'remainingItemCount')) >= PAGE_SIZE;
  }

  /** From 1.33 on, a server encodes a list item by item from its cache. Only a later page would come from etcd. */
  async servesWholeLists(signal: AbortSignal): Promise<boolean> {
    // It has no cache of Events, and would hold them all at once.
    if (this.view.kind.kind === 'Event') return false;
    const version = await this.api.json({ method: 'GET', path: '/version', signal }).catch(() => undefined);
    return Number.parseInt(stringAt(version, 'minor') ?? '', 10) >= 33;
  }

  /** Sends no version, which makes the read consistent: a relist can never go back in time. */
  list<T>(
    signal: AbortSignal,
    isPaged: boolean,
    keep: (item: unknown) => T | undefined,
  ): Promise<Listing<T>> {
    const request = { path: this.path, query: this.view.query, accept: this.accept('List'), signal };
    return listAll(
      this.api,
      { ...request, parser: this.parserAt() },
      (item) => keep(withType(this.view.kind, item)),
      { isPaged },
    );
  }

  /** Resolves when the server ends the watch. An `ERROR` event is thrown like an HTTP status. */
  watch(options: WatchOptions): Promise<void> {
    const { from, signal, idleLimit } = options;
    const query = {
      ...this.view.query,
      watch: true,
      allowWatchBookmarks: true,
      // Random, so that watches which started together do not all reconnect together.
      timeoutSeconds: Math.floor(MIN_WATCH_SECONDS * (1 + this.api.env.random())),
      ...(from === undefined
        ? { sendInitialEvents: true, resourceVersionMatch: 'NotOlderThan' }
        : { resourceVersion: from }),
    };
    const request = {
      method: 'GET',
      path: this.path,
      query,
      accept: this.accept(''),
      signal,
      idleLimit,
    } as const;
    return this.api.stream(request, async (body) => {
      options.onOpen();
      const splitter = new LineSplitter();
      for await (const chunk of body) {
        signal.throwIfAborted();
        for (const line of splitter.push(chunk)) {
          const pending = options.onEvent(this.parse(line));
          if (pending) await pending;
        }
      }
      if (splitter.isMidLine)
        throw new ConnectionError(`the watch of ${this.path} ended in the middle of an event`);
    });
  }

  /** The metadata of a list. Without selectors, the server reads one object to answer. */
  private async glance(signal: AbortSignal): Promise<unknown> {
    // The rights to a view of one name end at that name.
    const query = { limit: 1, fieldSelector: this.view.name && this.view.query.fieldSelector };
    const request = { method: 'GET', path: this.path, query, signal } as const;
    return valueAt(await this.api.json({ ...request, accept: metadataOnly('List') }), 'metadata');
  }

  /** For documents that hold an object at this path. */
  private parserAt(...path: string[]): InterningParser {
    return new InterningParser(this.view.keepsManagedFields ? undefined : [...path, ...FIELD_SETS]);
  }

  private tryParse(line: Buffer): unknown {
    try {
      return (this.eventParser ??= this.parserAt('object')).parse(line);
    } catch {
      return undefined;
    }
  }

  private parse(line: Buffer): WatchEvent {
    const event = this.tryParse(line);
    const [type, object] = [stringAt(event, 'type'), valueAt(event, 'object')];
    if (type !== 'ERROR') return { type, object: withType(this.view.kind, object) };
    throw errorFromStatus(Number(valueAt(object, 'code') ?? 500), object, { method: 'GET', path: this.path });
  }

  private accept(suffix: string): string | undefined {
    return this.view.metadataOnly ? metadataOnly(suffix) : undefined;
  }
}
