import * as http from 'node:http';
import * as https from 'node:https';
import { isIP, type Socket } from 'node:net';
import { checkServerIdentity, type ConnectionOptions, createSecureContext, TLSSocket } from 'node:tls';
import type { TlsMaterial } from '../kubeconfig/credentials';
import { hostOf } from '../kubeconfig/proxy';
import { trusting, trustingOnly } from '../kubeconfig/trust';
import { loadHttpProxyAgent, loadSocksProxyAgent } from '../libraries/lazy';
import { isError } from '../log/error-message';
import { onAbort } from '../time/scope';
import type { TransportRequest, WebSocketRequest } from './transport';
import { tunnelAgent } from './tunnel-agent';
import { type Handshake, openWebSocket } from './web-socket';

type Sending = Pick<TransportRequest, 'body' | 'signal' | 'permit'>;

/**
 * `timeout` retires a pooled connection well before a load balancer would drop it unannounced,
 * because a write that is lost that way cannot be resent.
 */
const KEEP_ALIVE = { keepAlive: true, keepAliveMsecs: 30_000, timeout: 20_000 };

/** The connections to one origin with one set of certificates: direct, or through a proxy. */
export class Pool {
  private readonly agent: http.Agent;
  private tunnelSignals: WeakMap<http.ClientRequest, AbortSignal> | undefined;
  private readonly secure: ConnectionOptions | undefined;

  constructor(
    readonly origin: URL,
    proxy: URL | undefined,
    readonly tls: TlsMaterial,
    private readonly checks: { readonly tlsServerName?: string; readonly skipTLSVerify?: boolean },
  ) {
    this.secure = origin.protocol === 'https:' ? this.towardsOrigin() : undefined;
    this.agent = this.createAgent(proxy);
  }

  /** Resolves when the response begins. */
  send(options: https.RequestOptions, request: Sending): Promise<http.IncomingMessage> {
    const { origin, secure, agent } = this;
    return new Promise((resolve, reject) => {
      const outgoing = (secure ? https : http).request(origin, { agent, ...secure, ...options }, resolve);
      this.dispatch(outgoing, request, reject);
    });
  }

  /** The same for a WebSocket, whose connection then leaves the pool. */
  upgrade(
    path: string,
    headers: http.OutgoingHttpHeaders,
    webSocket: WebSocketRequest,
    request: Sending,
  ): Promise<Handshake> {
    const { origin, secure, agent } = this;
    return openWebSocket(
      origin.origin + path,
      { agent, ...secure, headers },
      webSocket,
      request.signal,
      (outgoing, reject) => this.dispatch(outgoing, request, reject),
    );
  }

  closeIdle(): void {
    for (const socket of Object.values(this.agent.freeSockets).flat()) socket?.destroy();
  }

  /** Lets the requests under way end, and keeps no connection after them. */
  retire(): void {
    this.closeIdle();
    this.agent.maxFreeSockets = 0;
  }

  close(): void {
    this.agent.destroy();
  }

  private dispatch(
    outgoing: http.ClientRequest,
    { body, signal, permit }: Sending,
    reject: (error: Error) => void,
  ): void {
    this.tunnelSignals?.set(outgoing, signal);
    const fail = (reason: unknown): void => {
      const error = isError(reason) ? reason : new Error(String(reason));
      reject(error);
      outgoing.destroy(error);
    };
    outgoing.on('error', reject);
    // Not by Node's `signal`, which reports an abort only once there is a socket: a silent proxy never gives one.
    outgoing.on('close', onAbort(signal, fail));
    outgoing.on('socket', (socket) => {
      whenConnected(socket, () => {
        try {
          permit?.();
          outgoing.end(body);
        } catch (error) {
          fail(error);
        }
      });
    });
  }

  private createAgent(proxy: URL | undefined): http.Agent {
    if (!proxy) return this.secure ? new https.Agent(KEEP_ALIVE) : new http.Agent(KEEP_ALIVE);
    // In Go, `socks5` leaves names to the proxy, which is often the only one to know them.
    if (proxy.protocol.startsWith('socks'))
      return new (loadSocksProxyAgent().SocksProxyAgent)(
        proxy.href.replace(/^socks5:/, 'socks5h:'),
        KEEP_ALIVE,
      );
    const options = { ...KEEP_ALIVE, ...(proxy.protocol === 'https:' && this.towardsProxy(proxy)) };
    if (!this.secure) return new (loadHttpProxyAgent().HttpProxyAgent)(proxy, options);
    return tunnelAgent(proxy.href, options, (this.tunnelSignals = new WeakMap()));
  }

  private towardsOrigin(): ConnectionOptions {
    const { ca, cert, key, system = [] } = this.tls;
    const { tlsServerName, skipTLSVerify } = this.checks;
    const name = tlsServerName || hostOf(this.origin);
    return {
      secureContext: createSecureContext({ ...(ca ? trustingOnly([ca]) : trusting(system)), cert, key }),
      // An address is checked, but may not be sent as a name.
      ...(tlsServerName && !isIP(name) && { servername: name }),
      rejectUnauthorized: !skipTLSVerify,
      // Through a proxy, Node would check a server that has only an IP address against `localhost`.
      checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
    };
  }

  /** kubectl meets a proxy with the cluster's TLS settings. A proxy with a public certificate is good too. */
  private towardsProxy(proxy: URL): ConnectionOptions {
    const { ca, cert, key, system = [] } = this.tls;
    const { tlsServerName, skipTLSVerify } = this.checks;
    return {
      secureContext: createSecureContext({ ...trusting(ca ? [ca, ...system] : system), cert, key }),
      rejectUnauthorized: !skipTLSVerify,
      checkServerIdentity: (_host, certificate) =>
        tlsServerName && !checkServerIdentity(tlsServerName, certificate)
          ? undefined
          : checkServerIdentity(hostOf(proxy), certificate),
    };
  }
}

function whenConnected(socket: Socket, proceed: () => void): void {
  // `alpnProtocol` is null until the handshake ends.
  if (socket instanceof TLSSocket && socket.alpnProtocol === null) socket.once('secureConnect', proceed);
  else if (socket.connecting) socket.once('connect', proceed);
  else proceed();
}
