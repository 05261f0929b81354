import type { RequestOptions } from 'node:https';
import { createSecureContext } from 'node:tls';
import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { readTextFile, textOf } from '../codec/text';
import { messageOf } from '../log/error-message';
import type { Logger } from '../log/logger';
import { stringAt, valueAt } from '../object/json';
import type { Clock } from '../time/clock';
import { type ExecCredential, runExecPlugin } from './exec-plugin';
import { impersonationHeaders } from './impersonation';
import type { KubeConfigLike } from './kube-config';
import type { Cluster } from './kube-config-file';
import { clusterProxy } from './proxy';
import { certificatesIn, systemAuthorities } from './trust';

export interface TlsMaterial {
  readonly ca?: string;
  /** The machine's authorities, where they may be needed: without a `ca`, and for a proxy. */
  readonly system?: readonly string[];
  readonly cert?: string;
  readonly key?: string;
}

export interface Credentials {
  readonly tls: TlsMaterial;
  readonly authorization: string | undefined;
  readonly impersonation: Readonly<Record<string, string[]>>;
}

const REREAD_AFTER_MS = 60_000;

async function pem(file: string | undefined, base64: string | undefined): Promise<string | undefined> {
  if (file) return readTextFile(file);
  return base64 ? textOf(Buffer.from(base64, 'base64')) : undefined;
}

const execOf = (user: unknown): unknown =>
  valueAt(user, 'exec') ?? valueAt(user, 'authProvider', 'config', 'exec') ?? undefined;

/** Keeps a kubeconfig's credentials fresh: files are reread each minute, and a plugin is rerun at expiry. */
export class CredentialSource {
  private current: Credentials | undefined;
  private validUntil = -Infinity;
  private loading: Promise<Credentials> | undefined;
  private fromPlugin: ExecCredential | undefined;
  /** Read once, as in Go. */
  private system: Promise<string[]> | undefined;
  private readonly closed = new AbortController();

  constructor(
    private readonly config: KubeConfigLike,
    private readonly cluster: Cluster,
    private readonly clock: Clock,
    private readonly log: Logger,
  ) {}

  /** Concurrent callers share one load, so a plugin never runs twice at once. */
  async get(): Promise<Credentials> {
    if (this.current && this.clock.now() < this.validUntil) return this.current;
    return (this.loading ??= this.reload().finally(() => (this.loading = undefined)));
  }

  /** Whether `get` now waits for a plugin, which may be waiting for a person. */
  get mayAskUser(): boolean {
    return this.loading !== undefined && execOf(this.config.getCurrentUser()) !== undefined;
  }

  /** Returns whether the next `get` could give something new. */
  invalidate(): boolean {
    this.validUntil = -Infinity;
    this.fromPlugin = undefined;
    const user = this.config.getCurrentUser();
    return Boolean(user?.exec ?? user?.authProvider ?? user?.certFile);
  }

  close(): void {
    this.closed.abort();
  }

  private async reload(): Promise<Credentials> {
    try {
      this.current = await this.load();
    } catch (error) {
      // A file is briefly unreadable while it is rotated, but a plugin's expired token is of no use.
      if (!this.current || this.config.getCurrentUser()?.exec) {
        throw new Error(`cannot load credentials: ${messageOf(error)}`, { cause: error });
      }
      this.log.warn('Cannot reread credentials; keeping the previous ones', { error });
    }
    this.validUntil = Math.min(this.clock.now() + REREAD_AFTER_MS, this.fromPlugin?.expiresAt ?? Infinity);
    return this.current;
  }

  private async load(): Promise<Credentials> {
    const user = this.config.getCurrentUser() ?? { name: '' };
    const ca = await pem(this.cluster.caFile, this.cluster.caData);
    if (ca && certificatesIn(ca).length === 0)
      throw new Error(
        `${this.cluster.caFile ?? 'certificate-authority-data'} holds no certificate in PEM format`,
      );
    const server = new URL(this.cluster.server);
    const needsSystem =
      (!ca && server.protocol === 'https:') ||
      clusterProxy(server, this.cluster.proxyUrl)?.protocol === 'https:';
    const system = needsSystem ? await (this.system ??= systemAuthorities(process.env)) : undefined;
    const exec = execOf(user);
    // As in kubectl, credentials that are spelled out leave the plugin unasked.
    const isSpelledOut = [user.token, user.username, user.certData, user.certFile].some(Boolean);
    if (exec && !isSpelledOut && this.clock.now() >= (this.fromPlugin?.expiresAt ?? -Infinity)) {
      this.fromPlugin = await runExecPlugin(exec, this.cluster, ca, this.closed.signal);
    }
    const cert = this.fromPlugin?.cert ?? (await pem(user.certFile, user.certData));
    const key = this.fromPlugin?.key ?? (await pem(user.keyFile, user.keyData));
    // Throws on a half-rotated pair, before it can replace one that works.
    if (cert) createSecureContext({ cert, key });
    const authorization = await this.authorization(user);
    return { tls: { ca, system, cert, key }, authorization, impersonation: impersonationHeaders(user) };
  }

  private async authorization(user: models.User): Promise<string | undefined> {
    if (this.fromPlugin) return this.fromPlugin.token && `Bearer ${this.fromPlugin.token}`;
    const tokenFile = stringAt(user, 'authProvider', 'config', 'tokenFile');
    if (tokenFile) {
      const token = (await readTextFile(tokenFile)).trim();
      if (!token) throw new Error(`${tokenFile} is empty`);
      return `Bearer ${token}`;
    }
    if (user.token) return `Bearer ${user.token.trim()}`;
    if (user.username)
      return `Basic ${Buffer.from(`${user.username}:${user.password ?? ''}`).toString('base64')}`;
    const options: RequestOptions = {};
    if (!user.certFile && !user.certData) await this.config.applyToHTTPSOptions?.(options);
    return stringAt(options.headers, 'Authorization');
  }
}
