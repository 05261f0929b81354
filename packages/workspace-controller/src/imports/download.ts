import { isIP } from 'node:net';
import type { ProxySettings } from '@evenkeel/devworkspace-api';
import { checkAddress } from './address-policy';
import type { Answer, httpGet } from './http-get';
import { proxyAgentFor } from './proxy';

const REDIRECTS = [301, 302, 303, 307, 308];

export interface DownloadOptions {
  readonly resolve: (host: string) => Promise<readonly string[]>;
  readonly get: typeof httpGet;
  readonly allowLoopback: boolean;
  readonly maxBytes: number;
  readonly maxRedirects: number;
  readonly proxy?: ProxySettings;
  readonly certificates?: readonly string[];
  readonly signal: AbortSignal;
}

/** Follows redirects, holding every URL on the way to the same rules. */
export async function download(location: string, options: DownloadOptions): Promise<Answer> {
  let url = httpUrl(location);
  for (let redirects = 0; ; redirects++) {
    const answer = await getIfAllowed(url, options);
    if (!REDIRECTS.includes(answer.status) || !answer.location) return answer;
    if (redirects >= options.maxRedirects)
      throw new Error(`it redirects more than the limit of ${options.maxRedirects} times`);
    url = httpUrl(answer.location, url.href);
  }
}

function httpUrl(text: string, base?: string): URL {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new Error(`${base ? 'it redirects to something that' : 'it'} is not an http or https URL`);
}

async function getIfAllowed(url: URL, options: DownloadOptions): Promise<Answer> {
  const { resolve, get, allowLoopback, maxBytes, proxy, certificates = [], signal } = options;
  const agent = proxyAgentFor(url, proxy, signal);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = isIP(host)
    ? [host]
    : await resolve(host).catch((error: unknown) => {
        // Behind a proxy, outside names often resolve only there.
        if (agent) return [];
        throw error;
      });
  if (addresses.length === 0 && !agent) throw new Error(`${host} has no address`);
  for (const address of addresses) checkAddress(address, allowLoopback);
  signal.throwIfAborted();
  return get(url, { addresses, agent, certificates, maxBytes, signal });
}
