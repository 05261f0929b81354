import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from '@evenkeel/devfile/internal';
import type { ProxySettings } from '@evenkeel/devworkspace-api';
import {
  followRedirects,
  hostOf,
  proxyFor,
  textOf,
  upTo,
  type WebAnswer,
  webGet,
  type WebRequest,
} from '@evenkeel/runtime/internal';
import { checkAddress } from './address-policy';

export type Answer = WebAnswer<string>;

export interface DownloadOptions extends Pick<WebRequest<string>, 'certificates' | 'signal'> {
  readonly resolve?: (host: string) => Promise<readonly string[]>;
  readonly get?: (url: URL, request: WebRequest<string>) => Promise<Answer>;
  readonly allowLoopback?: boolean;
  readonly maxBytes?: number;
  readonly maxRedirects?: number;
  readonly proxy?: ProxySettings;
}

const resolveByDns = async (host: string): Promise<string[]> =>
  (await lookup(host, { all: true })).map(({ address }) => address);

/** Follows redirects, holding every URL on the way to the same rules. */
export function download(location: string, options: DownloadOptions): Promise<Answer> {
  return followRedirects(location, options.maxRedirects ?? 5, (url) => getIfAllowed(url, options));
}

async function getIfAllowed(url: URL, options: DownloadOptions): Promise<Answer> {
  const { resolve = resolveByDns, get = webGet, allowLoopback = false, certificates, signal } = options;
  const [host, proxy] = [hostOf(url), proxyFor(url, options.proxy)];
  const addresses = isIP(host)
    ? [host]
    : await resolve(host).catch((error: unknown) => {
        // Behind a proxy, outside names often resolve only there.
        if (proxy) return [];
        throw error;
      });
  if (addresses.length === 0 && !proxy) throw new Error(`${host} has no address`);
  for (const address of addresses) checkAddress(address, allowLoopback);
  signal.throwIfAborted();
  const read = async (body: AsyncIterable<Buffer>): Promise<string> =>
    textOf(await buffer(upTo(options.maxBytes ?? LIMITS.documentSize, body)));
  return get(url, { addresses, proxy, certificates, signal, read });
}
