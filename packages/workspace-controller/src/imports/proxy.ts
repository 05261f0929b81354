import type { Agent } from 'node:http';
import type { ProxySettings } from '@evenkeel/devworkspace-api';
import { proxyFromEnvironment } from '@evenkeel/runtime/internal';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

/** The agent that sends a request through the configured proxy, or undefined if it goes directly. */
export function proxyAgentFor(
  url: URL,
  settings: ProxySettings = {},
  signal?: AbortSignal,
): Agent | undefined {
  const { httpProxy, httpsProxy, noProxy } = settings;
  const proxy = proxyFromEnvironment(url, {
    HTTP_PROXY: httpProxy,
    HTTPS_PROXY: httpsProxy,
    NO_PROXY: noProxy,
  });
  if (!proxy) return undefined;
  // The text may hold a password, so it stays out of the message.
  if (!URL.canParse(proxy)) throw new Error('the proxy in routing.proxyConfig is not a URL');
  return url.protocol === 'https:'
    ? new HttpsProxyAgent(proxy, { signal })
    : new HttpProxyAgent(proxy, { signal });
}
