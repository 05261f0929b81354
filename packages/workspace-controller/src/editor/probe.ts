import { get as httpGet, type IncomingMessage } from 'node:http';
import { get as httpsGet } from 'node:https';
import type { ProxySettings } from '@evenkeel/devworkspace-api';
import { proxyAgentFor } from '../imports/proxy';

/** Asks an editor whether it is up. Resolves to the HTTP status, and rejects when no answer comes. */
export type HealthProbe = (
  url: URL,
  options: { readonly signal: AbortSignal; readonly proxy?: ProxySettings },
) => Promise<number>;

const TIMEOUT_MS = 500;
const MAX_REDIRECTS = 3;

/** Reads no body, and follows redirects only within the host: the answer comes from a user's container. */
export async function httpProbe(
  start: URL,
  { signal: stop, proxy }: Parameters<HealthProbe>[1],
  timeoutMs = TIMEOUT_MS,
): Promise<number> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(timeoutMs)]);
  for (let url = start, redirects = 0; ; redirects++) {
    const { statusCode = 0, headers } = await request(url, signal, proxy);
    const isRedirect = statusCode >= 300 && statusCode < 400;
    const next = isRedirect && headers.location ? new URL(headers.location, url) : undefined;
    if (next?.hostname !== start.hostname || redirects === MAX_REDIRECTS) return statusCode;
    url = next;
  }
}

function request(url: URL, signal: AbortSignal, proxy?: ProxySettings): Promise<IncomingMessage> {
  const get = url.protocol === 'https:' ? httpsGet : httpGet;
  // Ingress certificates are often self-signed, and nothing is sent or believed but a status.
  const options = { signal, agent: proxyAgentFor(url, proxy) ?? false, rejectUnauthorized: false };
  return new Promise((resolve, reject) => {
    get(url, options, (response) => {
      resolve(response);
      response.destroy();
    }).on('error', reject);
  });
}
