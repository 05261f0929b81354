import type * as http from 'node:http';
import type * as https from 'node:https';
import { checkServerIdentity, type ConnectionOptions, createSecureContext } from 'node:tls';
import { createAgent } from './agent';
import type { TlsMaterial } from '../kubeconfig/credentials';
import type { Cluster } from '../kubeconfig/kube-config-file';
import { clusterProxy, hostOf } from '../kubeconfig/proxy';
import { trusting, trustingOnly } from '../kubeconfig/trust';

/**
 * `timeout` retires a pooled connection well before a load balancer would drop it unannounced,
 * because a write that is lost that way cannot be resent.
 */
const KEEP_ALIVE = { keepAlive: true, keepAliveMsecs: 30_000, timeout: 20_000 };

/** The connections to one origin with one set of certificates: direct, or through whichever proxy applies. */
export class Pool {
  /** For each request. */
  readonly options: https.RequestOptions & { readonly agent: http.Agent };

  constructor(
    origin: URL,
    private readonly cluster: Cluster,
    readonly tls: TlsMaterial,
  ) {
    const { ca, cert, key, system = [] } = tls;
    const name = cluster.tlsServerName || hostOf(origin);
    const secure: ConnectionOptions = {
      secureContext: createSecureContext({ ...(ca ? trustingOnly([ca]) : trusting(system)), cert, key }),
      ...(cluster.tlsServerName && { servername: name }),
      rejectUnauthorized: !cluster.skipTLSVerify,
      // Through a proxy, Node would check a server that has only an IP address against `localhost`.
      checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
    };
    const proxy = clusterProxy(origin, cluster.proxyUrl);
    this.options = {
      ...secure,
      agent: createAgent(origin, proxy, KEEP_ALIVE, (it) => this.towardsProxy(it)),
    };
  }

  closeIdle(): void {
    for (const socket of Object.values(this.options.agent.freeSockets).flat()) socket?.destroy();
  }

  /** Lets the requests under way end, and keeps no connection after them. */
  retire(): void {
    this.closeIdle();
    this.options.agent.maxFreeSockets = 0;
  }

  /** kubectl meets a proxy with the cluster's TLS settings. A proxy with a public certificate is good too. */
  private towardsProxy(proxy: URL): ConnectionOptions {
    const { ca = '', cert, key, system = [] } = this.tls;
    const { tlsServerName, skipTLSVerify } = this.cluster;
    return {
      secureContext: createSecureContext({ ...trusting([ca, ...system]), cert, key }),
      rejectUnauthorized: !skipTLSVerify,
      checkServerIdentity: (_host, certificate) =>
        tlsServerName && !checkServerIdentity(tlsServerName, certificate)
          ? undefined
          : checkServerIdentity(hostOf(proxy), certificate),
    };
  }
}
