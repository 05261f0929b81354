import type { Kind } from '../kind/kind';
import { isList, isRecord, stringAt, valueAt } from '../object/json';
import { AbortScope } from '../time/scope';
import type { Api, ApiRequest } from './api';
import { ConnectionError, hasCode } from '../errors';
import { type ListListener, ListReader } from '../codec/json/list-reader';
import { BadJsonError } from '../codec/json/scanner';
import type { Query } from './paths';

export const PAGE_SIZE = 500;

export interface Listing<T> {
  readonly items: readonly T[];
  readonly version: string;
}

/** Items in lists of built-in kinds lack their type, and metadata-only ones have another. */
export function withType({ apiVersion, kind }: Kind, item: unknown): unknown {
  // A spread would give each object a hidden class of its own on Node 20.
  return isRecord(item) && item.kind !== kind
    ? Object.assign({ apiVersion, kind }, item, { apiVersion, kind })
    : item;
}

/** The `Accept` header that asks for metadata alone. */
export function metadataOnly(suffix: string): string {
  return `application/json;as=PartialObjectMetadata${suffix};g=meta.k8s.io;v=v1,application/json`;
}

type ListRequest = Omit<ApiRequest, 'method'> & Pick<ListListener<unknown>, 'parser'>;
type Keep<T> = (item: unknown) => T | undefined;

interface Page<T> extends Listing<T> {
  readonly token: string | undefined;
}

interface PageInFlight<T> {
  /** The next page's token, as soon as it is known. For built-in kinds it precedes the items. */
  readonly earlyToken: Promise<string | undefined>;
  readonly whole: Promise<Page<T>>;
}

const LIST_ENDED = new Error('the list has ended');

/** Reads one consistent snapshot. `keep` sees each item as it arrives, so that only what it returns is held. */
export async function listAll<T>(
  api: Api,
  request: ListRequest,
  keep: Keep<T>,
  { isPaged = true } = {},
): Promise<Listing<T>> {
  const scope = new AbortScope(request.signal);
  const start = (paging: Query, after?: Promise<unknown>): PageInFlight<T> =>
    startPage(api, { ...request, signal: scope.signal, query: { ...request.query, ...paging } }, keep, after);
  const pages: (readonly T[])[] = [];
  try {
    for (let page = start(isPaged ? { limit: PAGE_SIZE } : {}); ;) {
      // The server prepares the next page while this one is parsed.
      const earlyToken = await page.earlyToken;
      const ahead = earlyToken ? start({ limit: PAGE_SIZE, continue: earlyToken }, page.whole) : undefined;
      const { items, token, version } = await page.whole;
      pages.push(items);
      if (!token) return { items: new Array<T>().concat(...pages), version };
      // They differ if the first page broke off and was read again, from a later snapshot.
      page = ahead && token === earlyToken ? ahead : start({ limit: PAGE_SIZE, continue: token });
    }
  } catch (error) {
    if (pages.length === 0 || !hasCode(error, 410)) throw error;
    // The snapshot expired. The token offered with the error would mix two, and paging may expire again.
    pages.length = 0;
    scope.abort(LIST_ENDED);
    return await startPage(api, request, keep).whole;
  } finally {
    scope.abort(LIST_ENDED);
  }
}

/** It is read only `after` the page before, since the parser gains from seeing neighbours in a row. */
function startPage<T>(
  api: Api,
  request: ListRequest,
  keep: Keep<T>,
  after?: Promise<unknown>,
): PageInFlight<T> {
  let announce: (token: string | undefined) => void;
  const earlyToken = new Promise<string | undefined>((resolve) => (announce = resolve));
  const whole = api.read({ ...request, method: 'GET' }, async (body) => {
    await after;
    const { fields: list, items } = await readList(body, {
      parser: request.parser,
      onHead: (head) => announce(stringAt(head, 'metadata', 'continue')),
      keep,
    });
    const emptied = valueAt(list, 'items');
    // Taking any other JSON for an empty list would report every object as deleted.
    if (emptied !== null && !isList(emptied))
      throw new ConnectionError(`GET ${request.path} did not return a list`);
    const version = stringAt(list, 'metadata', 'resourceVersion') ?? '';
    return { items, version, token: stringAt(list, 'metadata', 'continue') };
  });
  const giveUp = (): void => announce(undefined);
  whole.then(giveUp, giveUp);
  return { earlyToken, whole };
}

async function readList<T>(
  body: AsyncIterable<Uint8Array>,
  listener: ListListener<T>,
): Promise<ReturnType<ListReader<T>['end']>> {
  const reader = new ListReader(listener);
  try {
    for await (const chunk of body) reader.push(chunk);
    return reader.end();
  } catch (error) {
    throw error instanceof BadJsonError
      ? new ConnectionError('the response is cut short or is not JSON')
      : error;
  }
}
