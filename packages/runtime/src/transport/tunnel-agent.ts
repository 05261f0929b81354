import type { AgentOptions, ClientRequest } from 'node:http';
import type { Socket } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';

/** Tunnels through an HTTP proxy. Its base class would wait for the proxy's answer for ever, and keep the socket. */
export class TunnelAgent extends HttpsProxyAgent<string> {
  /** Node does not pass a request's signal on to its agent. */
  readonly signals = new WeakMap<ClientRequest, AbortSignal>();

  constructor(proxy: string, pool: AgentOptions & ConnectionOptions) {
    super(proxy, pool);
    // The base class discards the options, and with them the time after which a pooled connection is retired.
    this.options = { ...this.options, timeout: pool.timeout };
  }

  override connect(...args: Parameters<HttpsProxyAgent<string>['connect']>): Promise<Socket> {
    // Safe to share, since the socket is opened before `connect` first waits.
    this.connectOpts = { ...this.connectOpts, signal: this.signals.get(args[0]) };
    return super.connect(...args);
  }
}
