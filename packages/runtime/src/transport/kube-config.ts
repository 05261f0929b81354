import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { messageOf } from '../log/error-message';
import { isRecord, listAt, stringAt, valueAt } from '../object/json';

/** The part of client-node's `KubeConfig` that the runtime uses. */
export interface KubeConfigLike {
  getCurrentCluster(): models.Cluster | null;
  getCurrentUser(): models.User | null;
  /** Asked for the headers of OIDC and other auth providers. */
  applyToHTTPSOptions?(options: RequestOptions): Promise<void>;
}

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

type ClientNode = typeof models;

const POD_TOKEN = '/var/run/secrets/kubernetes.io/serviceaccount/token';

/** Finds credentials as kubectl and controller-runtime do, but never falls back to `localhost:8080`. */
export async function loadKubeConfig(options: LoadKubeConfigOptions = {}): Promise<models.KubeConfig> {
  const clientNode = await import('@kubernetes/client-node');
  const config = new clientNode.KubeConfig();
  const files = kubeConfigFiles(options);
  if (files.length === 0) {
    config.loadFromCluster();
    return config;
  }

  // client-node looks entries up in order, so the first file to define a name wins, as in kubectl.
  const parts = files.map((file) => readKubeConfig(clientNode, file));
  config.loadFromOptions({
    clusters: parts.flatMap((part) => part.clusters),
    users: parts.flatMap((part) => part.users),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: options.context ?? parts.find((part) => part.currentContext)?.currentContext ?? '',
  });
  const source = `kubeconfig ${files.join(', ')}`;
  const name = config.currentContext;
  if (!name) throw new KubeConfigError(`${source} has no current context; choose one`);
  if (!config.getContextObject(name)) throw new KubeConfigError(`${source} has no context "${name}"`);
  if (!config.getCurrentCluster())
    throw new KubeConfigError(`${source} has no cluster for context "${name}"`);
  return config;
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

function readKubeConfig(clientNode: ClientNode, file: string): models.KubeConfig {
  const config = new clientNode.KubeConfig();
  try {
    config.loadFromFile(file);
    const raw: unknown = clientNode.loadYaml(readFileSync(file, 'utf8'));
    config.users = config.users.map((user) => withFileSettings(user, raw, dirname(file)));
    return config;
  } catch (error) {
    // Later lines of a YAML error quote the file, which holds credentials.
    const [cause] = messageOf(error).split('\n');
    throw new KubeConfigError(`cannot read kubeconfig ${file}: ${cause ?? ''}`);
  }
}

/** client-node ignores `tokenFile`, and resolves an exec plugin's relative path from the wrong folder. */
function withFileSettings(user: models.User, raw: unknown, folder: string): models.User {
  const entry = listAt(raw, 'users').find((candidate) => stringAt(candidate, 'name') === user.name);
  const tokenFile = stringAt(entry, 'user', 'tokenFile');
  const command = stringAt(user, 'exec', 'command');
  if (tokenFile) {
    return {
      ...user,
      authProvider: { name: 'tokenFile', config: { tokenFile: resolve(folder, tokenFile) } },
    };
  }
  const exec = valueAt(user, 'exec');
  return isRecord(exec) && command?.includes('/')
    ? { ...user, exec: { ...exec, command: resolve(folder, command) } }
    : user;
}
