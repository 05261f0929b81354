import type { Kind } from '../kind/kind';
import { isList, isRecord, stringAt, valueAt } from '../object/json';
import type { Api, ApiRequest } from './api';
import { ConnectionError, hasCode } from './errors';

const PAGE_SIZE = 500;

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

/**
 * Reads one consistent snapshot, page by page. `keep` sees each item at once, so that a whole raw
 * page is never held for longer than it takes to shrink it.
 */
export async function listAll<T>(
  api: Api,
  request: Omit<ApiRequest, 'method'>,
  keep: (item: unknown) => T | undefined,
): Promise<Listing<T>> {
  let items: T[] = [];
  let token: string | undefined;
  let limit: number | undefined = PAGE_SIZE;
  for (;;) {
    let page: unknown;
    try {
      page = await api.json({
        ...request,
        method: 'GET',
        query: { ...request.query, limit, continue: token },
      });
    } catch (error) {
      if (!token || !hasCode(error, 410)) throw error;
      // The snapshot expired. The token offered with the error would mix two, and paging may expire again.
      [items, token, limit] = [[], undefined, undefined];
      continue;
    }
    const rawItems = valueAt(page, 'items');
    // Taking any other JSON for an empty list would report every object as deleted.
    if (rawItems !== null && !isList(rawItems))
      throw new ConnectionError(`GET ${request.path} did not return a list`);
    for (const raw of rawItems ?? []) {
      const item = keep(raw);
      if (item !== undefined) items.push(item);
    }
    token = stringAt(page, 'metadata', 'continue');
    if (!token) return { items, version: stringAt(page, 'metadata', 'resourceVersion') ?? '' };
  }
}
