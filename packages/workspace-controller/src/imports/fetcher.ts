import { once } from 'node:events';
import type { ProxySettings } from '@evenkeel/devworkspace-api';
import { layerProxy } from '@evenkeel/devworkspace-api/internal';
import { type Duration, formatDuration, jsonHash, messageOf, parseDuration } from '@evenkeel/runtime';
import { LRUCache } from 'lru-cache';
import type { ImportFetcher, ImportRequest } from '../workspace/setup';
import { type Answer, download } from './download';

const CACHE_CHARACTERS = 16 * 1024 * 1024;

/** How parents, plugins and contributions are fetched. Whoever can make a workspace chooses the URLs. */
export interface ImportOptions {
  /** Lets imports come from the manager's own host. Default: false. */
  readonly allowLoopback?: boolean;
  /** The manager's own proxy. The global `routing.proxyConfig` outranks each field, and adds to `noProxy`. */
  readonly proxy?: ProxySettings;
  /** Resolves to PEM certificates that every import trusts besides Node's own. It is called once. */
  readonly authorities?: () => Promise<readonly string[]>;
  /** For one import, redirects included. Default: 10s. */
  readonly timeout?: Duration;
  /** Default and maximum: 512 KiB. */
  readonly maxBytes?: number;
  /** Default: 5. */
  readonly maxRedirects?: number;
  /** Default: 10m. */
  readonly cacheFor?: Duration;
  /** Replaces the network, and with it the rules on addresses, size and redirects. For tests. */
  readonly fetch?: (url: string, signal: AbortSignal) => Promise<string>;
  /** Replaces DNS. */
  readonly resolve?: (host: string) => Promise<readonly string[]>;
}

export function createImportFetcher(options: ImportOptions = {}): ImportFetcher {
  const timeout = parseDuration(options.timeout ?? '10s');
  const cacheFor = parseDuration(options.cacheFor ?? '10m');
  const cache = new LRUCache<string, { body: string; expires: number }>({
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: ({ body }) => body.length + 1024,
  });

  let authorities: Promise<readonly string[]> | undefined;

  async function get(url: string, { proxy, certificates: own = [], signal }: ImportRequest): Promise<Answer> {
    if (options.fetch) return { status: 200, body: await options.fetch(url, signal) };
    const certificates = [...((await (authorities ??= options.authorities?.())) ?? []), ...own];
    return download(url, { ...options, proxy: layerProxy(options.proxy, proxy), certificates, signal });
  }

  async function ask(url: string, request: ImportRequest): Promise<Answer> {
    const deadline = AbortSignal.timeout(Math.ceil(timeout));
    const signal = AbortSignal.any([request.signal, deadline]);
    try {
      signal.throwIfAborted();
      // A DNS look-up cannot be cancelled, but nobody has to wait for it.
      const aborted = once(signal, 'abort').then(() => Promise.reject(new Error('aborted')));
      return await Promise.race([aborted, get(url, { ...request, signal })]);
    } catch (cause) {
      request.signal.throwIfAborted();
      const reason = deadline.aborted
        ? `it took longer than the limit of ${formatDuration(timeout)}`
        : messageOf(cause);
      throw new Error(`failed to fetch file from ${withoutPassword(url)}: ${reason}`, { cause });
    }
  }

  return {
    async fetch(url, request) {
      const key = jsonHash([url, request.scope, request.proxy, request.certificates]);
      const cached = cache.get(key);
      if (cached && request.now < cached.expires) return cached.body;
      const { status, body } = await ask(url, request);
      if (body === undefined)
        throw new Error(`could not fetch file from ${withoutPassword(url)}: got status ${status}`);
      cache.set(key, { body, expires: request.now + cacheFor });
      return body;
    },
  };
}

function withoutPassword(url: string): string {
  return url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1***@');
}
