import { proxyFor, webGet } from '@evenkeel/runtime/internal';
import type { HealthProbe } from '../workspace/setup';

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
