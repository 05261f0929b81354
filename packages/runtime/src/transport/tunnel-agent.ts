import type { Agent, AgentOptions, ClientRequest } from 'node:http';
import type { Socket } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { HttpsProxyAgent } from 'https-proxy-agent';
import { loadHttpsProxyAgent } from '../libraries/lazy';

/** Tunnels through an HTTP proxy. The library's agent would wait for the proxy's answer for ever, and keep the socket. */
export function tunnelAgent(
  proxy: string,
  pool: AgentOptions & ConnectionOptions,
  /** Node does not pass a request's signal on to its agent. */
  signals: WeakMap<ClientRequest, AbortSignal>,
): Agent {
  class TunnelAgent extends loadHttpsProxyAgent().HttpsProxyAgent<string> {
    constructor() {
      super(proxy, pool);
      // The base class discards the options, and with them the time after which a pooled connection is retired.
      this.options = { ...this.options, timeout: pool.timeout };
    }

    override connect(...args: Parameters<HttpsProxyAgent<string>['connect']>): Promise<Socket> {
      // Safe to share, since the socket is opened before `connect` first waits.
      this.connectOpts = { ...this.connectOpts, signal: signals.get(args[0]) };
      return super.connect(...args);
    }
  }
  return new TunnelAgent();
}
