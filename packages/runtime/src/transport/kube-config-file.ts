import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { isRecord, listAt, valueAt } from '../object/json';

/** A kubeconfig in the form that client-node's `loadFromOptions` takes. */
export interface KubeConfigEntries {
  readonly clusters: models.Cluster[];
  readonly users: models.User[];
  readonly contexts: models.Context[];
  readonly currentContext: string;
}

type PathResolver = (path: string | undefined) => string | undefined;

/** Paths in the file are relative to its folder. Errors never quote it, since it holds credentials. */
export async function readKubeConfigFile(file: string): Promise<KubeConfigEntries> {
  const raw = await parseYaml(readFileSync(file, 'utf8'));
  const absolute: PathResolver = (path) => (path ? resolve(dirname(file), path) : undefined);
  const entries = <T>(field: string, read: (name: string, body: unknown, absolute: PathResolver) => T): T[] =>
    listAt(raw, `${field}s`).map((entry, index) => {
      const name = textAt(entry, 'name');
      if (!name) throw new Error(`${field}s[${index}] has no name`);
      return read(name, valueAt(entry, field), absolute);
    });
  return {
    clusters: entries('cluster', clusterOf),
    users: entries('user', userOf),
    contexts: entries('context', contextOf),
    currentContext: textAt(raw, 'current-context') ?? '',
  };
}

/** The form that client-node gives a pod's token, which is reread as it rotates. */
export function tokenFileProvider(tokenFile: string): unknown {
  return { name: 'tokenFile', config: { tokenFile } };
}

async function parseYaml(text: string): Promise<unknown> {
  const { parse, YAMLError } = await import('yaml');
  try {
    return parse(text, { merge: true, logLevel: 'error' });
  } catch (error) {
    const where =
      error instanceof YAMLError ? ` (${error.code}) at line ${error.linePos?.[0].line ?? 1}` : '';
    // eslint-disable-next-line preserve-caught-error -- the parser's message quotes the credentials
    throw new Error(`invalid YAML${where}`);
  }
}

/** Ignoring a token of another type would connect as nobody, and ignoring `as` with too many rights. */
function textAt(entry: unknown, field: string): string | undefined {
  const value = valueAt(entry, field) ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  throw new Error(`${field} must be a string; put it in quotes`);
}

function clusterOf(name: string, cluster: unknown, absolute: PathResolver): models.Cluster {
  return {
    name,
    server: textAt(cluster, 'server')?.replace(/\/$/, '') ?? '',
    caData: textAt(cluster, 'certificate-authority-data'),
    caFile: absolute(textAt(cluster, 'certificate-authority')),
    skipTLSVerify: valueAt(cluster, 'insecure-skip-tls-verify') === true,
    tlsServerName: textAt(cluster, 'tls-server-name'),
    proxyUrl: textAt(cluster, 'proxy-url'),
  };
}

function userOf(name: string, user: unknown, absolute: PathResolver): models.User {
  const tokenFile = absolute(textAt(user, 'tokenFile') ?? textAt(user, 'token-file'));
  const exec = valueAt(user, 'exec');
  const command = textAt(exec, 'command');
  return {
    name,
    authProvider: tokenFile ? tokenFileProvider(tokenFile) : valueAt(user, 'auth-provider'),
    exec: isRecord(exec) && command?.includes('/') ? { ...exec, command: absolute(command) } : exec,
    certData: textAt(user, 'client-certificate-data'),
    certFile: absolute(textAt(user, 'client-certificate')),
    keyData: textAt(user, 'client-key-data'),
    keyFile: absolute(textAt(user, 'client-key')),
    token: textAt(user, 'token'),
    username: textAt(user, 'username'),
    password: textAt(user, 'password'),
    impersonateUser: textAt(user, 'as'),
  };
}

function contextOf(name: string, context: unknown): models.Context {
  return {
    name,
    cluster: textAt(context, 'cluster') ?? '',
    user: textAt(context, 'user') ?? '',
    namespace: textAt(context, 'namespace'),
  };
}
