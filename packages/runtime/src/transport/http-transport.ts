import * as http from 'node:http';
import * as https from 'node:https';
import type { Socket } from 'node:net';
import { checkServerIdentity, TLSSocket } from 'node:tls';
import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { SocksProxyAgent } from 'socks-proxy-agent';
import { isError } from '../log/error-message';
import type { Logger } from '../log/logger';
import { jsonEqual } from '../object/json';
import type { Clock } from '../time/clock';
import { untilAborted } from '../time/scope';
import { type Credentials, CredentialSource, type TlsMaterial } from './credentials';
import { KubeConfigError, type KubeConfigLike } from './kube-config';
import { proxyFromEnvironment } from './proxy';
import type { Transport, TransportRequest, TransportResponse } from './transport';
import { TunnelAgent } from './tunnel-agent';

/**
 * `timeout` retires a pooled connection well before a load balancer would drop it unannounced,
 * because a write that is lost that way cannot be resent.
 */
const POOL = { keepAlive: true, keepAliveMsecs: 30_000, timeout: 20_000 };

/**
 * HTTP/1.1 with a connection per request in flight. A stalled watch then never holds up another
 * request, as it can when all share one HTTP/2 connection.
 */
export class HttpTransport implements Transport {
  readonly host: string;
  private readonly server: URL;
  private readonly expectedName: string;
  private readonly cluster: models.Cluster;
  private readonly credentials: CredentialSource;
  private pool: { readonly agent: http.Agent; readonly tls: TlsMaterial } | undefined;

  constructor(config: KubeConfigLike, clock: Clock, log: Logger) {
    const cluster = config.getCurrentCluster();
    if (!cluster) throw new KubeConfigError('the kubeconfig has no current cluster');
    if (!/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server)) {
      throw new KubeConfigError(`the server of cluster "${cluster.name}" is not an http or https URL`);
    }
    if (cluster.proxyUrl && !URL.canParse(cluster.proxyUrl)) {
      throw new KubeConfigError(`the proxy-url of cluster "${cluster.name}" is not a URL`);
    }
    this.cluster = cluster;
    this.server = new URL(cluster.server);
    this.host = this.server.host;
    this.expectedName = [cluster.tlsServerName].find(Boolean) ?? this.server.hostname.replace(/^\[|\]$/g, '');
    this.credentials = new CredentialSource(config, cluster, clock, log);
  }

  async send(request: TransportRequest): Promise<TransportResponse> {
    const credentials = await untilAborted(request.signal, this.credentials.get());
    const outgoing = this.open(request, credentials);
    if (this.pool?.agent instanceof TunnelAgent) this.pool.agent.signals.set(outgoing, request.signal);
    const answered = new Promise<TransportResponse>((resolve, reject) => {
      outgoing.on('error', reject);
      outgoing.on('response', (response) => {
        const { statusCode: status = 0, headersDistinct: headers } = response;
        resolve({ status, headers, body: response });
      });
      outgoing.on('socket', (socket) => {
        whenConnected(socket, () => {
          try {
            request.permit?.();
            outgoing.end(request.body);
          } catch (error) {
            outgoing.destroy(isError(error) ? error : new Error(String(error)));
          }
        });
      });
    });
    // Node reports an abort only once the request has a socket, which a silent proxy never gives it.
    return untilAborted(request.signal, answered);
  }

  refreshCredentials(): boolean {
    return this.credentials.invalidate();
  }

  closeIdleConnections(): void {
    for (const socket of Object.values(this.pool?.agent.freeSockets ?? {}).flat()) socket?.destroy();
  }

  close(): void {
    this.credentials.close();
    this.pool?.agent.destroy();
  }

  private open(
    { method, path, headers, body, signal }: TransportRequest,
    credentials: Credentials,
  ): http.ClientRequest {
    const secure = this.server.protocol === 'https:';
    return (secure ? https : http).request(this.server, {
      method,
      signal,
      path: this.server.pathname.replace(/\/$/, '') + path,
      agent: this.agentFor(credentials.tls),
      headers: {
        ...headers,
        // Like client-go, never send a token in the clear.
        ...(secure && credentials.authorization && { authorization: credentials.authorization }),
        // No secret, and without it a proxy such as kubectl's would act with its own rights.
        ...credentials.impersonation,
        ...(body !== undefined && { 'content-length': Buffer.byteLength(body) }),
      },
      ...credentials.tls,
      ...(this.cluster.tlsServerName && { servername: this.cluster.tlsServerName }),
      rejectUnauthorized: !this.cluster.skipTLSVerify,
      // Through a proxy, Node would check a server that has only an IP address against `localhost`.
      checkServerIdentity: (_host, certificate) => checkServerIdentity(this.expectedName, certificate),
    });
  }

  /** A changed certificate gets a new pool. Watches on the old one go on until they end. */
  private agentFor(tls: TlsMaterial): http.Agent {
    if (this.pool && jsonEqual(this.pool.tls, tls)) return this.pool.agent;
    this.closeIdleConnections();
    if (this.pool) this.pool.agent.maxFreeSockets = 0;
    this.pool = { tls, agent: this.createAgent() };
    return this.pool.agent;
  }

  private createAgent(): http.Agent {
    const proxy = [this.cluster.proxyUrl, proxyFromEnvironment(this.server, process.env)].find(Boolean);
    if (proxy)
      return proxy.startsWith('socks') ? new SocksProxyAgent(proxy, POOL) : new TunnelAgent(proxy, POOL);
    return this.server.protocol === 'https:' ? new https.Agent(POOL) : new http.Agent(POOL);
  }
}

function whenConnected(socket: Socket, proceed: () => void): void {
  // `alpnProtocol` is null until the handshake ends.
  if (socket instanceof TLSSocket && socket.alpnProtocol === null) socket.once('secureConnect', proceed);
  else if (socket.connecting) socket.once('connect', proceed);
  else proceed();
}
