import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { messageOf } from '../log/error-message';
import { stringAt } from '../object/json';
import { type KubeConfigEntries, readKubeConfigFile, tokenFileProvider } from './kube-config-file';

/** The part of client-node's `KubeConfig` that the runtime uses. */
export interface KubeConfigLike {
  getCurrentCluster(): models.Cluster | null;
  getCurrentUser(): models.User | null;
  /** Asked for the headers of OIDC and other auth providers. */
  applyToHTTPSOptions?(options: RequestOptions): Promise<void>;
}

/** Which kubeconfig and context to use, instead of the usual ones. */
export interface LoadKubeConfigOptions {
  /** Default: the files in `KUBECONFIG`, else the pod's service account, else `~/.kube/config`. */
  readonly path?: string;
  /** Default: the file's current context. */
  readonly context?: string;
}

/** The kubeconfig is missing, unreadable or incomplete. The message is one line. */
export class KubeConfigError extends Error {
  override readonly name = 'KubeConfigError';
}

interface Current {
  readonly context: models.Context | undefined;
  readonly cluster: models.Cluster | undefined;
  readonly user: models.User | undefined;
}

const POD_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const POD_TOKEN = `${POD_ACCOUNT}/token`;

/** Finds credentials as kubectl and controller-runtime do, but never falls back to `localhost:8080`. */
export async function loadKubeConfig(options: LoadKubeConfigOptions = {}): Promise<models.KubeConfig> {
  return toKubeConfig(findEntries(options));
}

/** Like `loadKubeConfig`, but it loads client-node only for an auth provider: that costs a second and 50 MiB. */
export async function findKubeConfig(options: LoadKubeConfigOptions = {}): Promise<KubeConfigLike> {
  const entries = findEntries(options);
  const { cluster = null, user = null } = currentOf(entries);
  if (user?.authProvider && !stringAt(user, 'authProvider', 'config', 'tokenFile'))
    return toKubeConfig(entries);
  return { getCurrentCluster: () => cluster, getCurrentUser: () => user };
}

/** The one that kubectl would use. */
export function contextNamespace(options: LoadKubeConfigOptions = {}): string {
  return currentOf(findEntries(options)).context?.namespace || 'default';
}

async function toKubeConfig(entries: KubeConfigEntries): Promise<models.KubeConfig> {
  const { KubeConfig } = await import('@kubernetes/client-node');
  const config = new KubeConfig();
  config.loadFromOptions(entries);
  return config;
}

/** The first entry of a name wins, as in kubectl. */
function currentOf({ clusters, users, contexts, currentContext }: KubeConfigEntries): Current {
  const context = contexts.find(({ name }) => name === currentContext);
  return {
    context,
    cluster: clusters.find(({ name }) => name === context?.cluster),
    user: users.find(({ name }) => name === context?.user),
  };
}

function findEntries(options: LoadKubeConfigOptions): KubeConfigEntries {
  const files = kubeConfigFiles(options);
  if (files.length === 0) return podEntries();

  const parts = files.map(readEntries);
  const name = options.context ?? parts.find((part) => part.currentContext)?.currentContext ?? '';
  const entries = {
    clusters: parts.flatMap((part) => part.clusters),
    users: parts.flatMap((part) => part.users),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: name,
  };
  const { context, cluster, user } = currentOf(entries);
  const lacking = (what: string): KubeConfigError =>
    new KubeConfigError(`kubeconfig ${files.join(', ')} has no ${what}${parts.flatMap(namelessIn).join('')}`);
  if (!name) throw lacking('current context; choose one');
  if (!context) throw lacking(`context "${name}"`);
  if (!cluster) throw lacking(`cluster for context "${name}"`);
  // It would connect as nobody. Over plain HTTP it does so anyway.
  if (context.user && !user && cluster.server.startsWith('https:'))
    throw lacking(`user "${context.user}" for context "${name}"`);
  return entries;
}

/** kubectl lets such an entry pass, but it may be the one that is missed. */
function namelessIn({ currentContext, ...lists }: KubeConfigEntries): string[] {
  return Object.entries(lists).flatMap(([field, entries]) =>
    entries.flatMap(({ name }, index) => (name ? [] : `; ${field}[${index}] has no name`)),
  );
}

/** No files means the pod's own credentials. */
function kubeConfigFiles({ path, context }: LoadKubeConfigOptions): string[] {
  if (path !== undefined) return [path];
  const listed = (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  const present = listed.filter((file) => existsSync(file));
  if (listed.length > 0) return present.length > 0 ? present : listed;
  if (context === undefined && process.env.KUBERNETES_SERVICE_HOST && existsSync(POD_TOKEN)) return [];
  const inHome = join(homedir(), '.kube', 'config');
  if (existsSync(inHome)) return [inHome];
  throw new KubeConfigError(
    `no cluster to connect to: KUBECONFIG is unset, ${inHome} is absent, and this is not a pod`,
  );
}

function readEntries(file: string): KubeConfigEntries {
  try {
    return readKubeConfigFile(file);
  } catch (error) {
    throw new KubeConfigError(`cannot read kubeconfig ${file}: ${messageOf(error)}`);
  }
}

function podEntries(): KubeConfigEntries {
  const { KUBERNETES_SERVICE_HOST: host = '', KUBERNETES_SERVICE_PORT: port = '443' } = process.env;
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const namespaceFile = `${POD_ACCOUNT}/namespace`;
  const namespace = existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8') : undefined;
  const name = 'in-cluster';
  return {
    clusters: [{ name, server, caFile: `${POD_ACCOUNT}/ca.crt`, skipTLSVerify: false }],
    users: [{ name, authProvider: tokenFileProvider(POD_TOKEN) }],
    contexts: [{ name, cluster: name, user: name, namespace }],
    currentContext: name,
  };
}
