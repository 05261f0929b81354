import * as http from 'node:http';
import * as https from 'node:https';
import type { ConnectionOptions } from 'node:tls';
import { HttpProxyAgent } from 'http-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { TunnelAgent } from './tunnel-agent';

/** Connects to an origin, directly or through a proxy. `towardsProxy` is asked only about an https one. */
export function createAgent(
  origin: URL,
  proxy: URL | undefined,
  pooling: http.AgentOptions,
  towardsProxy: (proxy: URL) => ConnectionOptions,
): http.Agent {
  const isSecure = origin.protocol === 'https:';
  if (!proxy) return isSecure ? new https.Agent(pooling) : new http.Agent(pooling);
  // In Go, `socks5` leaves names to the proxy, which is often the only one to know them.
  if (proxy.protocol.startsWith('socks'))
    return new SocksProxyAgent(proxy.href.replace(/^socks5:/, 'socks5h:'), pooling);
  const options = { ...pooling, ...(proxy.protocol === 'https:' && towardsProxy(proxy)) };
  return isSecure ? new TunnelAgent(proxy.href, options) : new HttpProxyAgent(proxy, options);
}
