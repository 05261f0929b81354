import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type Credentials, CredentialSource, type TlsMaterial } from '../kubeconfig/credentials';
import { KubeConfigError, type KubeConfigLike } from '../kubeconfig/kube-config';
import type { Cluster } from '../kubeconfig/kube-config-file';
import { clusterProxy } from '../kubeconfig/proxy';
import type { Logger } from '../log/logger';
import { jsonEqual } from '../object/json';
import type { Clock } from '../time/clock';
import { untilAborted } from '../time/scope';
import { Chunks } from './chunks';
import { Pool } from './pool';
import { redirectOf } from './redirect';
import type { Transport, TransportRequest, TransportResponse } from './transport';
import type { Handshake } from './web-socket';

const MAX_REDIRECTS = 10;

/**
 * HTTP/1.1 with a connection per request in flight. A stalled watch then never holds up another
 * request, as it can when all share one HTTP/2 connection.
 */
export class HttpTransport implements Transport {
  readonly isRemote = true;
  readonly host: string;
  readonly origin: string;
  private readonly server: URL;
  private readonly cluster: Cluster;
  private readonly credentials: CredentialSource;
  private pool: Pool | undefined;

  constructor(config: KubeConfigLike, clock: Clock, log: Logger) {
    const cluster = config.getCurrentCluster();
    if (!cluster) throw new KubeConfigError('the kubeconfig has no current cluster');
    if (!/^https?:\/\//i.test(cluster.server) || !URL.canParse(cluster.server)) {
      throw new KubeConfigError(`the server of cluster "${cluster.name}" is not an http or https URL`);
    }
    if (cluster.proxyUrl && !URL.canParse(cluster.proxyUrl)) {
      throw new KubeConfigError(`the proxy-url of cluster "${cluster.name}" is not a URL`);
    }
    this.cluster = cluster;
    this.server = new URL(cluster.server);
    this.host = this.server.host;
    this.origin = this.server.origin;
    this.credentials = new CredentialSource(config, cluster, clock, log);
  }

  async send(request: TransportRequest): Promise<TransportResponse> {
    const loading = untilAborted(request.signal, this.credentials.get());
    let credentials = await (this.credentials.mayAskUser && request.untimed
      ? request.untimed(loading)
      : loading);
    let pool = this.poolFor(credentials.tls);
    // Not parsed as a URL, which would resolve a name such as `..`.
    let path = this.server.pathname.replace(/\/$/, '') + request.path;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { origin } = pool;
      const headers = this.headersFor(request, origin, credentials);
      const { response, messages }: Handshake = request.webSocket
        ? await pool.upgrade(path, headers, request.webSocket, request)
        : { response: await pool.send({ method: request.method, path, headers }, request) };
      const next = redirectOf(response, request.method, origin.origin + path);
      if (!next)
        return {
          status: response.statusCode ?? 0,
          headers: response.headersDistinct,
          body: messages ?? bodyOf(response),
        };
      path = next.pathname + next.search;
      if (next.origin === origin.origin) continue;
      // For good: a stranger must not steer a request with credentials back to the server.
      credentials = forStranger(credentials, next);
      pool = this.newPool(new URL(next.origin), credentials.tls);
      pool.retire();
    }
    throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
  }

  refreshCredentials(): boolean {
    return this.credentials.invalidate();
  }

  closeIdleConnections(): void {
    this.pool?.closeIdle();
  }

  close(): void {
    this.credentials.close();
    this.pool?.close();
  }

  private headersFor(
    { method, headers, body }: TransportRequest,
    origin: URL,
    credentials: Credentials,
  ): OutgoingHttpHeaders {
    const { authorization, impersonation } = credentials;
    const { traceparent, ...forAnyone } = headers;
    const isRedirectedAway = origin.origin !== this.origin;
    return {
      ...(isRedirectedAway ? forAnyone : headers),
      // The server compresses only what is over 128 KiB, which no answer to a write is likely to be.
      ...(method === 'GET' && !this.cluster.disableCompression && { 'accept-encoding': 'gzip' }),
      // Like client-go, never send a token in the clear.
      ...(origin.protocol === 'https:' && authorization && { authorization }),
      // No secret, and without it a proxy such as kubectl's would act with its own rights.
      ...impersonation,
      ...(body !== undefined && { 'content-length': Buffer.byteLength(body) }),
    };
  }

  /** A changed certificate gets a new pool. Watches on the old one go on until they end. */
  private poolFor(tls: TlsMaterial): Pool {
    if (this.pool && (this.pool.tls === tls || jsonEqual(this.pool.tls, tls))) return this.pool;
    this.pool?.retire();
    return (this.pool = this.newPool(this.server, tls));
  }

  private newPool(origin: URL, tls: TlsMaterial): Pool {
    return new Pool(origin, clusterProxy(origin, this.cluster.proxyUrl), tls, this.cluster);
  }
}

function forStranger({ tls: { ca, system }, impersonation }: Credentials, url: URL): Credentials {
  // Without its headers, the request could run with more rights than were asked for.
  if (Object.keys(impersonation).length > 0)
    throw new Error(`it redirects to ${url.origin}, and impersonation does not follow to another host`);
  return { tls: { ca, system }, authorization: undefined, impersonation };
}

function bodyOf(response: IncomingMessage): AsyncIterable<Uint8Array> {
  const chunks = new Chunks(response);
  if (response.headers['content-encoding']?.toLowerCase() !== 'gzip') return chunks;
  // Joined first, since each write is a trip to another thread. A failure on either side reaches the reader.
  const joined = Readable.from(chunks, { objectMode: false });
  return new Chunks(pipeline(joined, createGunzip({ chunkSize: 256 * 1024 }), () => undefined));
}
