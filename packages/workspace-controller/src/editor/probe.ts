import type { ProxySettings } from '@evenkeel/devworkspace-api';
import { proxyFor, webGet } from '@evenkeel/runtime/internal';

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
    // Ingress certificates are often self-signed, and nothing is sent or believed but a status.
    const { status, location } = await webGet(url, {
      signal,
      proxy: proxyFor(url, proxy),
      skipTLSVerify: true,
    });
    const isRedirect = status >= 300 && status < 400;
    const next = isRedirect && location ? new URL(location, url) : undefined;
    if (next?.hostname !== start.hostname || redirects === MAX_REDIRECTS) return status;
    url = next;
  }
}
